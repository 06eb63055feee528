import type { ScenarioWall } from "../../rules/campaign/scenario.ts";
import { createWall, tokenBlocking, type GameMap, type Point, type Wall } from "../format/index.ts";
import { pixelAt, type Frame } from "./frame.ts";
import type { Lose } from "./losses.ts";

const keyOf = (from: Point, to: Point) => [`${from.x} ${from.y}`, `${to.x} ${to.y}`].sort().join();
const isSamePoint = (one: Point, other: Point) => one.x === other.x && one.y === other.y;
const rounded = ({ x, y }: Point) => ({ x: Math.round(x), y: Math.round(y) });

/** A map's walls, and the outlines of its blocking areas and those of its tokens. Their ends are in pixels. */
export function wallsOf(map: GameMap, lose: Lose): ScenarioWall[] {
  const walls = new Map<string, ScenarioWall>();
  function add(start: Point, end: Point, moves: boolean, sight: boolean): void {
    const [from, to] = [rounded(start), rounded(end)];
    if (isSamePoint(from, to)) return;
    const twin = walls.get(keyOf(from, to));
    const stops = { stopsMoves: moves || !!twin?.stopsMoves, stopsSight: sight || !!twin?.stopsSight };
    walls.set(keyOf(from, to), { from, to, ...stops, door: "none" });
  }

  for (const { from, to, direction, movement, sight } of map.walls) {
    if (direction !== "Both") lose("terrain", map.name);
    add(from, to, movement !== "Disabled", sight !== "Disabled");
  }
  for (const blocking of [map.blocking, ...map.tokens.map((token) => tokenBlocking(token, map.grid))]) {
    for (const [kind, rings] of Object.entries(blocking)) {
      if (rings.length > 0 && kind !== "wall" && kind !== "movement") lose("terrain", map.name);
      for (const ring of rings) {
        // As MapTool does by default, what blocks sight blocks moves too.
        ring.forEach((from, index) => add(from, ring[(index + 1) % ring.length] ?? from, true, kind !== "movement"));
      }
    }
  }
  return [...walls.values()];
}

/** MapTool's walls are a graph, with no loop and at most one wall between two points. */
export function mapWallsOf(walls: readonly ScenarioWall[], frame: Frame): Wall[] {
  const entries = walls.flatMap(({ door, stopsMoves, stopsSight, ...ends }) => {
    const [from, to] = [pixelAt(frame, ends.from), pixelAt(frame, ends.to)];
    const sight = stopsSight && door !== "open" ? "SameDirection" : "Disabled";
    const movement = stopsMoves && door !== "open" ? "ForceBoth" : "Disabled";
    const wall = createWall({ from, to, movement, sight, light: sight, aura: sight });
    return isSamePoint(from, to) ? [] : [[keyOf(from, to), wall] as const];
  });
  return [...new Map(entries).values()];
}
