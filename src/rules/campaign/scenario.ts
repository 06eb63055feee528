import * as z from "zod";
import { isRecord } from "../core/changes.ts";
import { FORMAT, idField, type Shape } from "../core/fields.ts";
import { isNewer } from "../core/upgrade.ts";
import { crewSchema, threatSchema } from "../crew/schema.ts";
import { battleSchema, massSchema } from "../mass/schema.ts";
import type { Ship } from "../ship/battle.ts";
import type { Placement } from "../ship/geometry.ts";
import { equipmentSchema, shipSchema, weaponSchema } from "../ship/schema.ts";
import { tableRulesSchema } from "./house-rules.ts";
import { squadActorSchema } from "./npc.ts";
import { flag, named, owned, text } from "./scenario-fields.ts";
import { sceneSchema, type ScenarioToken } from "./scenario-scene.ts";
import { tableSchema } from "./scenario-tables.ts";
import { upgradedScenario } from "./scenario-upgrade.ts";

export { GRID_TYPES, sceneSchema, tokenSchema } from "./scenario-scene.ts";
export type { ScenarioScene, ScenarioToken, ScenarioWall } from "./scenario-scene.ts";

/** A scenario file holds stored data, so the two have one version. */
export const SCENARIO_FORMAT = FORMAT;
export const ACTOR_TYPES = ["ship", "crew", "squad", "mass"] as const;

const itemSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("weapon"), ...named, system: weaponSchema.prefault({}) }),
  z.object({ type: z.literal("equipment"), ...named, system: equipmentSchema.prefault({}) }),
  z.object({ type: z.literal("threat"), ...named, system: threatSchema.prefault({}) }),
  z.object({ type: z.literal("battle"), ...named, system: battleSchema.prefault({}) }),
]);
const itemsField = z.array(itemSchema.meta({ id: "item" })).default([]);

const actor = {
  ...named,
  player: flag(false).describe("Run by the players"),
  ...owned,
  linked: flag(true).describe("Its tokens share one sheet; otherwise each is a copy"),
  items: itemsField,
};

export const actorSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("ship"), ...actor, system: shipSchema.prefault({}) }),
  z.object({ type: z.literal("crew"), ...actor, system: crewSchema.prefault({}) }),
  z.object({ type: z.literal("squad"), ...actor, system: squadActorSchema.prefault({}) }),
  z.object({ type: z.literal("mass"), ...actor, system: massSchema.prefault({}) }),
]);

const imageSchema = z.object({
  id: idField,
  name: text,
  extension: z.enum(["png", "jpg", "gif", "webp", "bmp"]),
  data: z.string().describe("The file, in base 64"),
});

export const scenarioSchema = z
  .object({
    $schema: z.string().optional(),
    format: z.literal(SCENARIO_FORMAT),
    name: text,
    notes: text,
    rules: tableRulesSchema.optional().describe("House rules, where they are not the usual ones"),
    actors: z.array(actorSchema).default([]),
    items: itemsField.describe("Threats, mass battles and loose gear"),
    scenes: z.array(sceneSchema).default([]),
    tables: z.array(tableSchema).default([]),
    images: z.array(imageSchema).default([]),
  })
  .meta({ title: "Déimos scenario" });

export type Scenario = Shape<typeof scenarioSchema>;
export type ScenarioActor = Shape<typeof actorSchema>;
export type ScenarioItem = Shape<typeof itemSchema>;
export type ScenarioImage = Shape<typeof imageSchema>;
export type ActorType = (typeof ACTOR_TYPES)[number];

type Path = readonly PropertyKey[];

/** Our own data is about a dozen deep. Far deeper, whatever walks it would run out of stack. */
const DEEPEST = 64;

const REASONS = {
  notScenario: "is missing, so this is not a Déimos scenario",
  newer: "is that of a newer version of Déimos",
  invalid: "is not valid",
  unknownField: "is not a field of a scenario",
  repeatedId: "is used twice",
  unknownActor: "names no actor of this scenario",
  aboveMaximum: "is above its maximum",
  tooDeep: `holds lists or objects nested more than ${DEEPEST} deep`,
} as const;

/** `field` is a path such as `actors[0].system.hull.max`. Hosts that translate use `code` and `issue`. */
export class ScenarioError extends Error {
  override readonly name = "ScenarioError";
  readonly field: string;

  constructor(
    readonly code: keyof typeof REASONS,
    path: Path,
    readonly issue?: z.core.$ZodIssue,
  ) {
    const field = path.map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`)).join("");
    super(`${field.slice(1)} ${REASONS[code]}${issue ? ` (${issue.message})` : ""}`);
    this.field = field.slice(1);
  }
}

/** The error gives only the start of the path, since the whole is as long as the fault. */
function checkDepth(value: unknown, path: PropertyKey[]): void {
  if (typeof value !== "object" || value === null) return;
  if (path.length > DEEPEST) {
    const start = path.slice(0, 6);
    throw new ScenarioError("tooDeep", start.slice(0, 1 + start.findLastIndex((key) => typeof key === "string")));
  }
  for (const [key, member] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    path.push(key);
    checkDepth(member, path);
    path.pop();
  }
}

/** Refuses what the schema lets by: a misspelt field, which it would drop, and a pool that overflows. */
function checkFields(given: unknown, read: unknown, path: Path): void {
  if (Array.isArray(given) && Array.isArray(read)) {
    given.forEach((item, index) => checkFields(item, read[index], [...path, index]));
  } else if (isRecord(given) && isRecord(read) && given !== read) {
    if (isNewer({ format: given.format })) throw new ScenarioError("newer", [...path, "format"]);
    for (const [key, value] of Object.entries(given)) {
      if (value !== undefined && !(key in read)) throw new ScenarioError("unknownField", [...path, key]);
      checkFields(value, read[key], [...path, key]);
    }
    if (typeof given.value === "number" && given.value > Number(read.max)) {
      throw new ScenarioError("aboveMaximum", [...path, "value"]);
    }
  }
}

function idsOf(list: readonly { readonly id: string }[], path: Path): Set<string> {
  const ids = new Set<string>();
  list.forEach(({ id }, index) => {
    if (ids.has(id)) throw new ScenarioError("repeatedId", [...path, index, "id"]);
    ids.add(id);
  });
  return ids;
}

function checkIds(scenario: Scenario): void {
  const actors = idsOf(scenario.actors, ["actors"]);
  for (const list of ["items", "scenes", "tables", "images"] as const) idsOf(scenario[list], [list]);
  scenario.actors.forEach(({ items }, index) => idsOf(items, ["actors", index, "items"]));
  scenario.scenes.forEach(({ tokens }, index) => {
    idsOf(tokens, ["scenes", index, "tokens"]);
    const orphan = tokens.findIndex(({ actor }) => actor !== "" && !actors.has(actor));
    if (orphan >= 0) throw new ScenarioError("unknownActor", ["scenes", index, "tokens", orphan, "actor"]);
  });
}

/** Checks parsed JSON, converts it from an older format and fills in its defaults. Throws a `ScenarioError`. */
export function parseScenario(given: unknown): Scenario {
  if (!isRecord(given) || given.format === undefined) throw new ScenarioError("notScenario", ["format"]);
  const format = Number.isInteger(given.format) ? Number(given.format) : 0;
  if (format > SCENARIO_FORMAT) throw new ScenarioError("newer", ["format"]);
  checkDepth(given, []);
  const json = format >= 1 ? upgradedScenario(given, format) : given;
  const result = scenarioSchema.safeParse(json);
  if (!result.success) {
    const [issue] = result.error.issues;
    throw new ScenarioError("invalid", issue?.path ?? [], issue);
  }
  checkFields(json, result.data, []);
  checkIds(result.data);
  return result.data;
}

/** A token with no facing points down the map, as its art does. */
export const FACING_AT_REST = 4;

/** Where the ship rules see a token: on whole squares, and facing one of the eight ways. */
export function placementOfToken({ x, y, width, height, facing, altitude }: ScenarioToken): Placement {
  const size = { width: Math.max(1, Math.round(width)), height: Math.max(1, Math.round(height)) };
  return {
    x: Math.round(x - (size.width - width) / 2) || 0,
    y: Math.round(y - (size.height - height) / 2) || 0,
    ...size,
    altitude,
    facing: Math.round(facing ?? FACING_AT_REST) % 8,
  };
}

/** A scenario's ship as the rules take it, with its standing crew at every station. */
export function shipOfActor(
  actor: ScenarioActor & { type: "ship" },
  id: string,
  placement: Placement,
  side = "",
): Ship {
  return {
    ...actor.system,
    id,
    player: actor.player,
    side,
    placement,
    initiative: null,
    weapons: actor.items.flatMap((item) =>
      item.type === "weapon" && !item.system.stowed ? { ...item.system, id: item.id } : [],
    ),
    equipment: actor.items.flatMap((item) =>
      item.type === "equipment" && !item.system.stowed ? { ...item.system, id: item.id } : [],
    ),
    officers: [],
  };
}
