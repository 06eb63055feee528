import { expect, test } from "vitest";
import { withHolesJoined } from "../../src/documents/exchange/outlines.ts";

const square = (x, y, side) => [
  { x, y },
  { x: x + side, y },
  { x: x + side, y: y + side },
  { x, y: y + side },
];
const edgesOf = (ring) => ring.map((from, index) => [from, ring[(index + 1) % ring.length]]);
const areaOf = (ring) => Math.abs(edgesOf(ring).reduce((sum, [a, b]) => sum + a.x * b.y - b.x * a.y, 0)) / 2;
const side = (a, b, c) => Math.sign((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x));
const crosses = ([a, b], [c, d]) => side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0;

test("holes of either direction, one behind another, are cut out by an outline that never crosses itself", () => {
  const outline = withHolesJoined(square(0, 0, 10), [square(6, 4, 1), square(2, 3, 3).reverse(), square(8, 8, 1)]);
  expect(areaOf(outline)).toBe(100 - 1 - 9 - 1);
  const edges = edgesOf(outline);
  expect(edges.filter((edge) => edges.some((other) => crosses(edge, other)))).toEqual([]);
});
