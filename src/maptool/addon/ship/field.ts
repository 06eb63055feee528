// A map's battlefield, which a hidden token keeps, and the score of its fight.
import { isSame } from "../../../rules/core/changes.ts";
import type { Point } from "../../../rules/core/geometry.ts";
import { scoreSchema, type Area, type FightScore } from "../../../rules/ship/battlefield.ts";
import { BATTLEFIELD_PROPERTY, battlefieldText, KEEPER_NAME, readBattlefield } from "../../exchange/battlefield.ts";
import { OPEN_SPACE_PROPERTY, type MapBattlefield } from "../../exchange/battlefield.ts";
import { inertJson, parseRecord } from "../../exchange/stored-json.ts";
import type { HostToken } from "../host.ts";
import { MARGIN, squareAt, type CurrentMap } from "../map.ts";
import { Refused } from "../text.ts";
import { createStamp, readStamps, sceneryOf, stampMines, stampZones } from "./stamps.ts";

const SCORE_PROPERTY = "DeimosScore";

export interface Field {
  readonly stored: MapBattlefield;
  readonly hasEdges: boolean;
  readonly terrain: readonly Area[];
  /** The names of the stamps whose terrain cannot be read. */
  readonly unreadable: readonly string[];
  /** Why the stored battlefield cannot be read. No ship takes an order until it is mended. */
  readonly fault: Refused | undefined;
}

const shipsOn = ({ tokens }: CurrentMap) => tokens.filter(({ type }) => type === "ship");
const textOn = (token: HostToken) =>
  token.getRawProperty(BATTLEFIELD_PROPERTY) || token.getRawProperty(OPEN_SPACE_PROPERTY);

function keeperOf(map: CurrentMap): HostToken | undefined {
  return sceneryOf(map).find((token) => token.getName() === KEEPER_NAME);
}

/** The pixel at which one of MapTool's squares starts. */
export function pixelOf({ grid }: CurrentMap, { x, y }: Point): Point {
  return { x: grid["x offset"] + x * grid.size, y: grid["y offset"] + y * grid.size };
}

function openSpace(map: CurrentMap): MapBattlefield {
  return { origin: pixelOf(map, { x: -MARGIN, y: -MARGIN }), width: 2 * MARGIN, height: 2 * MARGIN, ground: null };
}

export function readField(map: CurrentMap): Field {
  const keeper = keeperOf(map);
  const text = keeper && textOn(keeper);
  const read = text ? readBattlefield(text, shipsOn(map)) : openSpace(map);
  const stored = read ?? openSpace(map);
  const stamps = readStamps(map, stored.origin);
  const params = { name: KEEPER_NAME, field: BATTLEFIELD_PROPERTY };
  return {
    stored,
    hasEdges: !!keeper?.getRawProperty(BATTLEFIELD_PROPERTY),
    terrain: stamps.flatMap(({ areas = [] }) => areas),
    unreadable: stamps.flatMap(({ token, areas }) => (areas ? [] : token.getName())),
    fault: read ? undefined : new Refused({ code: "invalidData", params }),
  };
}

/** The battlefield's first square, as `squareAt` numbers it. The grid may have been shifted since. */
export function firstSquareOf(map: CurrentMap, { stored: { origin } }: Field): Point {
  return squareAt(map, { x: origin.x + map.grid.size / 2, y: origin.y + map.grid.size / 2 });
}

/** Gives the field as it now is. The map gets a keeper if it has none. */
export function saveField(map: CurrentMap, field: Field, stored: MapBattlefield, hasEdges = field.hasEdges): Field {
  if (field.fault) throw field.fault;
  if (isSame(stored, field.stored)) return field;
  const tile = { x: -1, y: -1, width: 1, height: 1 };
  const corner = hasEdges ? stored.origin : pixelOf(map, { x: 0, y: 0 });
  const keeper = keeperOf(map) ?? createStamp(map, corner, { name: KEEPER_NAME, image: "zone", layer: "GM", tile });
  keeper.setProperty(hasEdges ? BATTLEFIELD_PROPERTY : OPEN_SPACE_PROPERTY, battlefieldText(stored, shipsOn(map)));
  stampMines(map, stored);
  stampZones(map, field.stored, stored);
  return { ...field, stored, hasEdges };
}

/** A damaged score is one that has not been opened. */
export function readScore(map: CurrentMap): FightScore {
  const json = parseRecord(keeperOf(map)?.getRawProperty(SCORE_PROPERTY));
  return scoreSchema.safeParse(json).data ?? scoreSchema.parse({});
}

export function saveScore(map: CurrentMap, score: FightScore = scoreSchema.parse({})): void {
  if (!isSame(score, readScore(map))) keeperOf(map)?.setProperty(SCORE_PROPERTY, inertJson(score));
}
