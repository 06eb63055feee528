import * as z from "zod";
import { idField, nameField, whole, type Shape } from "../core/fields.ts";
import { altitudeField, gmModifierSchema, weaponSchema } from "./schema.ts";
import { HIGHEST_ALTITUDE, HIGHEST_MARKER, LOWEST_ALTITUDE } from "./vocabulary.ts";

// The stored shapes of what a GM may put on a map besides ships: terrain, modifiers and objectives.

export const TERRAIN_KINDS = ["solid", "cloud", "debris"] as const;
export type TerrainKind = (typeof TERRAIN_KINDS)[number];

/** What an area of each kind may be called and drawn as, the usual one first. It changes no rule. */
export const TERRAIN_LOOKS = {
  solid: ["asteroid", "station", "ridge", "tower"],
  cloud: ["nebula", "dust", "smoke"],
  debris: ["wreckage", "minefield"],
} as const;
export type TerrainLook = (typeof TERRAIN_LOOKS)[TerrainKind][number];

export const MOST_AREAS = 2000;
const MOST_SQUARES = 100_000;

const corner = z.int().min(-MOST_SQUARES).max(MOST_SQUARES);
const length = whole(1, MOST_SQUARES, 1);

/** A rectangle of squares and a band of altitudes, both ends included. */
const volume = {
  x: corner,
  y: corner,
  width: length,
  height: length,
  bottom: altitudeField.default(LOWEST_ALTITUDE),
  top: altitudeField.default(HIGHEST_ALTITUDE),
};

const isUpright = ({ bottom, top }: { readonly bottom: number; readonly top: number }) => bottom <= top;
const UPSIDE_DOWN = { path: ["bottom"], message: "The band is upside down: its bottom is above its top" };

export const zoneSchema = z.object(volume).refine(isUpright, UPSIDE_DOWN);
export type Zone = Shape<typeof zoneSchema>;

/** T1. Any other outline is several areas. */
export const areaSchema = z
  .object({ kind: z.enum(TERRAIN_KINDS), ...volume, look: z.enum(Object.values(TERRAIN_LOOKS).flat()).optional() })
  .refine(isUpright, UPSIDE_DOWN);
export type Area = Shape<typeof areaSchema>;

export function lookOf({ kind, look }: Pick<Area, "kind" | "look">): TerrainLook {
  return look ?? TERRAIN_LOOKS[kind][0];
}

/** T15. */
export const mineSchema = z.object({
  x: corner,
  y: corner,
  altitude: altitudeField,
  damage: weaponSchema.shape.damage,
});
export type Mine = Shape<typeof mineSchema>;

/** What a map holds that changes flight and fire. A plain map has none of it. */
export const battlefieldSchema = z.object({
  terrain: z.array(areaSchema).max(MOST_AREAS, `A map holds at most ${MOST_AREAS} areas`).optional(),
  mines: z.array(mineSchema).max(MOST_AREAS).optional(),
  /** They apply to every ship (T6). */
  modifiers: z.array(gmModifierSchema.omit({ once: true })).optional(),
});
export type Battlefield = Shape<typeof battlefieldSchema>;

export const OBJECTIVE_KINDS = ["destroy", "disable", "hold", "reach", "survive", "protect"] as const;
const LATEST_ROUND = 99;

const ships = z.array(idField).default([]);
const amount = (initial: number) => whole(1, LATEST_ROUND, initial);

/** T7. Naming no ship means all of the enemy's to destroy or disable, and any `count` of the side's own to reach. */
export const objectiveSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("destroy"), ships }),
  z.object({ kind: z.literal("disable"), ships }),
  z.object({ kind: z.literal("hold"), zone: zoneSchema, rounds: amount(3) }),
  z.object({ kind: z.literal("reach"), zone: zoneSchema, ships, count: amount(1) }),
  z.object({ kind: z.literal("survive"), rounds: amount(6) }),
  z.object({ kind: z.literal("protect"), ships, rounds: amount(6) }),
]);
export type Objective = Shape<typeof objectiveSchema>;

export const WAYS_TO_GIVE_UP = ["withdraw", "surrender"] as const;

const sideSchema = z.object({
  /** As its ships have it. */
  side: idField,
  /** What the table calls it. */
  name: nameField,
  objective: objectiveSchema.nullable().default(null),
  /** The damage marker at which its ships give up, or 0 if they never do (T9). */
  givesUpAt: whole(0, HIGHEST_MARKER, 0),
  givesUpBy: z.enum(WAYS_TO_GIVE_UP).default("withdraw"),
});
export type SideTerms = Shape<typeof sideSchema>;

/** T8. */
const reinforcementSchema = z.object({ ships, round: whole(2, LATEST_ROUND, 3), zone: zoneSchema });
export type Reinforcement = Shape<typeof reinforcementSchema>;

export const objectivesSchema = z.object({
  sides: z.array(sideSchema).default([]),
  reinforcements: z.array(reinforcementSchema).default([]),
  /** 0 for none. */
  lastRound: whole(0, LATEST_ROUND, 0),
});
export type Objectives = Shape<typeof objectivesSchema>;

/** Whether they set anything for the rules to follow. */
export function isAnySet({ sides, reinforcements, lastRound }: Objectives): boolean {
  return sides.length + reinforcements.length + lastRound > 0;
}

export function reinforcementsIn(objectives: Objectives | undefined): string[] {
  return objectives?.reinforcements.flatMap(({ ships }) => ships) ?? [];
}

const resultSchema = z.object({
  /** Null for a draw. */
  winner: idField.nullable(),
  reason: z.enum(["objective", "lastSide", "lastRound", "tie"]),
  round: z.int().min(0),
});
export type Result = Shape<typeof resultSchema>;

/** How far one fight has come with its objectives. */
export const scoreSchema = z.object({
  fight: z.string().default(""),
  /** The last round that has ended. */
  round: z.int().min(0).default(0),
  /** A side's name, once for each round that it has held its zone. */
  held: z.array(idField).default([]),
  result: resultSchema.nullable().default(null),
});
export type FightScore = Shape<typeof scoreSchema>;
