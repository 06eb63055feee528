import * as z from "zod";
import { formatField, idField, nameField, notesFields, referenceField, whole } from "../core/fields.ts";
import type { Pool, Shape } from "../core/fields.ts";
import { isRecord } from "../core/changes.ts";
import { goodsField } from "../core/goods.ts";
import { ARCS, CONDITIONS, EFFECTS, GRADES, HIGHEST_ALTITUDE, KINDS, LOWEST_ALTITUDE } from "./vocabulary.ts";
import { BONUSES, HINDRANCES, LOOKS, MODIFIED_ROLLS, POWER_USES, SERVICES, SPEEDS, STANDINGS } from "./vocabulary.ts";
import { STATIONS, TRAITS, type ModifiedRoll } from "./vocabulary.ts";

const MOST_COMPARTMENTS = 24;
export const HIGHEST_COUNT = 9999;
export const MOST_MODIFIERS = 20;
/** These keep the search for reachable squares instant. */
export const MOST_POINTS = { propulsion: 30, retro: 15 };

const count = whole(0, HIGHEST_COUNT, 0);
const skill = whole(0, 200, 30);

/** A pool given only its maximum is full, and one given only its value has room for it. */
function poolField(initial: number, { least = 0, most = 9999 } = {}) {
  const pool = z.object({ value: whole(0, most, initial), max: whole(least, most, initial) });
  const isAmount = (amount: unknown): amount is number => pool.shape.max.unwrap().safeParse(amount).success;
  const completed = (given: Partial<Pool>): unknown => {
    if (!isRecord(given)) return given;
    const { value, max } = given;
    if (value === undefined && isAmount(max)) return { value: max, max };
    return max === undefined && isAmount(value) ? { value, max: Math.max(value, initial) } : given;
  };
  return z.transform(completed).pipe(pool).prefault({});
}

function byStage(min: number, max: number, [slow, medium, fast]: readonly [number, number, number]) {
  const stage = (initial: number) => whole(min, max, initial);
  return z.object({ slow: stage(slow), medium: stage(medium), fast: stage(fast) }).prefault({});
}

const compartmentSchema = z.object({
  id: idField,
  name: nameField,
  /** Two compartments touch when either one lists the other. */
  neighbours: z.array(idField).default([]),
  sealed: z.boolean().default(false),
});

const effectSchema = z.object({
  id: whole(1, 999_999, 1),
  kind: z.enum(EFFECTS).default("fire"),
  compartment: referenceField,
  /** Lasting wear (S29), which no repair removes. */
  wear: z.boolean().default(false),
});

const seatSchema = z.object({
  character: idField,
  station: z.enum(STATIONS).default("helm"),
  /** The character's approach that gives the station its skill; blank for the usual one. */
  approach: referenceField,
});

/** T6. */
export const gmModifierSchema = z.object({
  name: nameField,
  value: whole(-200, 200, 10),
  on: z.enum(MODIFIED_ROLLS).default("all"),
  /** It is spent by the first roll that it changes. */
  once: z.boolean().default(false),
});

export function changesRoll({ on }: Pick<GmModifier, "on">, roll: ModifiedRoll): boolean {
  return on === roll || (on === "all" && roll !== "defence");
}

/** Who last scanned a ship for one side, and when (T11). */
const scanSchema = z.object({ side: idField, round: count, initiative: z.int() });

/** What the ship has used and gained in its latest turn. */
export const turnSchema = z.object({
  fight: referenceField,
  /** The ship that joined the fight. A pasted copy carries the turn along, but has not joined. */
  holder: referenceField,
  /** The fights that it was in before, the latest first. */
  formerFights: z.array(idField).default([]),
  round: count,
  ended: z.boolean().default(false),
  propulsion: count,
  retro: count,
  /** Propulsion asked for, whether or not it was flown (S5). */
  ordered: count,
  /** How far the GM has moved it between two of its turns, which counts as ordered in the next (S18). */
  orderedAhead: count,
  helm: count,
  engineering: count,
  command: count,
  /** Actions used by each gunner. */
  gunners: z.array(count).default([]),
  fired: z.array(idField).default([]),
  linedUp: z.array(z.object({ target: idField, bonus: count })).default([]),
  spinning: z.boolean().default(false),
  weaving: z.boolean().default(false),
  /** The kinds of any other manoeuvres flown whose effect lasts. */
  lasting: z.array(idField).default([]),
  repairs: count,
  /** Malfunctioning pieces that do not work this turn. */
  stalled: z.array(idField).default([]),
  /** Whether the autopilot has played this turn. */
  autopiloted: z.boolean().default(false),
  /** The stations that roll their next d100 twice. */
  encouraged: z.array(z.enum(STATIONS)).default([]),
  diverted: z.array(z.enum(POWER_USES)).default([]),
  /** The point defence weapons that have tried to stop a missile. */
  intercepted: z.array(idField).default([]),
  hindered: z.array(z.enum(HINDRANCES)).default([]),
  hinderedNext: z.array(z.enum(HINDRANCES)).default([]),
  // The rest lasts for the whole fight.
  /** The weapon whose next shot has more dice. */
  overcharged: referenceField,
  scans: z.array(scanSchema).default([]),
  standing: z.enum(STANDINGS).default("fighting"),
  /** The round of its latest turn when it began to withdraw. */
  withdrawingSince: count,
  /** The GM has put it back in the fight, so it no longer waits or gives up by itself. */
  recalled: z.boolean().default(false),
});

export const shipSchema = z.object({
  format: formatField,
  kind: z.enum(KINDS).default("spaceship"),
  /** Keeps to the ground (S19). */
  grounded: z.boolean().default(false),
  squadron: z.boolean().default(false),
  craft: poolField(6, { least: 1, most: 99 }),
  /** A squadron's damage carried over to the next hit (S32). */
  carried: whole(0, 14, 0),
  speed: z.enum(SPEEDS).default("medium"),
  propulsion: byStage(0, MOST_POINTS.propulsion, [3, 6, 9]),
  retro: byStage(0, MOST_POINTS.retro, [5, 4, 4]),
  defence: byStage(0, 999, [0, 60, 130]),
  /** With no Command skill, and nobody seated there, the ship has no such station (T11). */
  skills: z.object({ piloting: skill, gunnery: skill, engineering: skill, command: whole(0, 200, 0) }).prefault({}),
  shield: poolField(30),
  recharge: whole(0, 9999, 5),
  armour: poolField(40),
  hull: poolField(60, { least: 1 }),
  energy: poolField(3, { most: 99 }),
  crew: poolField(20, { most: 99_999 }),
  gunners: whole(1, 20, 1),
  /** Whether its engineer can divert power (T12). */
  divertsPower: z.boolean().default(false),
  compartments: z
    .array(compartmentSchema)
    .min(1)
    .max(MOST_COMPARTMENTS)
    .prefault([{ id: "main" }]),
  /** The compartment that holds each station. */
  stations: z
    .object({ helm: referenceField, gun: referenceField, engineering: referenceField, command: referenceField })
    .prefault({}),
  seats: z.array(seatSchema).default([]),
  effects: z.array(effectSchema).default([]),
  modifiers: z.array(gmModifierSchema).max(MOST_MODIFIERS).default([]),
  /** Armour repairs made in this fight (S31). */
  armourRepairs: count,
  /** What a dock repair is paid with, under that house rule. */
  supplies: count,
  goods: goodsField,
  turn: turnSchema.prefault({}),
  ...notesFields,
});

const piece = {
  format: formatField,
  /** A blank or unknown compartment means the ship's first. */
  compartment: referenceField,
  condition: z.enum(CONDITIONS).default("working"),
  /** The best condition that repairs can reach (S29). */
  wear: z.enum(CONDITIONS).default("working"),
  /** Spare gear in the hold. A host leaves it out of the ship that it hands to the rules. */
  stowed: z.boolean().default(false),
  ...notesFields,
};

export const weaponSchema = z.object({
  ...piece,
  mount: z.enum(ARCS).default("fore"),
  turret: z.boolean().default(false),
  /** A turret's swing from its mount, in 45° steps clockwise. Dead opposite is out of reach (S22). */
  traverse: whole(-3, 3, 0),
  damage: z.object({ dice: whole(1, 99, 3), sides: whole(2, 100, 10) }).prefault({}),
  range: whole(1, 99, 6),
  energy: whole(0, 99, 1),
  look: z.enum(LOOKS).default("auto"),
  trait: z.enum(TRAITS).default("none"),
  /** Only missiles and mines use it. */
  ammunition: poolField(4, { most: 99 }),
});

export const equipmentSchema = z.object({
  ...piece,
  grade: z.enum(GRADES).default("minor"),
  serves: z.enum(SERVICES).default("nothing"),
  bonus: z.object({ figure: z.enum(BONUSES).default("none"), amount: whole(0, 100, 0) }).prefault({}),
});

export const altitudeField = z.int().min(LOWEST_ALTITUDE).max(HIGHEST_ALTITUDE);

/** No document stores this: a host reads it from the ship's token. */
export const placementSchema = z.object({
  x: z.int(),
  y: z.int(),
  altitude: z.int(),
  facing: z.int().min(0).max(7),
  width: z.int().min(1),
  height: z.int().min(1),
});

export type ShipData = Shape<typeof shipSchema>;
export type Turn = Shape<typeof turnSchema>;
export type Compartment = Shape<typeof compartmentSchema>;
export type Effect = Shape<typeof effectSchema>;
export type GmModifier = Shape<typeof gmModifierSchema>;
export type Scan = Shape<typeof scanSchema>;
export type Seat = Shape<typeof seatSchema>;
export type Weapon = Shape<typeof weaponSchema> & { readonly id: string };
export type Equipment = Shape<typeof equipmentSchema> & { readonly id: string };
export type Piece = Weapon | Equipment;
