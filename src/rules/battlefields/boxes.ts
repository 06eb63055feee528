import type { Box } from "../core/geometry.ts";

// Sets of squares, kept as rectangles so that a large one costs no more than a small one.

export type MapSize = Pick<Box, "width" | "height">;

/** The squares that two boxes share. */
export function overlapOf(one: Box, other: Box): Box | undefined {
  const [x, y] = [Math.max(one.x, other.x), Math.max(one.y, other.y)];
  const width = Math.min(one.x + one.width, other.x + other.width) - x;
  const height = Math.min(one.y + one.height, other.y + other.height) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : undefined;
}

export function grown({ x, y, width, height }: Box, by: number): Box {
  return { x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by };
}

export function clippedTo({ width, height }: MapSize, boxes: readonly Box[]): Box[] {
  return boxes.flatMap((box) => overlapOf(box, { x: 0, y: 0, width, height }) ?? []);
}

/** The smallest box that holds them all. There must be one at least. */
export function boundsOf(boxes: readonly Box[]): Box {
  let [x, y, right, far] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const box of boxes) {
    [x, y] = [Math.min(x, box.x), Math.min(y, box.y)];
    [right, far] = [Math.max(right, box.x + box.width), Math.max(far, box.y + box.height)];
  }
  return { x, y, width: right - x, height: far - y };
}

export function transposed({ x, y, width, height }: Box): Box {
  return { x: y, y: x, width: height, height: width };
}

function splitAround(box: Box, cut: Box): Box[] {
  const hole = overlapOf(box, cut);
  if (!hole) return [box];
  const [right, far] = [hole.x + hole.width, hole.y + hole.height];
  return [
    { ...box, height: hole.y - box.y },
    { ...hole, x: box.x, width: hole.x - box.x },
    { ...hole, x: right, width: box.x + box.width - right },
    { ...box, y: far, height: box.y + box.height - far },
  ].filter(({ width, height }) => width > 0 && height > 0);
}

export function without(boxes: readonly Box[], cuts: readonly Box[]): readonly Box[] {
  return cuts.reduce((left, cut) => left.flatMap((box) => splitAround(box, cut)), boxes);
}

/** A stretch of one row, from `from` up to but not including `to`. */
interface Run {
  from: number;
  to: number;
}

/** Rows that are alike, from `y` down. */
interface Strip {
  readonly y: number;
  readonly height: number;
  readonly runs: readonly Run[];
}

/** The boxes' squares from the top down, with no gap between strips. Runs neither overlap nor touch. */
function stripsOf(boxes: readonly Box[]): Strip[] {
  const edges = [...new Set(boxes.flatMap(({ y, height }) => [y, y + height]))].sort((one, other) => one - other);
  const fromLeft = boxes.toSorted((one, other) => one.x - other.x);
  return edges.slice(0, -1).map((y, index) => {
    const runs: Run[] = [];
    for (const box of fromLeft) {
      if (y < box.y || y >= box.y + box.height) continue;
      const last = runs.at(-1);
      if (last && box.x <= last.to) last.to = Math.max(last.to, box.x + box.width);
      else runs.push({ from: box.x, to: box.x + box.width });
    }
    return { y, height: (edges[index + 1] ?? y) - y, runs };
  });
}

function mergedByRows(boxes: readonly Box[]): Box[] {
  const all: Box[] = [];
  let above = new Map<string, { x: number; y: number; width: number; height: number }>();
  for (const { y, height, runs } of stripsOf(boxes)) {
    const here: typeof above = new Map();
    for (const { from, to } of runs) {
      const box = above.get(`${from} ${to}`) ?? { x: from, y, width: to - from, height: 0 };
      if (box.height === 0) all.push(box);
      box.height += height;
      here.set(`${from} ${to}`, box);
    }
    above = here;
  }
  return all;
}

/** The same squares, as few boxes that do not overlap. */
export function merged(boxes: readonly Box[]): Box[] {
  const [byRows, byColumns] = [mergedByRows(boxes), mergedByRows(boxes.map(transposed))];
  return byColumns.length < byRows.length ? byColumns.map(transposed) : byRows;
}
