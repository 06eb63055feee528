import * as z from "zod";
import { DEFAULT_ORDER, orderSchema, type Order } from "../../rules/autopilot/orders.ts";
import { updateDocument } from "../foundry/untyped.ts";
import type { Berth } from "../ship/berths.ts";
import { seatsOf } from "../ship/manning.ts";
import { storedAt } from "../stored.ts";

export const SIDES = ["friendly", "hostile"] as const;
export type Side = (typeof SIDES)[number];

const ORDER = "flags.deimos.order";
const SELF_PLAYING = "flags.deimos.selfPlaying";

export function isPlayers({ actor }: Berth): boolean {
  return actor.hasPlayerOwner || seatsOf(actor).length > 0;
}

/** A new token is hostile by default, so the players' ships are friendly whatever theirs say. A neutral has no side. */
export function sideOf(berth: Berth): Side | undefined {
  const { FRIENDLY, HOSTILE } = CONST.TOKEN_DISPOSITIONS;
  if (isPlayers(berth) || berth.token?.disposition === FRIENDLY) return "friendly";
  return berth.token?.disposition === HOSTILE ? "hostile" : undefined;
}

export function orderOf({ token }: Berth): Order {
  return (token && orderSchema.safeParse(storedAt(token, ORDER)).data) ?? DEFAULT_ORDER;
}

export async function amendOrders(berths: readonly Berth[], change: Partial<Order>): Promise<void> {
  const amend = (berth: Berth) =>
    berth.token && updateDocument(berth.token, { [ORDER]: { ...orderOf(berth), ...change } });
  await Promise.all(berths.flatMap((berth) => amend(berth) ?? []));
}

export function selfPlayingSides(combat: Combat.Implementation): readonly Side[] {
  return z.array(z.enum(SIDES)).safeParse(storedAt(combat, SELF_PLAYING)).data ?? [];
}

export async function setSelfPlaying(combat: Combat.Implementation, sides: readonly Side[]): Promise<void> {
  await updateDocument(combat, { [SELF_PLAYING]: sides });
}
