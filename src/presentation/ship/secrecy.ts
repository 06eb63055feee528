import { requireShip, type Battle } from "../../rules/ship/battle.ts";
import { standingOf } from "../../rules/ship/standing.ts";

export function isHiddenIn({ space }: Battle, id: string): boolean {
  return !!space.hidden?.includes(id);
}

/**
 * Whether a card keeps a ship from the players. One that comes onto the map, or leaves it, is seen to. One that is held
 * back as a reinforcement is not.
 */
export function isHiddenOnCard(before: Battle, after: Battle, id: string, wasHidden = isHiddenIn(before, id)): boolean {
  const hasArrived = isHiddenIn(before, id) && !isHiddenIn(after, id);
  return standingOf(after, requireShip(after, id)) === "waiting" || (wasHidden && !hasArrived);
}
