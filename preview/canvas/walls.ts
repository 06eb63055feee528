/** The viewed scene's walls, as far as moves are concerned. */
import type { Point } from "../core/data.ts";
import { viewed } from "../core/world.ts";

const OPEN = 1;

const turn = (a: Point, b: Point, c: Point): number => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);

export function meetsWall(from: Point, to: Point): boolean {
  return !!viewed.scene?.walls.some(({ c: [x, y, endX, endY], move, door, ds }) => {
    const [a, b] = [
      { x, y },
      { x: endX, y: endY },
    ];
    const stops = move !== 0 && !(door !== 0 && ds === OPEN);
    return stops && turn(a, b, from) * turn(a, b, to) < 0 && turn(from, to, a) * turn(from, to, b) <= 0;
  });
}
