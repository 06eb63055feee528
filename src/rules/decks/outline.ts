import { distanceTo, type Box, type Point, type Segment } from "../boarding/geometry.ts";

/** The corners of a shape with no hole, clockwise. */
export type Outline = readonly Point[];

export function sidesOf(outline: Outline): Segment[] {
  return outline.map((a, index) => ({ a, b: outline[(index + 1) % outline.length] ?? a }));
}

/** A point on a side that two shapes share belongs to one of them. */
export function encloses(outline: Outline, { x, y }: Point): boolean {
  let [isInside, a] = [false, outline.at(-1)];
  for (const b of outline) {
    if (a && a.y > y !== b.y > y && x < a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y)) isInside = !isInside;
    a = b;
  }
  return isInside;
}

export function isNearSide(outline: Outline, point: Point, reach: number): boolean {
  return sidesOf(outline).some((side) => distanceTo(side, point) < reach);
}

export function boxAround(points: readonly Point[]): Box {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}
