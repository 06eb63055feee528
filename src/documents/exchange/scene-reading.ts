import * as z from "zod";
import { DOOR_STATES } from "../../rules/boarding/scene.ts";
import { FACING_AT_REST, sceneSchema, tokenSchema } from "../../rules/campaign/scenario.ts";
import { isRecord } from "../../rules/core/changes.ts";
import { exportedSideNames } from "../../rules/campaign/sides.ts";
import { sideOfShip } from "../autopilot/standing-orders.ts";
import { DISPOSITIONS, GRID_NAMES } from "../foundry/numbers.ts";
import { backgroundOf, tileAnchor } from "../foundry/versions.ts";
import { Refused } from "../refusals.ts";
import { battlefieldOf } from "../ship/battlefield.ts";
import { DEGREES_PER_FACING, groundOf, placementOf } from "../ship/grid.ts";
import { objectivesOf, storedObjectivesOf } from "../ship/objectives.ts";
import { shipRefOfToken } from "../ship/ship-refs.ts";
import { storedAt, type Sourced } from "../stored.ts";
import { KEPT } from "./scene-data.ts";

// A Foundry scene as a scenario holds it, before that is checked. Images are still paths.

const keptSchema = tokenSchema
  .pick({ name: true, side: true, notes: true, gmNotes: true, foreign: true, layer: true })
  .extend({ faceless: z.boolean().default(false) });

/** The flags that a scenario has fields for, and the score, which is one fight's. */
const NOT_AS_FLAGS = [KEPT, "ground", "terrain", "mines", "modifiers", "objectives", "score"];

const numberAt = (document: Sourced, path: string) => Number(storedAt(document, path) ?? 0);
const colourOf = (value: unknown) => (typeof value === "string" && value ? value.toLowerCase() : undefined);

function flagsOf(document: Sourced): Record<string, unknown> {
  const flags = storedAt(document, "flags.deimos");
  return isRecord(flags) ? flags : {};
}

function glowAt(document: Sourced, path: string) {
  const [bright, dim] = [numberAt(document, `${path}.bright`), numberAt(document, `${path}.dim`)];
  return bright + dim > 0 ? { bright, dim, colour: colourOf(storedAt(document, `${path}.color`)) } : null;
}

/** What tokens and tiles have in common. */
function pieceOf(document: Sourced) {
  const { [KEPT]: kept, ...flags } = flagsOf(document);
  const { faceless, ...rest } = keptSchema.safeParse(kept).data ?? keptSchema.parse({});
  const turn = numberAt(document, "rotation") / DEGREES_PER_FACING;
  return {
    ...rest,
    image: storedAt(document, "texture.src") ?? "",
    facing: faceless && turn === 0 ? null : (((turn + FACING_AT_REST) % 8) + 8) % 8,
    hidden: storedAt(document, "hidden"),
    flags,
  };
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

  const tiles = scene.tiles.contents.toSorted(bySort).map((tile) => {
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
      // A secret door stays a secret.
      door: numberAt(wall, "door") === 1 ? state : "none",
    };
  });
  const lights = scene.lights.contents.flatMap((light) => {
    const glow = storedAt(light, "hidden") || storedAt(light, "config.negative") ? null : glowAt(light, "config");
    return glow ? { ...cornerOf(light), ...glow } : [];
  });
  const kept = flagsOf(scene)[KEPT];
  const flags = Object.fromEntries(Object.entries(flagsOf(scene)).filter(([key]) => !NOT_AS_FLAGS.includes(key)));
  const background = backgroundOf(scene);
  return {
    id: scene.uuid,
    name: scene.name,
    image: background.src ?? "",
    colour: colourOf(background.color),
    width: sceneWidth / size,
    height: sceneHeight / size,
    grid: { type: GRID_NAMES[type], size, distance, units },
    origin: sceneSchema.pick({ origin: true }).safeParse(kept).data?.origin,
    ground: groundOf(scene),
    ...battlefieldOf(scene),
    ...(objectives && { objectives }),
    vision: storedAt(scene, "tokenVision"),
    tokens: [...tiles, ...tokens],
    walls,
    lights,
    flags,
  };
}
