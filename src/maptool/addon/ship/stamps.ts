// Terrain, mines and zones are stamps on the map. A macro can give a new token only a square size, so each is tiled.
import { joined, say, type Text } from "../../../presentation/core/text.ts";
import { bandText } from "../../../presentation/terrain/patches.ts";
import { boundsOf, without } from "../../../rules/battlefields/boxes.ts";
import { likenessOf } from "../../../rules/battlefields/painting.ts";
import { isSame } from "../../../rules/core/changes.ts";
import type { Box, Point } from "../../../rules/core/geometry.ts";
import { lookOf, type Area } from "../../../rules/ship/battlefield.ts";
import { areasOfStamp, MARK_PROPERTY, TERRAIN_PROPERTY, terrainText } from "../../exchange/battlefield.ts";
import { guideName, mineMarkOf, type Guide, type MapBattlefield } from "../../exchange/battlefield.ts";
import { call, callForJson, mapTokens, namesSchema, type HostToken } from "../host.ts";
import { warn } from "../html.ts";
import type { CurrentMap } from "../map.ts";
import { stampAddress, type StampImage } from "../names.ts";
import { sayInKit, written } from "../text.ts";

/** A patch of terrain. It has no areas if its property cannot be read. */
export interface Stamp {
  readonly token: HostToken;
  readonly areas: readonly Area[] | undefined;
}

/** Each is a call into MapTool at every later command. */
export const MOST_NEW_STAMPS = 200;

/** MapTool's sizes on a square grid, by the squares of their side, from the largest. */
const SIZES = [
  [6, "Colossal"],
  [4, "Gargantuan"],
  [3, "Huge"],
  [2, "Large"],
  [1, "Medium"],
] as const;

export function sceneryOf({ tokens }: CurrentMap): HostToken[] {
  return mapTokens().filter((host) => !tokens.some(({ id }) => id === host.getId()));
}

export function readStamps(map: CurrentMap, origin: Point): Stamp[] {
  return sceneryOf(map).flatMap((token) => {
    const [id, text] = [token.getId(), token.getRawProperty(TERRAIN_PROPERTY)];
    if (!text) return [];
    const size = { width: Number(call("getTokenWidth", id)), height: Number(call("getTokenHeight", id)) };
    return { token, areas: areasOfStamp(text, { x: token.getX(), y: token.getY(), ...size }, origin, map.grid.size) };
  });
}

/** Squares that fill a box, the largest first. It gives up once there are too many. */
function tilesOf(box: Box): Box[] {
  const [tiles, left]: [Box[], Box[]] = [[], [box]];
  for (let next = left.pop(); next && tiles.length <= MOST_NEW_STAMPS; next = left.pop()) {
    const { x, y, width, height } = next;
    const side = SIZES.find(([squares]) => squares <= Math.min(width, height))?.[0];
    if (!side) continue;
    tiles.push({ x, y, width: side, height: side });
    left.push({ x, y: y + side, width, height: height - side }, { x: x + side, y, width: width - side, height: side });
  }
  return tiles;
}

interface NewToken {
  readonly name: Text;
  readonly image: StampImage;
  readonly layer: "BACKGROUND" | "OBJECT" | "GM";
  /** In the squares that count from `origin`. */
  readonly tile: Box;
}

/** MapTool runs these values as macro text, so only our own words may be among them. */
export function createStamp({ grid }: CurrentMap, origin: Point, { name, image, layer, tile }: NewToken): HostToken {
  const values = {
    name: written(name),
    tokenImage: stampAddress(image),
    layer,
    forceShape: 0,
    size: SIZES.find(([squares]) => squares === tile.width)?.[1],
    x: Math.round((origin.x - grid["x offset"]) / grid.size) + tile.x,
    y: Math.round((origin.y - grid["y offset"]) / grid.size) + tile.y,
  };
  const id = call("createToken", JSON.stringify(values));
  const token = mapTokens().find((each) => each.getId() === id);
  if (!token) throw new Error("MapTool did not create a token");
  return token;
}

const alike = (terrain: readonly Area[], area: Area) => terrain.filter((each) => likenessOf(each) === likenessOf(area));

/** Makes the stamps show this terrain, and leaves alone those that still do. False if it would take too many. */
export function stampTerrain(map: CurrentMap, origin: Point, terrain: readonly Area[]): boolean {
  const stamps = readStamps(map, origin);
  const isKept = ({ areas = [] }: Stamp) => areas.every((area) => without([area], alike(terrain, area)).length === 0);
  const shown = stamps.filter(isKept).flatMap(({ areas = [] }) => areas);
  const added = terrain.flatMap((area) =>
    without([area], alike(shown, area))
      .flatMap(tilesOf)
      .map((tile) => ({ ...area, ...tile })),
  );
  if (added.length > MOST_NEW_STAMPS) return false;
  for (const stamp of stamps) if (!isKept(stamp)) call("removeToken", stamp.token.getId());
  for (const area of added) {
    const name = `${written(say(`battlefield.look.${lookOf(area)}`))} ${bandText(area)}`;
    const token = createStamp(map, origin, { name, image: area.kind, layer: "BACKGROUND", tile: area });
    token.setProperty(TERRAIN_PROPERTY, terrainText([area]));
  }
  return true;
}

/** What shows a mine or a zone, by the text of its property. These stamps are never read. */
type Marks = ReadonlyMap<string, NewToken>;

function stampMarks(map: CurrentMap, origin: Point, image: StampImage, wanted: Marks): void {
  const shown = new Set<string>();
  for (const token of sceneryOf(map)) {
    const key = token.getRawProperty(MARK_PROPERTY);
    if (key && wanted.has(key)) shown.add(key);
    else if (key?.startsWith(image)) call("removeToken", token.getId());
  }
  for (const [key, mark] of wanted) {
    for (const tile of shown.has(key) ? [] : tilesOf(mark.tile)) {
      createStamp(map, origin, { ...mark, tile }).setProperty(MARK_PROPERTY, key);
    }
  }
}

export function stampMines(map: CurrentMap, { origin, mines = [] }: MapBattlefield): void {
  const marks = mines.map(({ x, y, altitude }): [string, NewToken] => {
    const name = joined([say("battlefield.look.mine"), bandText({ bottom: altitude, top: altitude })]);
    return [
      mineMarkOf({ x, y, altitude }),
      { name, image: "mine", layer: "OBJECT", tile: { x, y, width: 1, height: 1 } },
    ];
  });
  stampMarks(map, origin, "mine", new Map(marks));
}

/** Where reinforcements enter is the GM's secret. */
function zoneMarksOf({ objectives }: MapBattlefield): Marks {
  const { sides = [], reinforcements = [] } = objectives ?? {};
  function markOf(zone: Box, layer: NewToken["layer"], name: Text): [string, NewToken] {
    const tile = boundsOf([zone]);
    return [`zone ${layer} ${tile.x} ${tile.y} ${tile.width} ${tile.height}`, { name, image: "zone", layer, tile }];
  }
  return new Map([
    ...sides.flatMap(({ objective }) =>
      objective && "zone" in objective ? [markOf(objective.zone, "BACKGROUND", sayInKit("zone"))] : [],
    ),
    ...reinforcements.map(({ zone, round }) => markOf(zone, "GM", say("objectives.wave", { round }))),
  ]);
}

/** A converted map has its zones drawn. A script cannot move a drawing, so stamps take over once a zone changes. */
export function stampZones(map: CurrentMap, before: MapBattlefield, after: MapBattlefield): void {
  const wanted = zoneMarksOf(after);
  if (isSame([...wanted.keys()], [...zoneMarksOf(before).keys()])) return;
  const drawn = (kind: Guide) => callForJson(namesSchema, "findDrawings", map.id, guideName(kind), "json");
  const [goals, entries] = [drawn("zone"), drawn("entry")];
  for (const id of [...goals, ...entries]) call("removeDrawing", map.id, id);
  if (goals.length > 0) warn(sayInKit("staleLabel"));
  stampMarks(map, after.origin, "zone", wanted);
}
