// Areas of a map, as polygons.
import { piecesOf } from "../../presentation/terrain/outlines.ts";
import { boundsOf } from "../../rules/battlefields/boxes.ts";
import type { Box, Point } from "../../rules/core/geometry.ts";
import { area as areaCodec, encloses } from "../format/codecs/area.ts";
import type { Area } from "../format/index.ts";

function isCorner(point: Point, index: number, loop: readonly Point[]): boolean {
  const [before = point, after = point] = [loop.at(index - 1), loop[(index + 1) % loop.length]];
  return before.x !== after.x && before.y !== after.y;
}

/** The area that some whole squares cover. `place` gives the pixel of a square's corner. */
export function areaOfSquares(boxes: readonly Box[], place: (corner: Point) => Point): Area {
  if (boxes.length === 0) return [];
  const { x, y } = boundsOf(boxes);
  return piecesOf(boxes.map((box) => ({ ...box, x: box.x - x, y: box.y - y })))
    .flatMap(({ loops }) => loops)
    .map((loop) => loop.filter(isCorner).map((corner) => place({ x: corner.x + x, y: corner.y + y })));
}

function surfaceOf(ring: readonly Point[]): number {
  const twice = ring.reduce((sum, { x, y }, index) => {
    const next = ring[(index + 1) % ring.length] ?? { x, y };
    return sum + x * next.y - next.x * y;
  }, 0);
  return Math.abs(twice) / 2;
}

/** As a file would give them back: Java turns each ring its own way, and has no corner within a horizontal edge. */
export const areaOfRings = (rings: Area): Area =>
  areaCodec.read(
    areaCodec.write(
      rings.filter((ring) => surfaceOf(ring) > 0),
      "area",
    ),
  );

/** Rings may touch, so one corner cannot decide. */
function isInside(ring: readonly Point[], other: readonly Point[]): boolean {
  const samples = [0, 1, 2].flatMap((third) => ring[Math.floor((third * ring.length) / 3)] ?? []);
  return samples.filter((corner) => encloses(other, corner)).length >= 2;
}

/** Each outline of an area, followed by its holes. */
export function polygonsOf(area: Area): [outline: Point[], ...holes: Point[][]][] {
  const polygons: [Point[], ...Point[][]][] = [];
  const largestFirst = area.map((ring) => ({ ring, surface: surfaceOf(ring) })).sort((a, b) => b.surface - a.surface);
  for (const { ring } of largestFirst) {
    const around = polygons.findLast(([outline]) => isInside(ring, outline));
    if (around && !around.slice(1).some((hole) => isInside(ring, hole))) around.push(ring);
    else polygons.push([ring]);
  }
  return polygons;
}
