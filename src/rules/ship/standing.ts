import { isFighting, type Battle, type Ship } from "./battle.ts";
import { isWreck } from "./performance.ts";
import type { Standing } from "./vocabulary.ts";

// Whether a ship is still part of its fight (T8, T9).

export function standingOf(battle: Pick<Battle, "fight">, ship: Pick<Ship, "id" | "turn">): Standing {
  return isFighting(battle, ship) ? ship.turn.standing : "fighting";
}

export function isOffMap(standing: Standing): boolean {
  return standing === "waiting" || standing === "withdrawn" || standing === "escaped";
}

/** Whether it flew off the map, as everyone saw. */
export function hasLeft(standing: unknown): boolean {
  return standing === "withdrawn" || standing === "escaped";
}

export function takesTurns(standing: Standing): standing is "fighting" | "withdrawing" {
  return standing === "fighting" || standing === "withdrawing";
}

/** Whether it takes turns, and is no wreck. */
export function isInPlay(battle: Pick<Battle, "fight">, ship: Ship): boolean {
  return takesTurns(standingOf(battle, ship)) && !isWreck(ship);
}

/** A ship that has no side is on its own. */
export function sideKeyOf({ side, id }: Pick<Ship, "side" | "id">): string {
  return side || id;
}

/** Whether the GM moves this ship by hand, with no roll (S18). A wreck has no rules left to obey. */
export function movesFreely(ship: Ship): boolean {
  return !ship.player || isWreck(ship);
}
