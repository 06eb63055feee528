// A scenario's scenes as MapTool's maps, and back.
import * as z from "zod";
import { upgradedScenario } from "../../rules/campaign/scenario-upgrade.ts";
import { scenarioSchema, sceneSchema, type ScenarioActor, type ScenarioScene } from "../../rules/campaign/scenario.ts";
import { isRecord, isSame } from "../../rules/core/changes.ts";
import { REGULAR_HEX_RATIO } from "../format/geometry.ts";
import { createId, createMap, createToken, getProperty, tokenBounds } from "../format/index.ts";
import type { GameMap, Rectangle, Token } from "../format/index.ts";
import { boundsInPixels, boundsInSquares, cornerOf, cornersOf, extentOf } from "./frame.ts";
import { frameOf, pixelAt, squaresAt, type Frame } from "./frame.ts";
import { PLACEHOLDER, sizeOf } from "./images.ts";
import type { Lose } from "./losses.ts";
import { remainderOf, remainderSchema, restored, withFlagsUpgraded } from "./remainder.ts";
import { holdsNewer, inertJson, parseRecord } from "./stored-json.ts";
import { imageIdOf, mapToolId, readToken, writeToken, type Piece, type Source, type Target } from "./tokens.ts";
import { glowOf, lit, mapWallsOf, wallsOf } from "./walls-and-lights.ts";

/** A map has no properties, so one hidden token keeps what MapTool has no place for. */
export const KEEPER_PROPERTY = "DeimosScene";

/** What belongs to no one scene. `actors` are those with no token. */
const outlineSchema = scenarioSchema.pick({ name: true, notes: true, rules: true, items: true, actors: true }).extend({
  actorOrder: z.array(z.string()),
  images: z.array(z.object({ id: z.string(), name: z.string(), asset: z.string() })),
});
export type Outline = z.output<typeof outlineSchema>;

const keptSchema = z.object({
  extent: sceneSchema.pick({ origin: true, width: true, height: true, ground: true }),
  remainder: remainderSchema,
  outline: outlineSchema.optional(),
});
type Kept = z.output<typeof keptSchema>;

const isKeeper = (token: Token): boolean => getProperty(token, KEEPER_PROPERTY) !== undefined;

/** Undefined if the map has no keeper, or its data is damaged or from a later version. */
export function keptOn({ tokens }: GameMap): Kept | undefined {
  const keeper = tokens.find(isKeeper);
  const json = keeper && parseRecord(getProperty(keeper, KEEPER_PROPERTY));
  if (!json || holdsNewer(json)) return undefined;
  // An outline has no format of its own, but each stored part of it does.
  const outline = isRecord(json.outline) ? upgradedScenario(json.outline, 1) : json.outline;
  return keptSchema.safeParse({ ...json, outline }).data;
}

function withKeeper(map: GameMap, kept: { readonly extent: Kept["extent"]; readonly [key: string]: unknown }) {
  const { x, y } = kept.extent.origin;
  const keeper = createToken({
    id: createId(`keeper ${map.id}`),
    name: "Déimos",
    gmNotes: "Keep this token: it holds the scene's size and whatever else MapTool has no place for.",
    image: PLACEHOLDER.id,
    x: x - map.grid.size,
    y: y - map.grid.size,
    z: map.tokens.length,
    layer: "GM",
    visible: false,
    properties: new Map([[KEEPER_PROPERTY, inertJson(kept)]]),
  });
  return { ...map, tokens: [...map.tokens.filter((token) => !isKeeper(token)), keeper] };
}

/** Marks a token that is only there to carry one of a scene's lights. */
export const LAMP_PROPERTY = "DeimosLamp";

const isLamp = (token: Token) => getProperty(token, LAMP_PROPERTY) !== undefined;

function reportLosses(map: GameMap, lose: Lose): void {
  if (map.drawingCount + map.labels.length > 0) lose("drawings", map.name);
  if ("image" in map.background) lose("texture", map.name);
  if (map.hasFog) lose("fog", map.name);
  if (map.initiative.entries.length > 0) lose("initiative", map.name);
  if (map.playerAlias || !map.visible) lose("extras", map.name);
  if (map.grid.type === "isometric") lose("isometric", map.name);
  if (map.grid.type.startsWith("hex") && Math.abs(map.grid.hexRatio - REGULAR_HEX_RATIO) > 0.001)
    lose("hexes", map.name);
}

function imageBoundsOf(map: GameMap, source: Source): Rectangle | undefined {
  const asset = map.image === null ? undefined : source.assets.get(map.image);
  const size = asset && sizeOf(asset);
  return size && { ...map.imagePosition, width: size.width * map.imageScaleX, height: size.height * map.imageScaleY };
}

function lampsOf(map: GameMap, frame: Frame, { lightSources, lose }: Source): ScenarioScene["lights"] {
  return map.tokens.filter(isLamp).flatMap((lamp) => {
    const { x, y, width, height } = tokenBounds(lamp, map.grid);
    const glow = glowOf(lamp, lightSources, lose);
    return glow ? { ...squaresAt(frame, { x: x + width / 2, y: y + height / 2 }), ...glow } : [];
  });
}

/** The scene has no tokens yet: they are among `pieces`, from the lowest to the highest. */
export function readMap(map: GameMap, source: Source): { scene: ScenarioScene; pieces: Piece[] } {
  const { grid } = map;
  reportLosses(map, source.lose);
  const kept = keptOn(map);
  if (!kept && map.tokens.some(isKeeper)) source.lose("damaged", map.name);
  const tokens = map.tokens.filter((token) => !isKeeper(token) && !isLamp(token)).sort((a, b) => a.z - b.z);
  const walls = wallsOf(map, source.lose);
  const picture = imageBoundsOf(map, source);
  const contents = [
    ...tokens.flatMap((token) => cornersOf(tokenBounds(token, grid))),
    ...walls.flatMap(({ from, to }) => [from, to]),
  ];
  const extent = kept?.extent ?? { ...extentOf(grid, picture, contents), ground: null };
  // The grid may have been shifted in MapTool since the extent was kept.
  const frame = { grid, origin: grid.type === "square" ? cornerOf(grid, extent.origin, Math.round) : extent.origin };
  const bounds = picture && boundsInSquares(frame, picture);
  const slack = bounds ? [bounds.x, bounds.y, bounds.width - extent.width, bounds.height - extent.height] : [];
  const read: ScenarioScene = {
    id: map.id,
    name: map.name,
    image: imageIdOf(map.image, map.name, source),
    ...extent,
    origin: frame.origin,
    grid: {
      type: grid.type === "isometric" ? "gridless" : grid.type,
      size: grid.size,
      distance: map.unitsPerCell > 0 ? map.unitsPerCell : 1,
      units: "",
    },
    imageBounds: bounds && slack.some((squares) => Math.abs(squares) * grid.size >= 1) ? bounds : null,
    colour: "colour" in map.background ? map.background.colour.slice(0, 7) : "#000000",
    vision: map.vision !== "OFF",
    tokens: [],
    walls: walls.map((wall) => ({ ...wall, from: squaresAt(frame, wall.from), to: squaresAt(frame, wall.to) })),
    lights: lampsOf(map, frame, source),
    flags: {},
  };
  return {
    scene: withFlagsUpgraded("scene", restored(read, kept?.remainder ?? {}, sceneSchema)),
    pieces: tokens.map((token) => readToken(token, frame, source)),
  };
}

const LAMP_PIXELS = 16;

/** Only tokens give light in MapTool. */
function lampTokensOf({ id, lights }: ScenarioScene, frame: Frame): Token[] {
  return lights.map((light, index) => {
    const { x, y } = pixelAt(frame, light);
    const lamp = createToken({
      id: createId(`lamp ${index} ${id}`),
      name: `Light ${index + 1}`,
      image: PLACEHOLDER.id,
      ...{ x: x - LAMP_PIXELS / 2, y: y - LAMP_PIXELS / 2, width: LAMP_PIXELS, height: LAMP_PIXELS },
      ...{ snapToGrid: false, snapToScale: false, opacity: 0.25 },
      layer: "OBJECT",
      properties: new Map([[LAMP_PROPERTY, "1"]]),
    });
    return lit(lamp, light);
  });
}

function pictureOf(scene: ScenarioScene, frame: Frame, { art, lose }: Target): Partial<GameMap> {
  const asset = art.get(scene.image);
  const size = asset && sizeOf(asset);
  if (scene.image && !size) lose("image", scene.name);
  if (!asset || !size) return {};
  const { x, y, width, height } = boundsInPixels(frame, scene.imageBounds ?? { ...scene, x: 0, y: 0 });
  // MapTool keeps the scales in single precision.
  const [imageScaleX, imageScaleY] = [Math.fround(width / size.width), Math.fround(height / size.height)];
  return { image: asset.id, imagePosition: { x, y }, imageScaleX, imageScaleY };
}

/** A map gets a keeper only if it has an `outline` to keep, or would not read back as the same scene without one. */
export function writeMap(
  scene: ScenarioScene,
  actors: ReadonlyMap<string, ScenarioActor>,
  target: Target,
  outline?: object,
): GameMap {
  const frame = frameOf(scene);
  const tokens = scene.tokens.map((token) =>
    writeToken({ token, actor: actors.get(token.actor) }, scene.id, frame, target),
  );
  if (scene.walls.some(({ door }) => door !== "none")) target.lose("doors", scene.name);
  const map = createMap({
    id: mapToolId(scene.id, ""),
    name: scene.name || scene.id,
    grid: frame.grid,
    gridColour: "#808080",
    unitsPerCell: scene.grid.distance,
    background: { colour: scene.colour },
    vision: scene.vision ? "DAY" : "OFF",
    ...pictureOf(scene, frame, target),
    walls: mapWallsOf(scene.walls, frame),
    tokens: [...tokens, ...lampTokensOf(scene, frame)].map((token, z) => ({ ...token, z })),
  });
  const wanted = { ...scene, tokens: [] };
  if (!outline && isSame(readMap(map, target.source).scene, wanted)) return map;
  const extent = { origin: scene.origin, width: scene.width, height: scene.height, ground: scene.ground };
  const read = readMap(withKeeper(map, { extent, remainder: {} }), target.source).scene;
  return withKeeper(map, { extent, remainder: remainderOf<ScenarioScene>(wanted, read), outline });
}
