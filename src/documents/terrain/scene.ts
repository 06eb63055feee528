import { patchesOf, type Patch } from "../../presentation/terrain/patches.ts";
import { boxesAlong, boxesWhere, type Segment } from "../../rules/battlefields/tracing.ts";
import type { Box, Point } from "../../rules/core/geometry.ts";
import { objectivesSchema } from "../../rules/ship/battlefield.ts";
import { battlefieldOf } from "../ship/battlefield.ts";
import { mapSizeOf, pixelAt, placementOf } from "../ship/grid.ts";
import { storedAt } from "../stored.ts";

// What a scene holds that terrain is made from, or must make room for.

let known: { readonly from: readonly unknown[]; readonly patches: readonly Patch[] } | undefined;

/** The same list until the terrain, the mines or the map's size change. */
export function patchesOn(scene: Scene.Implementation): readonly Patch[] {
  const [field, map] = [battlefieldOf(scene), mapSizeOf(scene)];
  const from = [field.terrain, field.mines, map.width, map.height];
  if (!known?.from.every((part, index) => part === from[index])) known = { from, patches: patchesOf(field, map) };
  return known.patches;
}

export function settingOf(scene: Scene.Implementation) {
  const ships = scene.tokens.filter((token) => token.actor?.type === "ship");
  return {
    map: mapSizeOf(scene),
    ships: ships.map((token) => placementOf(scene, token)),
    objectives: objectivesSchema.safeParse(storedAt(scene, "flags.deimos.objectives")).data,
  };
}

const OPEN_DOOR = 1;

/** The walls that stop a token. */
export function wallsOn(scene: Scene.Implementation): Segment[] {
  const [origin, { size }] = [pixelAt(scene, { x: 0, y: 0 }), scene.grid];
  const pointAt = (x: number, y: number): Point => ({ x: (x - origin.x) / size, y: (y - origin.y) / size });
  return scene.walls.contents
    .filter(({ move, door, ds }) => move && !(door && ds === OPEN_DOOR))
    .map(({ c: [x, y, endX, endY] }) => [pointAt(x, y), pointAt(endX, endY)]);
}

export function boxesOfWalls(scene: Scene.Implementation): Box[] {
  return boxesAlong(mapSizeOf(scene), wallsOn(scene));
}

/** The squares whose centre is in a region. Foundry is asked, since it knows every shape and hole. */
export function boxesOfRegion(scene: Scene.Implementation, region: RegionDocument.Implementation): Box[] {
  const [bottom, top] = [storedAt(region, "elevation.bottom"), storedAt(region, "elevation.top")];
  const elevation = typeof bottom === "number" ? bottom : typeof top === "number" ? top - 1 : 0;
  return boxesWhere(mapSizeOf(scene), (centre) => region.testPoint({ ...pixelAt(scene, centre), elevation }));
}
