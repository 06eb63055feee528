import type { ReachableSquare } from "../../rules/ship/flight-plan.ts";
import type { Placement } from "../../rules/ship/geometry.ts";
import { PALETTE } from "../palette.ts";

/** A large ship's square is its top-left one, but people read where its middle will be. */
export function middleOffset({ width, height }: Placement): { x: number; y: number } {
  return { x: (width - 1) / 2, y: (height - 1) / 2 };
}

/** Tints each square, and gives it a pip for each action that it takes. `size` is a square's side in pixels. */
export function drawReach(
  pen: PIXI.Graphics,
  size: number,
  ship: Placement,
  squares: readonly ReachableSquare[],
): void {
  const offset = middleOffset(ship);
  for (const { x, y, actions } of squares) {
    const [left, top] = [(x + offset.x) * size, (y + offset.y) * size];
    pen.beginFill(PALETTE.course, 0.3 - 0.07 * actions);
    pen.drawRect(left + 0.05 * size, top + 0.05 * size, 0.9 * size, 0.9 * size);
    pen.beginFill(PALETTE.course, 0.8);
    for (let pip = 0; pip < actions; pip++) {
      pen.drawRect(
        left + (0.54 + 0.14 * (pip - actions / 2) - 0.01) * size,
        top + 0.8 * size,
        0.08 * size,
        0.08 * size,
      );
    }
  }
  pen.endFill();
}
