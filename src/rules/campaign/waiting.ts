import type { Deck } from "../boarding/deck.ts";
import type { Point } from "../boarding/geometry.ts";
import type { Side } from "../boarding/vocabulary.ts";

const TOKEN = 2;
const GAP = 0.5;
const STEP = TOKEN + GAP;

/**
 * The corner of the token of a side's nth squad before deployment, in inches: in the margin under a made deck's hull,
 * from that side's end. A force that fills its half starts another row.
 */
export function waitingSpot({ width, height }: Pick<Deck, "width" | "height">, side: Side, index: number): Point {
  const perRow = Math.max(1, Math.floor((width / 2 - GAP) / STEP));
  const along = GAP + (index % perRow) * STEP;
  return {
    x: side === "attacker" ? along : width - along - TOKEN,
    y: height + (Math.floor(index / perRow) - 1) * STEP,
  };
}
