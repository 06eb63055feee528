import type { Deck } from "../boarding/deck.ts";
import { distance, type Point } from "../boarding/geometry.ts";
import { isClear, stopsLight } from "../boarding/walls.ts";

// What a ship can see on a map that has walls and darkness. Lengths are in the unit of the deck's walls.

export interface Light extends Point {
  readonly radius: number;
}

export interface Visibility {
  readonly deck: Deck;
  /** Whether the whole map is lit. */
  readonly isDaylight: boolean;
  readonly lights: readonly Light[];
}

export interface Lookout extends Point {
  /** How far it sees in the dark. */
  readonly range: number;
}

/** No wall may stand between, and the point must be lit or within the lookout's range. */
export function canSee({ deck, isDaylight, lights }: Visibility, lookout: Lookout, point: Point): boolean {
  if (!isClear(deck, lookout, point)) return false;
  if (isDaylight || distance(lookout, point) <= lookout.range) return true;
  return lights.some((light) => distance(light, point) <= light.radius && isClear(deck, light, point, stopsLight));
}
