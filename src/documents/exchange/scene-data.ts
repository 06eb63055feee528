import { DOOR_STATES } from "../../rules/boarding/scene.ts";
import { FACING_AT_REST, tokenSchema } from "../../rules/campaign/scenario.ts";
import type { ScenarioActor, ScenarioScene, ScenarioToken } from "../../rules/campaign/scenario.ts";
import { DEGREES_PER_FACING } from "../../rules/ship/geometry.ts";
import { DOOR_TYPES, GRID_NUMBERS } from "../foundry/numbers.ts";
import { backgroundData, tileAnchor } from "../foundry/versions.ts";
import { drawingsData, ELEVATIONS, hasSunkLayers } from "./drawing-data.ts";
import { erasedLayersData } from "./erased-layers.ts";
import { gridSizeFor } from "./grid-size.ts";
import { KEPT, keptOfScene, keptOfTile } from "./kept.ts";
import type { Point } from "./outlines.ts";
import { dispositionsOn, importedObjectives } from "./sides.ts";

// A scenario's scene as the data of Foundry's documents. Its images are paths already.

/** How a scenario's ids are known in this world. */
export interface Names {
  readonly actors: ReadonlyMap<string, ScenarioActor>;
  readonly idOf: (part: object) => string;
  readonly relink: (data: unknown) => unknown;
}

const BLOCKS = 20;
const PADDING = 0.25;

const sizeOf = ({ grid }: ScenarioScene) => gridSizeFor(grid.size);
const rotationOf = ({ facing }: ScenarioToken) =>
  (((facing ?? FACING_AT_REST) + FACING_AT_REST) * DEGREES_PER_FACING) % 360;
const glowData = ({ bright, dim, colour }: NonNullable<ScenarioToken["light"]>) => ({ bright, dim, color: colour });

/** A scene's own picture would hide whatever is sunk below the floor. */
const isImageATile = (scene: ScenarioScene) => !!scene.imageBounds || hasSunkLayers(scene);

export function sceneData(scene: ScenarioScene, { actors, idOf, relink }: Names): object {
  const { grid, ground, terrain, mines, modifiers } = scene;
  const objectives = importedObjectives(scene, actors, (token) => `Scene.${idOf(scene)}.Token.${idOf(token)}`);
  const tactics = Object.entries({ terrain, mines, modifiers, objectives }).filter(([, value]) => value);
  const [name, size] = [scene.name.trim() || scene.id, sizeOf(scene)];
  const picture = (!isImageATile(scene) && scene.image) || null;
  return {
    _id: idOf(scene),
    name,
    navName: scene.foreign?.playerAlias ?? "",
    width: Math.ceil(scene.width * size - 0.5) || 1,
    height: Math.ceil(scene.height * size - 0.5) || 1,
    // Padding could shift the pattern of hexagons against the map.
    padding: grid.type.startsWith("hex") ? 0 : PADDING,
    grid: { ...grid, type: GRID_NUMBERS[grid.type], size, color: scene.foreign?.gridColour ?? "#808080" },
    tokenVision: scene.vision,
    environment: { darknessLevel: scene.night ? 1 : 0, globalLight: { enabled: scene.vision && !scene.night } },
    ...backgroundData(name, picture, scene.colour),
    flags: {
      deimos: Object.assign({}, relink(scene.flags), Object.fromEntries(tactics), {
        ground,
        [KEPT]: keptOfScene.parse({ ...scene, gridSize: grid.size }),
      }),
    },
  };
}

function artData({ flippedX, flippedY, opacity }: ScenarioToken, src: string | undefined): object {
  return { alpha: opacity, texture: { ...(src && { src }), scaleX: flippedX ? -1 : 1, scaleY: flippedY ? -1 : 1 } };
}

/** What an actor's prototype takes from a token. */
export function lookData(token: ScenarioToken, actor: ScenarioActor | undefined): object {
  return {
    name: token.name || actor?.name,
    width: token.width,
    height: token.height,
    lockRotation: token.upright,
    actorLink: actor?.linked ?? false,
    displayName: CONST.TOKEN_DISPLAY_MODES.HOVER,
    ...artData(token, token.image || actor?.image),
  };
}

/** A range of null has no limit. Off with a range of 0, sight would count as never set, and be turned on. */
function sightData({ sight, sightRange, actor }: ScenarioToken, { night }: ScenarioScene): object {
  const enabled = sight ?? !!actor;
  return { enabled, range: sightRange || (enabled && night ? 0 : null) };
}

/** What tokens and tiles have in common. Foundry can hide one from all players, or from none. */
function pieceData(piece: ScenarioToken, sort: number, { relink }: Names, isMapImage = false): object {
  const kept = keptOfTile.parse({ ...piece, faceless: piece.facing === null, isMapImage });
  return {
    sort,
    hidden: piece.hidden || piece.ownersOnly || piece.layer === "gm",
    rotation: rotationOf(piece),
    flags: { deimos: Object.assign({}, relink(piece.flags), { [KEPT]: kept }) },
  };
}

const isScenery = ({ layer, actor, image }: ScenarioToken) =>
  (layer === "background" || layer === "object") && !actor && !!image;

function mapImageOf(scene: ScenarioScene): ScenarioToken | undefined {
  const { image, imageBounds, width, height } = scene;
  const bounds = imageBounds ?? { width, height };
  return image && isImageATile(scene)
    ? tokenSchema.parse({ id: "map", layer: "background", image, ...bounds })
    : undefined;
}

/** By the name of their kind of document. `corner` is the pixel at which the scene starts, inside its padding. */
export async function contentsData(
  scene: ScenarioScene,
  corner: Point,
  names: Names,
): Promise<Record<string, object[]>> {
  const size = sizeOf(scene);
  const pixel = ({ x, y }: Point) => ({ x: Math.round(corner.x + x * size), y: Math.round(corner.y + y * size) });
  const centreOf = (token: ScenarioToken, share = 0.5) =>
    pixel({ x: token.x + token.width * share, y: token.y + token.height * share });
  const dispositionOf = dispositionsOn(scene, names.actors);

  const mapImage = mapImageOf(scene);
  const scenery = [
    ...(mapImage ? [mapImage] : []),
    ...["background", "object"].flatMap((layer) => scene.tokens.filter((token) => token.layer === layer)),
  ].filter(isScenery);
  const isSunk = hasSunkLayers(scene);
  const depthOf = (tile: ScenarioToken) =>
    tile === mapImage ? ELEVATIONS.mapImage : ELEVATIONS.tiles[tile.layer === "object" ? "object" : "background"];
  const tiles = scenery.map((tile, sort) => ({
    ...pieceData(tile, sort, names, tile === mapImage),
    ...centreOf(tile, tileAnchor()),
    ...(tile.upright && { rotation: 0 }),
    width: Math.max(1, Math.round(tile.width * size)),
    height: Math.max(1, Math.round(tile.height * size)),
    elevation: isSunk ? depthOf(tile) : 0,
    ...artData(tile, tile.image),
  }));
  const lamps = scenery.flatMap((tile) => (tile.light ? { ...centreOf(tile), config: glowData(tile.light) } : []));
  return {
    Drawing: drawingsData(scene, { size, pixel }),
    Tile: [...tiles, ...(await erasedLayersData(scene, { size, pixel }))],
    Wall: scene.walls.map(({ from, to, stopsMoves, stopsSight, door, secret }) => ({
      c: [from, to].map(pixel).flatMap(({ x, y }) => [x, y]),
      move: stopsMoves ? BLOCKS : 0,
      sight: stopsSight ? BLOCKS : 0,
      light: stopsSight ? BLOCKS : 0,
      door: door === "none" ? DOOR_TYPES.none : DOOR_TYPES[secret ? "secret" : "door"],
      ds: DOOR_STATES[door],
    })),
    AmbientLight: [
      ...scene.lights.map((light) => ({ ...pixel(light), hidden: light.hidden, config: glowData(light) })),
      ...lamps,
    ],
    Token: scene.tokens
      .filter((token) => !isScenery(token))
      .map((token, sort) => {
        const actor = names.actors.get(token.actor);
        return {
          _id: names.idOf(token),
          actorId: actor ? names.idOf(actor) : null,
          ...lookData(token, actor),
          ...pieceData(token, sort, names),
          ...pixel(token),
          elevation: token.altitude * scene.grid.distance,
          disposition: token.player && !token.side ? CONST.TOKEN_DISPOSITIONS.FRIENDLY : dispositionOf(token),
          sight: sightData(token, scene),
          ...(token.light && { light: glowData(token.light) }),
        };
      }),
  };
}
