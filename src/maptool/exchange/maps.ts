// A scenario's scenes as MapTool's maps, and back.
import type { TableRules } from "../../rules/campaign/house-rules.ts";
import { sceneSchema, type ScenarioActor, type ScenarioScene } from "../../rules/campaign/scenario.ts";
import { isSame } from "../../rules/core/changes.ts";
import { withShipIds } from "../../rules/ship/objective-ids.ts";
import { REGULAR_HEX_RATIO } from "../format/geometry.ts";
import { createMap, tokenBounds } from "../format/index.ts";
import type { Drawing, GameMap, Layer, Paint, Point, Rectangle, Token } from "../format/index.ts";
import { battlefieldText, type MapBattlefield } from "./battlefield.ts";
import { drawingsOn, inSquares, labelOf, mapDrawingsOf, mapLabelsOf, paintOf, textureOf } from "./drawings.ts";
import { startingArea } from "./fog.ts";
import { boundsInPixels, boundsInSquares, cornerOf, cornersOf, extentOf } from "./frame.ts";
import { frameOf, pixelAt, squaresAt, type Frame } from "./frame.ts";
import { battlefieldGuides, isGuide, wallGuides } from "./guides.ts";
import { sizeOf } from "./images.ts";
import { battlefieldOn, isKeeper, isKeeperDamaged, keptOn, withKeeper } from "./keeper.ts";
import { isLamp, lampsOf, lampTokensOf } from "./lamps.ts";
import type { Lose } from "./losses.ts";
import { remainderOf, renewed, restored, withFlagsUpgraded, type Remainder } from "./remainder.ts";
import { isMark, stampsOf, terrainOn } from "./terrain.ts";
import { imageIdOf, mapToolId, readToken, writeToken, type Piece, type Source, type Target } from "./tokens.ts";
import { mapWallsOf, wallsOf } from "./walls-and-lights.ts";

/** What an exported scene is given, unless it came from MapTool with its own. */
const USUAL_SETTINGS = sceneSchema.shape.foreign.unwrap().unwrap().parse({});

const colourOf = (paint: Paint) => ("colour" in paint ? paint.colour.slice(0, 7) : "#000000");

function settingsOf({ gridColour, fog, visionDistance, playerAlias, visible }: GameMap): ScenarioScene["foreign"] {
  const own = { gridColour: gridColour.slice(0, 7), fogColour: colourOf(fog), visionDistance, playerAlias, visible };
  return isSame(own, USUAL_SETTINGS) ? null : own;
}

function reportLosses(map: GameMap, lose: Lose): void {
  if (isKeeperDamaged(map)) lose("damaged", map.name);
  if (map.hasFog && "image" in map.fog) lose("texture", map.name);
  if (map.initiative.entries.length > 0) lose("initiative", map.name);
  if (map.grid.type === "isometric") lose("isometric", map.name);
  if (map.grid.type.startsWith("hex") && Math.abs(map.grid.hexRatio - REGULAR_HEX_RATIO) > 0.001)
    lose("hexes", map.name);
}

function imageBoundsOf(map: GameMap, source: Source): Rectangle | undefined {
  const asset = map.image === null ? undefined : source.assets.get(map.image);
  const size = asset && sizeOf(asset);
  return size && { ...map.imagePosition, width: size.width * map.imageScaleX, height: size.height * map.imageScaleY };
}

/** In squares. The add-on gives a map with no edges a far longer side than this. */
const LONGEST_EDGE = 1000;

/** What a scene takes of a battlefield, whose squares may count from another corner than the scene's. */
function battlefieldIn(field: MapBattlefield, frame: Frame, sceneIdOf: (id: string) => string): Partial<ScenarioScene> {
  const shift = squaresAt(frame, field.origin);
  const moved = <Place extends Point>(place: Place) => ({
    ...place,
    x: place.x + Math.round(shift.x),
    y: place.y + Math.round(shift.y),
  });
  const { ground, mines, modifiers } = field;
  const named = field.objectives && withShipIds(field.objectives, sceneIdOf);
  const objectives = named && {
    ...named,
    sides: named.sides.map(({ objective, ...side }) => ({
      ...side,
      objective: objective && "zone" in objective ? { ...objective, zone: moved(objective.zone) } : objective,
    })),
    reinforcements: named.reinforcements.map((wave) => ({ ...wave, zone: moved(wave.zone) })),
  };
  return {
    ground,
    ...(mines && { mines: mines.map(moved) }),
    ...(modifiers && { modifiers }),
    ...(objectives && { objectives }),
  };
}

/** Format 1 took its fingerprints of walls that had no `secret`, and of lights that had no `hidden`. */
function withRemainder(read: ScenarioScene, remainder: Remainder): ScenarioScene {
  const former = {
    walls: read.walls.map(({ secret: _, ...wall }) => wall),
    lights: read.lights.map(({ hidden, ...light }) => (hidden ? { ...light, hidden } : light)),
  };
  return withFlagsUpgraded("scene", restored(read, renewed(remainder, former, read), sceneSchema));
}

/** The scene has no tokens yet: they are among `pieces`, from the lowest to the highest. */
export function readMap(map: GameMap, source: Source): { scene: ScenarioScene; pieces: Piece[] } {
  const { grid } = map;
  reportLosses(map, source.lose);
  const [kept, field] = [keptOn(map), battlefieldOn(map)];
  const placed = map.tokens
    .filter((token) => !isKeeper(token) && !isLamp(token) && !isMark(token))
    .sort((a, b) => a.z - b.z);
  const walls = wallsOf(map, source.lose);
  const [drawings, labels] = [drawingsOn(map, source), map.labels.filter((label) => !isGuide(label))];
  const picture = imageBoundsOf(map, source);
  const contents = [
    ...placed.flatMap((token) => cornersOf(tokenBounds(token, grid))),
    ...walls.flatMap(({ from, to }) => [from, to]),
    ...drawings.flatMap(({ points, erases }) => (erases ? [] : points)),
    ...labels,
    ...(field?.mines?.map((mine) => pixelAt({ grid, origin: field.origin }, mine)) ?? []),
  ];
  const edged = field && Math.max(field.width, field.height) <= LONGEST_EDGE ? field : undefined;
  const { origin, width, height } = edged ?? kept?.extent ?? extentOf(grid, picture, contents);
  // The grid may have been shifted in MapTool since the extent was kept.
  const frame = { grid, origin: grid.type === "square" ? cornerOf(grid, origin, Math.round) : origin };
  const { terrain, stamps } = terrainOn(map, frame, source.lose);
  const tokens = placed.filter((token) => !stamps.has(token));
  const pieces = tokens.map((token) => readToken(token, frame, source));
  const sceneIdOf = (id: string) => pieces[tokens.findIndex((token) => token.id === id)]?.token.id ?? id;
  const bounds = picture && boundsInSquares(frame, picture);
  const slack = bounds ? [bounds.x, bounds.y, bounds.width - width, bounds.height - height] : [];
  const vision = map.vision !== "OFF";
  const read: ScenarioScene = {
    id: map.id,
    name: map.name,
    image: imageIdOf(map.image, map.name, source),
    ...{ origin: frame.origin, width, height, ground: kept?.extent.ground ?? null },
    grid: {
      type: grid.type === "isometric" ? "gridless" : grid.type,
      size: grid.size,
      distance: map.unitsPerCell > 0 ? map.unitsPerCell : 1,
      units: "",
    },
    imageBounds: bounds && slack.some((squares) => Math.abs(squares) * grid.size >= 1) ? bounds : null,
    colour: colourOf(map.background),
    texture: textureOf(map.background, map.name, source),
    ...(field && battlefieldIn(field, frame, sceneIdOf)),
    ...(terrain.length > 0 && { terrain }),
    vision,
    night: map.vision === "NIGHT",
    fog: map.hasFog === vision ? null : map.hasFog,
    tokens: [],
    walls: walls.map((wall) => ({ ...wall, from: squaresAt(frame, wall.from), to: squaresAt(frame, wall.to) })),
    lights: lampsOf(map, frame, source),
    drawings: drawings.map((drawing) => inSquares(drawing, frame)),
    labels: labels.map((label) => labelOf(label, frame)),
    foreign: settingsOf(map),
    flags: {},
  };
  return { scene: withRemainder(read, kept?.remainder ?? {}), pieces };
}

function pictureOf(scene: ScenarioScene, frame: Frame, { art, lose }: Target): Partial<GameMap> {
  const asset = art.get(scene.image);
  const size = asset && sizeOf(asset);
  if (scene.image && !size) lose("image", scene.name);
  if (!asset || !size) return {};
  const { x, y, width, height } = boundsInPixels(frame, scene.imageBounds ?? { ...scene, x: 0, y: 0 });
  // Squares are rounded, and MapTool keeps the scales in single precision.
  const scale = (drawn: number, own: number) => (Math.abs(drawn - own) < 0.5 ? 1 : Math.fround(drawn / own));
  const [imageScaleX, imageScaleY] = [scale(width, size.width), scale(height, size.height)];
  return { image: asset.id, imagePosition: { x, y }, imageScaleX, imageScaleY };
}

/** The text of the scene's battlefield, if it is a scene for ships. `tokens` are its own, as they were written. */
function battlefieldOf(scene: ScenarioScene, tokens: readonly Token[], hasShips: boolean, rules?: TableRules) {
  const { origin, width, height, ground, terrain, mines, modifiers } = scene;
  if (!hasShips && !terrain && !mines && !modifiers && !scene.objectives) return undefined;
  const mapIdOf = (id: string) => tokens[scene.tokens.findIndex((token) => token.id === id)]?.id ?? id;
  const objectives = scene.objectives && withShipIds(scene.objectives, mapIdOf);
  return battlefieldText({ origin, width, height, ground, mines, modifiers, objectives, rules }, tokens);
}

/** Whether nothing but its walls says what the scene looks like. A map from MapTool looks as its maker wished. */
function isBare({ image, texture, drawings, tokens, foreign }: ScenarioScene, { art }: Target): boolean {
  const hasLooks = art.has(image) || !!texture || drawings.length > 0 || !!foreign;
  return !hasLooks && tokens.every(({ layer }) => layer !== "background");
}

function byLayer(drawings: readonly (readonly [Layer, Drawing])[]): GameMap["drawings"] {
  const layers: GameMap["drawings"] = { BACKGROUND: [], OBJECT: [], GM: [], TOKEN: [] };
  for (const [layer, drawing] of drawings) layers[layer].push(drawing);
  return layers;
}

/** A map gets a keeper only if it has an `outline` or a battlefield to keep, or would not read back the same without. */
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
  const hasShips = scene.tokens.some(({ actor }) => actors.get(actor)?.type === "ship");
  const battlefield = battlefieldOf(scene, tokens, hasShips, target.rules);
  const guides = [
    ...(isBare(scene, target) ? [wallGuides(scene, frame)] : []),
    ...(battlefield ? [battlefieldGuides(scene, frame)] : []),
  ];
  for (const { door, secret } of scene.walls) {
    if (door !== "none") target.lose(secret ? "secretDoors" : "doors", scene.name);
  }
  const { fogColour, ...settings } = scene.foreign ?? USUAL_SETTINGS;
  const stamps = stampsOf(scene, frame, target.keep);
  const map = createMap({
    id: mapToolId(scene.id, ""),
    name: scene.name || scene.id,
    grid: frame.grid,
    unitsPerCell: scene.grid.distance,
    ...settings,
    background: paintOf(scene, scene, frame, target),
    ...pictureOf(scene, frame, target),
    vision: !scene.vision ? "OFF" : scene.night ? "NIGHT" : "DAY",
    hasFog: scene.fog ?? scene.vision,
    fog: { colour: fogColour },
    walls: mapWallsOf(scene.walls, frame),
    tokens: [...tokens, ...lampTokensOf(scene, frame), ...stamps].map((token, z) => ({ ...token, z })),
    drawings: byLayer([...mapDrawingsOf(scene, frame, target), ...guides.flatMap(({ drawings }) => drawings)]),
    labels: [...mapLabelsOf(scene, frame, target), ...guides.flatMap(({ labels }) => labels)],
  });
  const wanted = { ...scene, tokens: [] };
  const opened = { ...map, exposed: startingArea(map, frame, scene) };
  if (!outline && !battlefield && isSame(readMap(map, target.source).scene, wanted)) return opened;
  const extent = { origin: scene.origin, width: scene.width, height: scene.height, ground: scene.ground };
  const read = readMap(withKeeper(map, { extent, remainder: {} }, battlefield), target.source).scene;
  return withKeeper(opened, { extent, remainder: remainderOf<ScenarioScene>(wanted, read), outline }, battlefield);
}
