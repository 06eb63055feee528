import type { ScenarioToken, ScenarioWall } from "../../rules/campaign/scenario.ts";
import * as maptool from "../format/index.ts";
import { pixelAt, type Frame } from "./frame.ts";
import type { Lose } from "./losses.ts";

const keyOf = (from: maptool.Point, to: maptool.Point) => [`${from.x} ${from.y}`, `${to.x} ${to.y}`].sort().join();
const isSamePoint = (one: maptool.Point, other: maptool.Point) => one.x === other.x && one.y === other.y;
const rounded = ({ x, y }: maptool.Point) => ({ x: Math.round(x), y: Math.round(y) });

/** A map's walls, and the outlines of its blocking areas and those of its tokens. Their ends are in pixels. */
export function wallsOf(map: maptool.GameMap, lose: Lose): ScenarioWall[] {
  const walls = new Map<string, ScenarioWall>();
  function add(start: maptool.Point, end: maptool.Point, moves: boolean, sight: boolean): void {
    const [from, to] = [rounded(start), rounded(end)];
    if (isSamePoint(from, to)) return;
    const twin = walls.get(keyOf(from, to));
    const stops = { stopsMoves: moves || !!twin?.stopsMoves, stopsSight: sight || !!twin?.stopsSight };
    walls.set(keyOf(from, to), { from, to, ...stops, door: "none", secret: false });
  }

  for (const { from, to, direction, movement, sight } of map.walls) {
    if (direction !== "Both") lose("terrain", map.name);
    add(from, to, movement !== "Disabled", sight !== "Disabled");
  }
  for (const blocking of [map.blocking, ...map.tokens.map((token) => maptool.tokenBlocking(token, map.grid))]) {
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
export function mapWallsOf(walls: readonly ScenarioWall[], frame: Frame): maptool.Wall[] {
  const entries = walls.flatMap(({ door, stopsMoves, stopsSight, ...ends }) => {
    const [from, to] = [pixelAt(frame, ends.from), pixelAt(frame, ends.to)];
    const sight = stopsSight && door !== "open" ? "SameDirection" : "Disabled";
    const movement = stopsMoves && door !== "open" ? "ForceBoth" : "Disabled";
    const wall = maptool.createWall({ from, to, movement, sight, light: sight, aura: sight });
    return isSamePoint(from, to) ? [] : [[keyOf(from, to), wall] as const];
  });
  return [...new Map(entries).values()];
}

type Glow = NonNullable<ScenarioToken["light"]>;

const [BRIGHT_LUMENS, DIM_LUMENS] = [100, 50];

/** All of a token's lights as one. `shared` are the campaign's sources. */
export function glowOf(token: maptool.Token, shared: readonly maptool.LightSource[], lose: Lose): Glow | null {
  const lights = token.lights.flatMap((lit) => {
    const source = [...token.lightSources, ...shared].find(({ id }) => id === lit);
    const shining = source?.type === "NORMAL" ? source.lights.filter(({ lumens }) => lumens >= 0) : [];
    if (shining.length !== source?.lights.length) lose("lights", token.name);
    return shining;
  });
  if (lights.length === 0) return null;
  if (lights.some(({ shape }) => shape !== "CIRCLE")) lose("lightShapes", token.name);
  const radii = lights.map(({ radius }) => Math.max(0, radius));
  const [colour = null] = lights.flatMap(({ paint }) => (paint && "colour" in paint ? paint.colour.slice(0, 7) : []));
  return { bright: Math.min(...radii), dim: Math.max(...radii), colour };
}

export function lit(token: maptool.Token, glow: Glow | null): maptool.Token {
  if (!glow) return token;
  const paint = glow.colour ? { colour: glow.colour } : null;
  const lights = [
    maptool.createLight({ radius: glow.bright, lumens: BRIGHT_LUMENS, paint }),
    ...(glow.dim > glow.bright ? [maptool.createLight({ radius: glow.dim, lumens: DIM_LUMENS, paint })] : []),
  ];
  const source = maptool.createLightSource({ id: maptool.createId(`light ${token.id}`), name: "Light", lights });
  return { ...token, lights: [source.id], lightSources: [source] };
}
