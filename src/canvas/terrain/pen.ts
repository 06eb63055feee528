import type { Patch } from "../../presentation/terrain/patches.ts";
import type { Point } from "../../rules/core/geometry.ts";
import { noise, seedAt, TURN } from "../effects/motion.ts";

// What the drawings of terrain share. They draw on an ordinary canvas whose unit is one square, lit from the top left.

export type Pen = CanvasRenderingContext2D;

/** From 0 to 1. A square gives the same numbers each time, so an edit changes nothing around it. */
export type Chance = () => number;

/** Draws a patch. Its details are needed on `squares` only, and stray less than `OVERHANG` from them. */
export type Art = (pen: Pen, patch: Patch, squares: readonly Point[]) => void;

export const OVERHANG = 1;

export function chanceAt(square: Point, salt = 0): Chance {
  let drawn = 0;
  return () => noise(seedAt(square) + salt, ++drawn);
}

export function eachSquare(squares: readonly Point[], draw: (centre: Point, chance: Chance) => void, salt = 0): void {
  for (const square of squares) draw({ x: square.x + 0.5, y: square.y + 0.5 }, chanceAt(square, salt));
}

/** A point within `reach` of another, on each axis. */
export function near({ x, y }: Point, reach: number, chance: Chance): Point {
  return { x: x + reach * (2 * chance() - 1), y: y + reach * (2 * chance() - 1) };
}

export function disc(pen: Pen, { x, y }: Point, radius: number, colour: string): void {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(x, y, radius, 0, TURN);
  pen.fill();
}

export function pathThrough(...loops: readonly (readonly Point[])[]): Path2D {
  const path = new Path2D();
  for (const loop of loops) {
    loop.forEach(({ x, y }, index) => (index ? path.lineTo(x, y) : path.moveTo(x, y)));
    path.closePath();
  }
  return path;
}

export function fill(pen: Pen, path: Path2D, colour: string): void {
  pen.fillStyle = colour;
  pen.fill(path);
}

export function stroke(pen: Pen, path: Path2D, colour: string, width: number): void {
  [pen.strokeStyle, pen.lineWidth] = [colour, width];
  pen.stroke(path);
}

/** Makes a patch's path once, however many tiles it lies on. */
function kept(make: (patch: Patch) => Path2D): (patch: Patch) => Path2D {
  const paths = new WeakMap<Patch, Path2D>();
  return (patch) => {
    const path = paths.get(patch) ?? make(patch);
    paths.set(patch, path);
    return path;
  };
}

/** The edge of its squares. */
export const exactEdge = kept(({ loops }) => pathThrough(...loops));

function roughened(loop: readonly Point[]): Point[] {
  const at = (points: readonly Point[], index: number) => points.at(index % points.length) ?? { x: 0, y: 0 };
  const inset = loop.flatMap((from, index) => {
    const to = at(loop, index + 1);
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const chance = chanceAt({ x: from.x + dx / 2, y: from.y + dy / 2 });
    return [0.12 + 0.2 * chance(), 0.68 + 0.2 * chance()].map((share) => {
      const depth = 0.2 * chance() - 0.05;
      return { x: from.x + share * dx - depth * dy, y: from.y + share * dy + depth * dx };
    });
  });
  // Smoothing would shrink a small rock to a pebble.
  const pull = loop.length > 6 ? 0.27 : 0.05;
  return inset.map(({ x, y }, index) => {
    const [before, after] = [at(inset, index - 1), at(inset, index + 1)];
    return { x: x + pull * (before.x + after.x - 2 * x), y: y + pull * (before.y + after.y - 2 * y) };
  });
}

/** An uneven edge that keeps close to its squares. */
export const roughEdge = kept(({ loops }) => pathThrough(...loops.map(roughened)));

/** Fills what a shape does not cover once it is moved by `shift` on both axes. Clipped to the shape, that is a rim. */
export function rim(pen: Pen, { bounds }: Patch, edge: Path2D, shift: number, colour: string): void {
  const outside = new Path2D();
  outside.rect(bounds.x - 2, bounds.y - 2, bounds.width + 4, bounds.height + 4);
  outside.addPath(edge, { e: shift, f: shift });
  pen.fillStyle = colour;
  pen.fill(outside, "evenodd");
}
