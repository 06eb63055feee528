import * as z from "zod";
import { distinct, parseDraft } from "../core/drafts.ts";
import { idField, type Frozen, type Shape } from "../core/fields.ts";
import { battlefieldSchema, objectivesSchema, scoreSchema, type FightScore, type Objectives } from "./battlefield.ts";
import type { Placement } from "./geometry.ts";
import { houseRulesSchema, type HouseRules } from "./house-rules.ts";
import { altitudeField, equipmentSchema, placementSchema, shipSchema, weaponSchema } from "./schema.ts";
import type { Turn } from "./schema.ts";
import { LOWEST_ALTITUDE, POOLS, STATIONS } from "./vocabulary.ts";

/** A character who runs a station in place of the standing crew. */
const officerSchema = z.object({ id: idField, station: z.enum(STATIONS), skill: z.number(), resources: z.number() });
export type Officer = Shape<typeof officerSchema>;

/** A ship's own data, with what a host reads from its token, its items and its crew. */
export const wholeShipSchema = shipSchema.extend({
  id: idField,
  /** A players' ship is never moved freely (S18), and ends as a hulk (S25). */
  player: z.boolean(),
  /** Ships of one side share objectives and scans. Blank for none. */
  side: z.string(),
  placement: placementSchema,
  initiative: z.number().nullable(),
  weapons: z.array(weaponSchema.extend({ id: idField })),
  equipment: z.array(equipmentSchema.extend({ id: idField })),
  officers: z.array(officerSchema),
});
export type Ship = Shape<typeof wholeShipSchema>;

const { x, y, facing, width, height } = placementSchema.shape;
const placementDraft = z.object({
  x: x.default(0),
  y: y.default(0),
  altitude: altitudeField.default(0),
  facing: facing.default(0),
  width: width.default(1),
  height: height.default(1),
});

const spaceSchema = battlefieldSchema.extend({
  width,
  height,
  /** The altitude of the ground in a planetary battle (S19), or null in open space. */
  ground: altitudeField.nullable().default(null),
  /** Ships that are only in the way, so that a host need not read them whole. One that is also in `ships` counts there. */
  obstacles: z.array(placementDraft.extend({ id: idField.optional(), altitude: z.int().default(0) })).default([]),
  /** The ids of the ships that the GM has hidden, or that are off the map. */
  hidden: z.array(idField).optional(),
});
export type Space = Shape<typeof spaceSchema>;

const fightSchema = z.object({
  id: idField,
  round: z.int().min(0),
  /** The ship whose turn it is. */
  acting: idField.nullable().default(null),
  /** Who takes turns, ships or not, where a host keeps the order. Otherwise the ships go by initiative. */
  order: z.array(idField).optional(),
  /** Those who are marked as defeated, and take no turns. */
  out: z.array(idField).optional(),
});
export type Fight = Shape<typeof fightSchema>;

export interface Battle {
  readonly ships: Readonly<Record<string, Ship>>;
  readonly space: Space;
  readonly fight: Fight | null;
  readonly rules: HouseRules;
  /** They are followed after every command, so a host gives them only with every ship of the fight. */
  readonly objectives?: Objectives | undefined;
  readonly score?: FightScore | undefined;
}

export function shipIn({ ships }: Battle, id: string): Ship | undefined {
  return Object.hasOwn(ships, id) ? ships[id] : undefined;
}

/** Only for a ship that a check has already found. */
export function requireShip(battle: Battle, id: string): Ship {
  const ship = shipIn(battle, id);
  if (!ship) throw new Error(`The ship "${id}" is not in the battle`);
  return ship;
}

export function isFighting(
  { fight }: Pick<Battle, "fight">,
  { id, turn }: { readonly id: string; readonly turn: Pick<Turn, "fight" | "holder"> },
): boolean {
  return turn.fight === fight?.id && (turn.holder === id || turn.holder === "");
}

/** Whether a turn has started and not yet ended. */
export function isOpen({ round, ended }: Pick<Turn, "round" | "ended">): boolean {
  return round > 0 && !ended;
}

export function lowestAltitude({ ground }: Pick<Space, "ground">): number {
  return ground ?? LOWEST_ALTITUDE;
}

export function isOnMap(space: Space, { x, y, width, height }: Placement): boolean {
  return x >= 0 && y >= 0 && x + width <= space.width && y + height <= space.height;
}

/** Where the other ships are. A wreck still takes up room. A hidden ship does not, or a bump would give it away (S17). */
export function obstaclesTo(battle: Battle, ship: Ship): Placement[] {
  const { obstacles, hidden } = battle.space;
  const inTheWay: Placement[] = obstacles.filter(
    ({ id }) => id === undefined || !(shipIn(battle, id) ?? hidden?.includes(id)),
  );
  for (const { id, placement } of Object.values(battle.ships)) {
    if (id !== ship.id && !hidden?.includes(id)) inTheWay.push(placement);
  }
  return inTheWay;
}

const shipDraft = shipSchema
  .extend({
    id: idField,
    player: z.boolean().default(false),
    side: z.string().default(""),
    placement: placementDraft.prefault({}),
    weapons: wholeShipSchema.shape.weapons.default([]),
    equipment: wholeShipSchema.shape.equipment.default([]),
  })
  .superRefine((ship, context) => {
    const report = (message: string, ...path: PropertyKey[]) => context.addIssue({ code: "custom", path, message });
    for (const pool of POOLS) if (ship[pool].value > ship[pool].max) report("More than its maximum", pool, "value");
    for (const list of ["compartments", "weapons", "equipment"] as const) {
      const ids = ship[list].map(({ id }) => id);
      const twice = ids.find((id, index) => ids.indexOf(id) < index);
      if (twice !== undefined) report(`The id "${twice}" is used twice`, list);
    }
  })
  .transform((ship): Ship => ({ ...ship, initiative: null, officers: [] }));

const battleDraft = z.object({
  ships: z.array(shipDraft),
  space: spaceSchema.loose(),
  fight: fightSchema.nullable().default(null),
  rules: houseRulesSchema.prefault({}),
  objectives: objectivesSchema.optional(),
  score: scoreSchema.optional(),
});

/** A ship's description, in which anything but the id can be left to its default. */
export type ShipDraft = Frozen<z.input<typeof shipDraft>>;

export interface BattleDraft {
  readonly ships: readonly ShipDraft[];
  readonly space: Frozen<z.input<typeof spaceSchema>>;
  readonly fight?: Fight | null;
  readonly rules?: z.input<typeof houseRulesSchema>;
  readonly objectives?: Frozen<z.input<typeof objectivesSchema>> | undefined;
  readonly score?: FightScore | undefined;
}

/** Fills in the defaults. Invalid data throws a `RangeError` that names the ship and the field. */
export function createBattle(draft: BattleDraft): Battle {
  const { ships, ...setting } = parseDraft(battleDraft, draft);
  return { ships: Object.fromEntries(distinct(ships).map((ship) => [ship.id, ship])), ...setting };
}

export function createShip(draft: ShipDraft): Ship {
  return parseDraft(shipDraft, draft);
}
