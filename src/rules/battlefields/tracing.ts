import type { Box, Point } from "../core/geometry.ts";
import { range } from "../core/numbers.ts";
import { clippedTo, merged, type MapSize } from "./boxes.ts";

// From lines and outlines to squares. Points are in squares from the map's corner, and need not be whole.

export type Segment = readonly [Point, Point];

/** One box for each row. Each shares a column with the next, so that nothing slips through a diagonal. */
function boxesUnder([one, other]: Segment, rows: number): Box[] {
  const [from, to] = one.y <= other.y ? [one, other] : [other, one];
  const xAt = (y: number) => from.x + ((to.x - from.x) * (y - from.y)) / (to.y - from.y);
  return range(Math.max(0, Math.floor(from.y)), Math.min(rows - 1, Math.floor(to.y))).map((y) => {
    const ends = [y <= from.y ? from.x : xAt(y), y + 1 > to.y ? to.x : xAt(y + 1)].map(Math.floor);
    const x = Math.min(...ends);
    return { x, y, width: Math.max(...ends) - x + 1, height: 1 };
  });
}

/** The squares of the map that lines pass through. A line along the grid takes those below it or to its right. */
export function boxesAlong(map: MapSize, segments: readonly Segment[]): Box[] {
  // A line along the map's right or bottom edge has no square beyond it.
  const kept = ({ x, y }: Point) => ({ x: x === map.width ? x - 0.5 : x, y: y === map.height ? y - 0.5 : y });
  const boxes = segments.flatMap(([from, to]) => boxesUnder([kept(from), kept(to)], map.height));
  return merged(clippedTo(map, boxes));
}

/** The squares of the map whose centre is inside a polygon. */
export function boxesInside(map: MapSize, polygon: readonly Point[]): Box[] {
  const boxes = range(0, map.height - 1).flatMap((y) => {
    const middle = y + 0.5;
    const crossings = polygon.flatMap((from, index) => {
      const to = polygon[(index + 1) % polygon.length] ?? from;
      if (from.y <= middle === to.y <= middle) return [];
      return Math.round(from.x + ((to.x - from.x) * (middle - from.y)) / (to.y - from.y));
    });
    crossings.sort((one, other) => one - other);
    return crossings.flatMap((x, index) =>
      index % 2 ? [] : { x, y, width: (crossings[index + 1] ?? x) - x, height: 1 },
    );
  });
  return merged(clippedTo(map, boxes));
}

/** The squares of the map whose centre passes a test. */
export function boxesWhere({ width, height }: MapSize, isInside: (centre: Point) => boolean): Box[] {
  const runs: { x: number; y: number; width: number; height: number }[] = [];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (!isInside({ x: x + 0.5, y: y + 0.5 })) continue;
      const last = runs.at(-1);
      if (last?.y === y && last.x + last.width === x) last.width++;
      else runs.push({ x, y, width: 1, height: 1 });
    }
  }
  return merged(runs);
}
