import { isFighting } from "../../rules/ship/battle.ts";
import { movesFreely } from "../../rules/ship/standing.ts";
import type { ShipView } from "./stations.ts";

/** Whether the viewer's moves of the ship by hand take no action and no roll (S18). */
export function isMovedFreely({ viewer, battle, ship }: Pick<ShipView, "viewer" | "battle" | "ship">): boolean {
  return !isFighting(battle, ship) || (viewer.isGm && movesFreely(ship));
}
