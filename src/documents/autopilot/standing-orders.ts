import * as z from "zod";
import { DEFAULT_ORDER, sideOf, SIDES, standingOrderSchema } from "../../rules/autopilot/orders.ts";
import type { Side, StandingOrder } from "../../rules/autopilot/orders.ts";
import { updateDocument } from "../foundry/untyped.ts";
import type { ShipRef } from "../ship/ship-refs.ts";
import { seatsOf } from "../ship/manning.ts";
import { storedAt } from "../stored.ts";

const ORDER = "flags.deimos.order";
const SELF_PLAYING = "flags.deimos.selfPlaying";
/** Where a mission's combat lists the sides that play themselves. */
export const SELF_PLAYING_SQUADS = "flags.deimos.selfPlayingSquads";

export function isPlayers({ actor }: ShipRef): boolean {
  return actor.hasPlayerOwner || seatsOf(actor).length > 0;
}

export function sideOfShip(shipRef: ShipRef): Side | undefined {
  const dispositions = { friendly: CONST.TOKEN_DISPOSITIONS.FRIENDLY, hostile: CONST.TOKEN_DISPOSITIONS.HOSTILE };
  const marked = SIDES.find((side) => dispositions[side] === shipRef.token?.disposition);
  return sideOf(isPlayers(shipRef), marked);
}

export function orderOf({ token }: ShipRef): StandingOrder {
  return (token && standingOrderSchema.safeParse(storedAt(token, ORDER)).data) ?? DEFAULT_ORDER;
}

export async function amendOrders(shipRefs: readonly ShipRef[], change: Partial<StandingOrder>): Promise<void> {
  const amend = (shipRef: ShipRef) =>
    shipRef.token && updateDocument(shipRef.token, { [ORDER]: { ...orderOf(shipRef), ...change } });
  await Promise.all(shipRefs.flatMap((shipRef) => amend(shipRef) ?? []));
}

export function selfPlayingSides(combat: Combat.Implementation): readonly Side[] {
  return z.array(z.enum(SIDES)).safeParse(storedAt(combat, SELF_PLAYING)).data ?? [];
}

export function hasSelfPlayingSquads(combat: Combat.Implementation): boolean {
  return storedAt(combat, `${SELF_PLAYING_SQUADS}.0`) !== undefined;
}

export async function setSelfPlaying(combat: Combat.Implementation, sides: readonly Side[]): Promise<void> {
  await updateDocument(combat, { [SELF_PLAYING]: sides });
}

/** Long enough for the table to see what a side that plays itself has just done, and for the GM to step in. */
export const PAUSE_MS = 700;
