import type { Refusal } from "../core/protocol.ts";
import { requireShip, type Battle, type Ship } from "../ship/battle.ts";
import { scoreOf } from "../ship/objectives.ts";
import { isInPlay, standingOf } from "../ship/standing.ts";
import type { AutopilotCommand, Side, StandingOrder } from "./orders.ts";
import { ROUND_LIMIT } from "./simulation.ts";
import { situationOf } from "./situation.ts";

/** A battle, with the side of each ship that has one. */
export interface Fleets {
  readonly battle: Battle;
  readonly sides: ReadonlyMap<string, Side | undefined>;
  /** Whether one ship has another in sight, on a map where walls or darkness may hide it. */
  readonly sees?: ((ship: string, other: string) => boolean) | undefined;
}

function stillFighting(battle: Battle): Ship[] {
  return Object.values(battle.ships).filter((ship) => isInPlay(battle, ship) && !battle.fight?.out?.includes(ship.id));
}

/** The command that flies a ship under its order. Its pilot knows nothing of hidden ships, and only looks for those out of sight. */
export function commandFor({ battle, sides, sees }: Fleets, ship: string, order: StandingOrder): AutopilotCommand {
  const side = sides.get(ship);
  const isOpposed = (id: string) => side !== undefined && (sides.get(id) ?? side) !== side;
  const isEnemy = (id: string) => (id === order.target ? order.kind !== "escort" : isOpposed(id));
  const present = stillFighting(battle)
    .map(({ id }) => id)
    .filter((id) => id !== ship && isEnemy(id) && !battle.space.hidden?.includes(id));
  const enemies = present.filter((id) => sees?.(ship, id) ?? true);
  const searches = enemies.length === 0 && present.length > 0;
  const given: AutopilotCommand = { type: "autopilot", ship, order, enemies, ...(searches && { searches }) };
  // Naming only the few that the pilot heeds spares a host from reading, and a card from listing, a whole fleet.
  return { ...given, enemies: situationOf(battle, requireShip(battle, ship), given).enemies.map(({ id }) => id) };
}

/** Why a fight should no longer play itself: it is won, or it goes on for ever. */
export function reasonToStop({ battle, sides }: Fleets): Refusal<"decided" | "over" | "tooLong"> | undefined {
  if (battle.objectives && scoreOf(battle).result) return { code: "decided" };
  const awaited = Object.values(battle.ships).filter((ship) => standingOf(battle, ship) === "waiting");
  const left = new Set([...stillFighting(battle), ...awaited].flatMap(({ id }) => sides.get(id) ?? []));
  if (left.size < 2) return { code: "over" };
  return (battle.fight?.round ?? 0) > ROUND_LIMIT ? { code: "tooLong", params: { rounds: ROUND_LIMIT } } : undefined;
}
