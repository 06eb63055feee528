import { boundsOf, clippedTo, merged, type MapSize } from "../../rules/battlefields/boxes.ts";
import { boxesAlong, boxesInside, type Segment } from "../../rules/battlefields/tracing.ts";
import { centreOf, type Box, type Point } from "../../rules/core/geometry.ts";
import { range } from "../../rules/core/numbers.ts";

export const STROKE_SHAPES = ["oval", "box", "freehand"] as const;
export type StrokeShape = (typeof STROKE_SHAPES)[number];

/** A freehand line that ends this many squares from its start is an outline, and is filled. */
const CLOSING_GAP = 1.5;
const OVAL_CORNERS = 64;

function ovalIn(box: Box): Point[] {
  const { x, y } = centreOf(box);
  return range(1, OVAL_CORNERS).map((step) => {
    const angle = (2 * Math.PI * step) / OVAL_CORNERS;
    return { x: x + (Math.cos(angle) * box.width) / 2, y: y + (Math.sin(angle) * box.height) / 2 };
  });
}

/** The squares of the map that a drag covers. `path` is where the pointer has been, in squares. */
export function boxesOfStroke(map: MapSize, shape: StrokeShape, path: readonly Point[]): Box[] {
  const [first, last] = [path[0], path.at(-1)];
  if (!first || !last) return [];
  if (shape === "freehand") {
    const segments = path.map((point, index): Segment => [path[index - 1] ?? point, point]);
    if (Math.hypot(last.x - first.x, last.y - first.y) > CLOSING_GAP) return boxesAlong(map, segments);
    return merged([...boxesAlong(map, [...segments, [last, first]]), ...boxesInside(map, path)]);
  }
  const box = boundsOf([first, last].map(({ x, y }) => ({ x: Math.floor(x), y: Math.floor(y), width: 1, height: 1 })));
  return shape === "box" ? clippedTo(map, [box]) : boxesInside(map, ovalIn(box));
}
