import type { Deck } from "../../rules/boarding/deck.ts";
import { between, offset, type Box, type Point, type Segment } from "../../rules/boarding/geometry.ts";
import { firstWall, stopsSight, type Barrier } from "../../rules/boarding/walls.ts";
import { range } from "../../rules/core/numbers.ts";

/** A deck's layers are drawn at this many units to the inch, and scaled to the scene. */
export const INCH = 50;

export function line(pen: PIXI.Graphics, { a, b }: Segment, colour: string, width: number, alpha = 1): void {
  pen
    .lineStyle(width, colour, alpha)
    .moveTo(a.x * INCH, a.y * INCH)
    .lineTo(b.x * INCH, b.y * INCH);
}

export function polygon(pen: PIXI.Graphics, points: readonly Point[]): PIXI.Graphics {
  return pen.drawPolygon(points.flatMap(({ x, y }) => [x * INCH, y * INCH]));
}

export function shape(pen: PIXI.Graphics, points: readonly Point[], colour: string, alpha: number, edge = 0): void {
  pen.lineStyle(edge, colour, 0.7).beginFill(colour, alpha);
  polygon(pen, points).endFill();
}

export function box(pen: PIXI.Graphics, { x, y, width, height }: Box, colour: string, alpha: number, edge = 3): void {
  pen.lineStyle(edge, colour, 0.7).beginFill(colour, alpha);
  pen.drawRect(x * INCH, y * INCH, width * INCH, height * INCH).endFill();
}

/** A circle, cut back to the walls around its centre. */
export function fieldOf(deck: Deck, centre: Point, radius: number, stops: Barrier = stopsSight): Point[] {
  return range(1, 120).map((step) => {
    const rim = offset(centre, 3 * step, radius);
    return between(centre, rim, firstWall(deck, centre, rim, stops)?.share ?? 1);
  });
}
