import { DOOR_STATES } from "../../rules/boarding/scene.ts";
import { FACING_AT_REST, tokenSchema } from "../../rules/campaign/scenario.ts";
import type { ScenarioActor, ScenarioScene, ScenarioToken } from "../../rules/campaign/scenario.ts";
import { GRID_NUMBERS } from "../foundry/numbers.ts";
import { backgroundData, tileAnchor } from "../foundry/versions.ts";
import { DEGREES_PER_FACING } from "../ship/grid.ts";
import { dispositionsOn, importedObjectives } from "./sides.ts";

// A scenario's scene as the data of Foundry's documents.

/** The flag that keeps what a token, tile or scene has no field for, until it is exported again. */
export const KEPT = "exchange";

/** How a scenario's ids and art are known in this world. */
export interface Names {
  readonly actors: ReadonlyMap<string, ScenarioActor>;
  readonly idOf: (part: object) => string;
  readonly pathOf: (image: string) => string | undefined;
  readonly relink: (data: unknown) => unknown;
}

type Point = Readonly<Record<"x" | "y", number>>;

const SMALLEST_GRID = 20;
const BLOCKS = 20;
const PADDING = 0.25;

const sizeOf = ({ grid }: ScenarioScene) => Math.max(SMALLEST_GRID, grid.size);
const rotationOf = ({ facing }: ScenarioToken) =>
  (((facing ?? FACING_AT_REST) + FACING_AT_REST) * DEGREES_PER_FACING) % 360;
const glowData = ({ bright, dim, colour }: NonNullable<ScenarioToken["light"]>) => ({ bright, dim, color: colour });

export function sceneData(scene: ScenarioScene, { actors, idOf, pathOf, relink }: Names): object {
  const { grid, origin, ground, terrain, mines, modifiers } = scene;
  const objectives = importedObjectives(scene, actors, (token) => `Scene.${idOf(scene)}.Token.${idOf(token)}`);
  const tactics = Object.entries({ terrain, mines, modifiers, objectives }).filter(([, value]) => value);
  const [name, size] = [scene.name.trim() || scene.id, sizeOf(scene)];
  const picture = scene.imageBounds ? undefined : pathOf(scene.image);
  return {
    _id: idOf(scene),
    name,
    width: Math.ceil(scene.width * size - 0.5) || 1,
    height: Math.ceil(scene.height * size - 0.5) || 1,
    // Padding could shift the pattern of hexagons against the map.
    padding: grid.type.startsWith("hex") ? 0 : PADDING,
    grid: { ...grid, type: GRID_NUMBERS[grid.type], size, color: "#808080" },
    tokenVision: scene.vision,
    ...backgroundData(name, picture ?? null, scene.colour),
    flags: {
      deimos: Object.assign({}, relink(scene.flags), Object.fromEntries(tactics), { ground, [KEPT]: { origin } }),
    },
  };
}

/** What an actor's prototype takes from a token. */
export function lookData(token: ScenarioToken, actor: ScenarioActor | undefined, { pathOf }: Names): object {
  const src = pathOf(token.image) ?? (actor && pathOf(actor.image));
  return {
    name: token.name || actor?.name,
    width: token.width,
    height: token.height,
    lockRotation: token.upright,
    actorLink: actor?.linked ?? false,
    displayName: CONST.TOKEN_DISPLAY_MODES.HOVER,
    ...(src && { texture: { src } }),
  };
}

/** By the name of their kind of document. `corner` is the pixel at which the scene starts, inside its padding. */
export function contentsData(scene: ScenarioScene, corner: Point, names: Names): Record<string, object[]> {
  const size = sizeOf(scene);
  const pixel = ({ x, y }: Point) => ({ x: Math.round(corner.x + x * size), y: Math.round(corner.y + y * size) });
  const centreOf = (token: ScenarioToken, share = 0.5) =>
    pixel({ x: token.x + token.width * share, y: token.y + token.height * share });
  const dispositionOf = dispositionsOn(scene, names.actors);
  const common = (token: ScenarioToken, sort: number) => {
    const { name, side, notes, gmNotes, foreign, layer, facing, flags } = token;
    const kept = { name, side, notes, gmNotes, foreign, layer, faceless: facing === null };
    const deimos = Object.assign({}, names.relink(flags), { [KEPT]: kept });
    return { sort, hidden: token.hidden, rotation: rotationOf(token), flags: { deimos } };
  };

  const isScenery = ({ layer, actor, image }: ScenarioToken) => layer !== "token" && !actor && !!names.pathOf(image);
  const picture = scene.imageBounds && { id: "map", layer: "background", image: scene.image, ...scene.imageBounds };
  const scenery = [
    ...(picture ? [tokenSchema.parse(picture)] : []),
    ...["background", "object"].flatMap((layer) => scene.tokens.filter((token) => token.layer === layer)),
  ].filter(isScenery);
  const lamps = scenery.flatMap((tile) => (tile.light ? { ...centreOf(tile), config: glowData(tile.light) } : []));
  return {
    Tile: scenery.map((tile, sort) => ({
      ...common(tile, sort),
      ...centreOf(tile, tileAnchor()),
      ...(tile.upright && { rotation: 0 }),
      width: Math.max(1, Math.round(tile.width * size)),
      height: Math.max(1, Math.round(tile.height * size)),
      texture: { src: names.pathOf(tile.image) },
    })),
    Wall: scene.walls.map(({ from, to, stopsMoves, stopsSight, door }) => ({
      c: [from, to].map(pixel).flatMap(({ x, y }) => [x, y]),
      move: stopsMoves ? BLOCKS : 0,
      sight: stopsSight ? BLOCKS : 0,
      light: stopsSight ? BLOCKS : 0,
      door: door === "none" ? 0 : 1,
      ds: DOOR_STATES[door],
    })),
    AmbientLight: [...scene.lights.map((light) => ({ ...pixel(light), config: glowData(light) })), ...lamps],
    Token: scene.tokens
      .filter((token) => !isScenery(token))
      .map((token, sort) => {
        const actor = names.actors.get(token.actor);
        return {
          _id: names.idOf(token),
          actorId: actor ? names.idOf(actor) : null,
          ...lookData(token, actor, names),
          ...common(token, sort),
          ...pixel(token),
          elevation: token.altitude * scene.grid.distance,
          disposition: dispositionOf(token),
          ...(token.light && { light: glowData(token.light) }),
        };
      }),
  };
}
