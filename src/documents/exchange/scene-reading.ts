import { DOOR_STATES } from "../../rules/boarding/scene.ts";
import { FACING_AT_REST } from "../../rules/campaign/scenario.ts";
import { isRecord } from "../../rules/core/changes.ts";
import { exportedSideNames } from "../../rules/campaign/sides.ts";
import { DEGREES_PER_FACING } from "../../rules/ship/geometry.ts";
import { isDaylight } from "../autopilot/sight.ts";
import { sideOfShip } from "../autopilot/standing-orders.ts";
import { DISPOSITIONS, DOOR_TYPES, GRID_NAMES } from "../foundry/numbers.ts";
import { backgroundOf, tileAnchor } from "../foundry/versions.ts";
import { Refused } from "../refusals.ts";
import { battlefieldOf } from "../ship/battlefield.ts";
import { groundOf, placementOf } from "../ship/grid.ts";
import { objectivesOf, storedObjectivesOf } from "../ship/objectives.ts";
import { shipRefOfToken } from "../ship/ship-refs.ts";
import { storedAt, type Sourced } from "../stored.ts";
import { readDrawings } from "./drawing-reading.ts";
import { drawingsPaintedOn } from "./erased-layers.ts";
import { gridSizeFor } from "./grid-size.ts";
import { KEPT, keptOfPiece, keptOfScene, keptOfTile, keptOn } from "./kept.ts";
import { readOwners } from "./owners.ts";
import { colourOf, lowestFirst, numberAt, textAt } from "./stored-values.ts";

// A Foundry scene as a scenario holds it, before that is checked. Images are still paths.

/** The flags that a scenario has fields for, and the score, which is one fight's. */
const NOT_AS_FLAGS = [KEPT, "ground", "terrain", "mines", "modifiers", "objectives", "score"];

function flagsOf(document: Sourced, leftOut: readonly string[]): Record<string, unknown> {
  const flags = storedAt(document, "flags.deimos");
  return Object.fromEntries(Object.entries(isRecord(flags) ? flags : {}).filter(([key]) => !leftOut.includes(key)));
}

function glowAt(document: Sourced, path: string) {
  const [bright, dim] = [numberAt(document, `${path}.bright`), numberAt(document, `${path}.dim`)];
  return bright + dim > 0 ? { bright, dim, colour: colourOf(storedAt(document, `${path}.color`)) } : null;
}

/** A piece that the GM's layer or its owners alone showed goes back so, unless it has been revealed. */
function visibilityOf(document: Sourced) {
  const { hidden, ownersOnly, layer } = keptOn(document, keptOfPiece);
  if (!storedAt(document, "hidden"))
    return { hidden: false, ownersOnly: false, layer: layer === "gm" ? "token" : layer };
  return { hidden: hidden || !(ownersOnly || layer === "gm"), ownersOnly, layer };
}

/** What tokens and tiles have in common. */
function pieceOf(document: Sourced) {
  const { faceless, ...kept } = keptOn(document, keptOfPiece);
  const turn = numberAt(document, "rotation") / DEGREES_PER_FACING;
  return {
    ...kept,
    ...visibilityOf(document),
    image: textAt(document, "texture.src"),
    flippedX: numberAt(document, "texture.scaleX") < 0,
    flippedY: numberAt(document, "texture.scaleY") < 0,
    opacity: numberAt(document, "alpha", 1),
    facing: faceless && turn === 0 ? null : (((turn + FACING_AT_REST) % 8) + 8) % 8,
    flags: flagsOf(document, [KEPT]),
  };
}

const hasSight = (token: Sourced) => storedAt(token, "sight.enabled") === true;
const hasRange = (token: Sourced) => storedAt(token, "sight.range") !== null;

/** Without daylight, a scene that is not dark still shows a token only what is lit or within its range. */
function isNight(scene: Scene.Implementation): boolean {
  if (isDaylight(scene)) return false;
  const limitsSight = !!storedAt(scene, "tokenVision") && scene.tokens.some((one) => hasSight(one) && hasRange(one));
  return limitsSight || numberAt(scene, "environment.darknessLevel") >= 0.5;
}

/** Every actor's token is given sight here, so that alone says nothing. `unlimited` stands for a range with no limit. */
function sightOf(token: TokenDocument.Implementation, unlimited: number) {
  const isUsual = keptOn(token, keptOfPiece).sight === null && hasSight(token) === !!token.actor;
  const sightRange = hasSight(token) && !hasRange(token) ? unlimited : numberAt(token, "sight.range");
  return { sight: isUsual ? null : hasSight(token), sightRange };
}

function ownersOf({ actor }: TokenDocument.Implementation) {
  const read = actor && readOwners(actor);
  return read && { owners: read.owners, ownedByAll: read.ownedByAll };
}

/** MapTool's own settings, with the two that a scene has too. */
function foreignOf(scene: Sourced) {
  const [{ foreign }, alias] = [keptOn(scene, keptOfScene), textAt(scene, "navName")];
  if (!foreign && !alias) return null;
  return { ...foreign, gridColour: colourOf(storedAt(scene, "grid.color")), playerAlias: alias || null };
}

/** With objectives, the ships of one of Foundry's sides must be of one side in the scenario too. */
function readObjectives(scene: Scene.Implementation) {
  const stored = storedObjectivesOf(scene);
  if (stored instanceof Refused) throw stored;
  const objectives = objectivesOf(scene);
  const ships = scene.tokens.contents.flatMap((token) => {
    const shipRef = objectives && shipRefOfToken(token);
    return shipRef ? { id: shipRef.id, side: sideOfShip(shipRef), kept: pieceOf(token).side } : [];
  });
  const nameOf = exportedSideNames(ships);
  const sides = objectives?.sides.map((terms) => ({ ...terms, side: nameOf(terms.side) }));
  return {
    objectives: objectives && { ...objectives, sides },
    sides: new Map(ships.map(({ id, side }) => [id, nameOf(side ?? "neutral")])),
  };
}

/** `actorIdOf` gives a token's actor its place in the scenario. */
export function readScene(scene: Scene.Implementation, actorIdOf: (token: TokenDocument.Implementation) => string) {
  const { sceneX, sceneY, sceneWidth, sceneHeight } = scene.dimensions;
  const { type, size, distance, units } = scene.grid;
  const squares = (x: number, y: number) => ({ x: (x - sceneX) / size, y: (y - sceneY) / size });
  const cornerOf = (document: Sourced) => squares(numberAt(document, "x"), numberAt(document, "y"));
  const bySort = (one: Sourced, other: Sourced) => numberAt(one, "sort") - numberAt(other, "sort");
  const night = isNight(scene);
  const unlimited = night ? Math.ceil((Math.hypot(sceneWidth, sceneHeight) / size) * distance) : 0;

  const paintings = new Map(scene.tiles.contents.map((tile) => [tile, drawingsPaintedOn(tile)]));
  const drawn = readDrawings(scene.drawings.contents, { size, squares });
  const tiles = scene.tiles
    .filter((tile) => !paintings.get(tile)?.length)
    .sort(lowestFirst)
    .map((tile) => {
      const [width, height] = [numberAt(tile, "width") / size, numberAt(tile, "height") / size];
      const before = (axis: string) => tileAnchor(Number(storedAt(tile, `texture.anchor${axis}`) ?? 0.5));
      const [{ x, y }, piece] = [cornerOf(tile), pieceOf(tile)];
      const layer = piece.layer === "object" ? "object" : "background";
      return { ...piece, id: tile.uuid, layer, x: x - width * before("X"), y: y - height * before("Y"), width, height };
    });
  const { objectives, sides } = readObjectives(scene);
  const tokens = scene.tokens.contents.toSorted(bySort).map((token) => {
    const [piece, actor] = [pieceOf(token), actorIdOf(token)];
    const [usualSide = "hostile"] =
      [...DISPOSITIONS].find(([, value]) => value === numberAt(token, "disposition")) ?? [];
    return {
      ...piece,
      ...cornerOf(token),
      ...ownersOf(token),
      ...sightOf(token, unlimited),
      id: token.uuid,
      name: token.name,
      actor,
      side: sides.get(token.uuid) ?? (actor && (!piece.side || DISPOSITIONS.has(piece.side)) ? usualSide : piece.side),
      width: numberAt(token, "width"),
      height: numberAt(token, "height"),
      altitude: placementOf(scene, token).altitude,
      upright: storedAt(token, "lockRotation"),
      light: glowAt(token, "light"),
    };
  });
  const walls = scene.walls.map((wall) => {
    const [x = 0, y = 0, endX = 0, endY = 0] = wall._source.c;
    const [state] = Object.entries(DOOR_STATES).findLast(([, value]) => value === numberAt(wall, "ds")) ?? [];
    return {
      from: squares(x, y),
      to: squares(endX, endY),
      stopsMoves: numberAt(wall, "move") > 0,
      stopsSight: numberAt(wall, "sight") > 0,
      door: numberAt(wall, "door") === DOOR_TYPES.none ? "none" : state,
      secret: numberAt(wall, "door") === DOOR_TYPES.secret,
    };
  });
  const lights = scene.lights.contents.flatMap((light) => {
    const glow = storedAt(light, "config.negative") ? null : glowAt(light, "config");
    return glow ? { ...cornerOf(light), ...glow, hidden: storedAt(light, "hidden") } : [];
  });
  const { gridSize, ...kept } = keptOn(scene, keptOfScene);
  const vision = storedAt(scene, "tokenVision");
  const background = backgroundOf(scene);
  const sceneImageTile = scene.tiles.find((tile) => keptOn(tile, keptOfTile).isMapImage)?.uuid;
  const mapImage = background.src ? undefined : tiles.find(({ id, hidden }) => id === sceneImageTile && !hidden);
  return {
    id: scene.uuid,
    name: scene.name,
    image: mapImage?.image ?? background.src ?? "",
    imageBounds: mapImage && { x: mapImage.x, y: mapImage.y, width: mapImage.width, height: mapImage.height },
    colour: colourOf(background.color),
    width: sceneWidth / size,
    height: sceneHeight / size,
    grid: { type: GRID_NAMES[type], size: gridSizeFor(gridSize) === size ? gridSize : size, distance, units },
    ...kept,
    foreign: foreignOf(scene),
    ground: groundOf(scene),
    ...battlefieldOf(scene),
    ...(objectives && { objectives }),
    vision,
    night,
    fog: vision === kept.vision ? kept.fog : null,
    tokens: [...tiles.filter((tile) => tile !== mapImage), ...tokens],
    walls,
    lights,
    ...drawn,
    drawings: [...[...paintings.values()].flat(), ...drawn.drawings],
    flags: flagsOf(scene, NOT_AS_FLAGS),
  };
}
