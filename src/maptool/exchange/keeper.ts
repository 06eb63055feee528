// A map has no properties, so one hidden token keeps what MapTool has no place for.
import * as z from "zod";
import type { TableRules } from "../../rules/campaign/house-rules.ts";
import { upgradedScenario } from "../../rules/campaign/scenario-upgrade.ts";
import { scenarioSchema, sceneSchema } from "../../rules/campaign/scenario.ts";
import { isRecord, isSame } from "../../rules/core/changes.ts";
import { createId, createToken, getProperty, type GameMap, type Token } from "../format/index.ts";
import { BATTLEFIELD_PROPERTY, KEEPER_NAME, OPEN_SPACE_PROPERTY } from "./battlefield.ts";
import { readBattlefield, type MapBattlefield } from "./battlefield.ts";
import { PLACEHOLDER } from "./images.ts";
import { remainderSchema } from "./remainder.ts";
import { holdsNewer, inertJson, parseRecord } from "./stored-json.ts";

const KEEPER_PROPERTY = "DeimosScene";
export const KEEPER_NOTES = "Keep this token: it holds the scene's size and whatever else MapTool has no place for.";

/** What belongs to no one scene. `actors` are those with no token, and `tableRemainder` is what MapTool's tables lack. */
const outlineSchema = scenarioSchema.pick({ name: true, notes: true, rules: true, items: true, actors: true }).extend({
  actorOrder: z.array(z.string()),
  images: z.array(z.object({ id: z.string(), name: z.string(), asset: z.string() })),
  tableRemainder: remainderSchema.optional(),
});
export type Outline = z.output<typeof outlineSchema>;

const keptSchema = z.object({
  extent: sceneSchema.pick({ origin: true, width: true, height: true, ground: true }),
  remainder: remainderSchema,
  outline: outlineSchema.optional(),
});
type Kept = z.output<typeof keptSchema>;

export const KEEPER_PROPERTIES = [KEEPER_PROPERTY, BATTLEFIELD_PROPERTY, OPEN_SPACE_PROPERTY];

export const isKeeper = (token: Token): boolean =>
  KEEPER_PROPERTIES.some((name) => getProperty(token, name) !== undefined);

const textOn = ({ tokens }: GameMap, property: string) =>
  tokens.map((token) => getProperty(token, property)).find((text) => text !== undefined);

/** Undefined if the map has no keeper, or its data is damaged or from a later version. */
export function keptOn(map: GameMap): Kept | undefined {
  const json = parseRecord(textOn(map, KEEPER_PROPERTY));
  if (!json || holdsNewer(json)) return undefined;
  // An outline has no format of its own, but each stored part of it does.
  const outline = isRecord(json.outline) ? upgradedScenario(json.outline, 1) : json.outline;
  return keptSchema.safeParse({ ...json, outline }).data;
}

const battlefieldTextOn = (map: GameMap) => textOn(map, BATTLEFIELD_PROPERTY) ?? textOn(map, OPEN_SPACE_PROPERTY);

/** Undefined in the same cases. */
export const battlefieldOn = (map: GameMap): MapBattlefield | undefined =>
  readBattlefield(battlefieldTextOn(map) ?? "", map.tokens);

export function isKeeperDamaged(map: GameMap): boolean {
  const [scene, field] = [textOn(map, KEEPER_PROPERTY), battlefieldTextOn(map)];
  return (scene !== undefined && !keptOn(map)) || (field !== undefined && !battlefieldOn(map));
}

/** Each battlefield has a copy of the house rules. The first that was changed in MapTool wins. */
export function rulesOn(maps: readonly GameMap[], exported: TableRules | undefined): TableRules | undefined {
  return maps.map((map) => battlefieldOn(map)?.rules).find((rules) => rules && !isSame(rules, exported)) ?? exported;
}

/** `battlefield` is the text of its property. */
export function withKeeper(
  map: GameMap,
  kept: { readonly extent: Kept["extent"]; readonly [key: string]: unknown },
  battlefield: string | undefined,
): GameMap {
  const { x, y } = kept.extent.origin;
  const keeper = createToken({
    id: createId(`keeper ${map.id}`),
    name: KEEPER_NAME,
    gmNotes: KEEPER_NOTES,
    image: PLACEHOLDER.id,
    x: x - map.grid.size,
    y: y - map.grid.size,
    z: map.tokens.length,
    layer: "GM",
    visible: false,
    properties: new Map([[KEEPER_PROPERTY, inertJson(kept)]]),
  });
  if (battlefield) keeper.properties.set(BATTLEFIELD_PROPERTY, battlefield);
  return { ...map, tokens: [...map.tokens, keeper] };
}
