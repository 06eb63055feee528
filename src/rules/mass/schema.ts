import * as z from "zod";
import { formatField, idField, nameField, notesFields, referenceField, whole, type Shape } from "../core/fields.ts";
import { GAP, MANOEUVRES, PHASES, SIDES } from "./vocabulary.ts";

export const MOST_FORCES = 60;
export const MOST_BONUS = 20;
export const MOST_WOUNDS = 99;

const step = (initial: number) => whole(1, 100, initial);
const flag = z.boolean().default(false);
const count = whole(0, 999_999, 0);

export const massSchema = z.object({
  format: formatField,
  speed: step(6),
  maneuverability: step(7),
  /** The free modifier to Maneuverability, for ground, weather and the like (M15). */
  circumstances: whole(-MOST_BONUS, MOST_BONUS, 0),
  /** An attack of 0 means that the unit cannot shoot. */
  firepower: z.object({ attack: whole(0, 100, 6), damage: whole(0, 100, 8) }).prefault({}),
  skill: step(8),
  morale: step(8),
  armour: whole(0, 999, 4),
  critical: whole(1, 9999, 9),
  destroyed: whole(1, 9999, 30),
  damage: whole(0, 9999, 0),
  wounds: whole(0, MOST_WOUNDS, 0),
  routed: flag,
  /** The head count at full strength. */
  size: whole(1, 9_999_999, 100),
  /** Steps won elsewhere, which the unit's next Offensive uses up. */
  nextOffensive: whole(0, MOST_BONUS, 0),
  commander: z
    .object({
      present: z.boolean().default(true),
      name: nameField,
      command: step(7),
      /** A character who commands, and the approach that gives their Command; blank for their best. */
      character: referenceField,
      approach: referenceField,
    })
    .prefault({}),
  /** The characters in the ranks. */
  heroes: z.array(idField).max(20).default([]),
  /** The ship that the unit rides. */
  ship: referenceField,
  ...notesFields,
});

const shotSchema = z.object({ target: idField, steps: step(1) });

export const orderSchema = z.object({
  manoeuvre: z.enum(MANOEUVRES).default("hold"),
  /** For a unit in a melee, the enemy that it strikes. */
  target: referenceField,
  /** Split fire: each further target, and the steps of Firepower that it takes from the first. */
  split: z.array(shotSchema).max(MOST_FORCES).default([]),
  march: flag,
  commandTest: flag,
});

/** A unit's or a ship's part in one battle. */
export const forceSchema = z.object({
  id: idField,
  side: z.enum(SIDES).default("blue"),
  /** The user who was given it to run. */
  player: referenceField,
  /** Of a ship, or of troops aboard one: close enough to the ground or the shore for a charge. */
  nearLand: flag,
  order: orderSchema.prefault({}),
  ready: flag,
  initiative: count,
  /** Its place in the order of initiative once ties are settled, from 1. */
  rank: count,
  /** How its latest manoeuvre went. `reason` is the refusal that cancelled it. */
  report: z
    .object({
      manoeuvre: z.enum(MANOEUVRES).default("hold"),
      target: referenceField,
      /** The further targets of split fire. */
      split: z.array(idField).max(MOST_FORCES).default([]),
      result: z.enum(["none", "success", "failure", "cancelled"]).default("none"),
      reason: referenceField,
    })
    .prefault({}),
  /** The failure modifiers that enemies hold against it, each until the end of a turn (M5). */
  openings: z.array(z.object({ enemy: idField, steps: step(1), until: count })).default([]),
  /** The last turn on which it cannot retreat. */
  cutOffUntil: count,
  commandTested: flag,
  commandBonus: whole(-1, 4, 0),
  heroesMoved: z.array(idField).default([]),
  heroBonus: whole(0, 3, 0),
  /** It has made its melee attack this turn. */
  struck: flag,
  moraleDue: count,
  /** 0 while it stands and fights; then its lead, which at 4 takes it out of the battle. */
  gap: whole(GAP.caught, GAP.away, GAP.caught),
  pursuing: flag,
});

export const battleSchema = z.object({
  format: formatField,
  turn: whole(1, 999_999, 1),
  phase: z.enum(PHASES).default("orders"),
  /** Set when the battle ends. One that ended in format 1 stays `undecided`, and is judged by its units. */
  winner: z.enum(["undecided", "none", ...SIDES]).default("undecided"),
  /** The battle ends with this turn, or 0 if it has no last turn (M21). */
  lastTurn: whole(0, 999, 0),
  /** The side that wins if it is still on the field when the last turn ends. */
  lastingSide: z.enum(["none", ...SIDES]).default("none"),
  /** Once the sides have met, it is too late to decline battle. */
  contact: flag,
  forces: z.array(forceSchema).max(MOST_FORCES).default([]),
  /** The units whose manoeuvres are still to be resolved, the next one first. */
  queue: z.array(idField).default([]),
  melees: z.array(z.object({ attacker: idField, defender: idField, since: count })).default([]),
  ...notesFields,
});

export type MassData = Shape<typeof massSchema>;
export type Order = Shape<typeof orderSchema>;
export type Force = Shape<typeof forceSchema>;
export type BattleData = Shape<typeof battleSchema>;
