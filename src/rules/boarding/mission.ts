import * as z from "zod";
import { formatField, idField, referenceField, whole, type Shape } from "../core/fields.ts";
import { pointSchema } from "./deck.ts";
import { MISSIONS, OBJECTIVES, PHASES, SIDES, STRATAGEMS } from "./vocabulary.ts";

/** The round in which something happened, or 0 if it has not. */
const round = whole(0, 10_000, 0);
const ids = z.array(idField).default([]);
export const stratagemsSchema = z.array(z.enum(STRATAGEMS)).max(40);

/** What the GM chooses. */
export const termsSchema = z.object({
  type: z.enum(MISSIONS).default("infiltration"),
  objective: z.enum(OBJECTIVES).default("sabotage"),
  points: whole(0, 20_000, 1000),
  raidTurns: whole(1, 16, 16),
  lighting: z.boolean().default(true),
  /** A GM who plays a side is shown only what that side knows (B23). */
  gmSide: z.enum(["neutral", ...SIDES]).default("neutral"),
});

export const progressSchema = z.object({
  stage: z.enum(["setup", "deployment", "play", "over"]).default("setup"),
  round,
  side: z.enum(SIDES).default("attacker"),
  phase: z.enum(PHASES).default("movement"),
  /** The squads of each side, as deployed. Owning one of them is what makes a player of that side. */
  roster: z.object({ attacker: ids, defender: ids }).prefault({}),
  /** The doors that were open at deployment, for starting over. */
  openDoors: ids,
  alarm: round,
  firstBlood: round,
  /** The round after which the five turns are counted. */
  clock: round,
  extraTurns: whole(0, 2, 0),
  /** The sensors that have sent their signal. */
  signals: ids,
  /** The squad that the last signal brought on, while the defender may still send another. */
  called: referenceField,
  /** Defenders who have met the enemy, and the round in which each will give the alert. */
  witnesses: z.array(z.object({ squad: idField, due: round })).default([]),
  patrol: z.object({ squad: referenceField, next: whole(0, 10_000, 0) }).prefault({}),
  /** Where the attacker's army follows its scout. */
  beachhead: pointSchema.default({ x: 0, y: 0 }),
  wrecked: ids,
  /** The wrecked generators that the defender still believes to be whole. */
  unseenWrecks: ids,
  /** Where the artefact lies, or where its carrier took it. */
  artefact: pointSchema.default({ x: 0, y: 0 }),
  carrier: referenceField,
  /** The attacker's points in an assassination. */
  score: whole(-4, 4, 0),
  verdict: z.enum(["none", "draw", ...SIDES]).default("none"),
});

export const missionSchema = z.object({
  format: formatField,
  ...termsSchema.shape,
  stratagems: z.object({ attacker: stratagemsSchema.default([]), defender: stratagemsSchema.default([]) }).prefault({}),
  ...progressSchema.shape,
});
export type Mission = Shape<typeof missionSchema>;

const COUNTED_TURNS = 5;

export function usesDetection({ type }: Mission): boolean {
  return type !== "boarding";
}

/** The last round, extra time included, or undefined while the clock has not started (B20, B25). */
export function lastRoundOf({ type, raidTurns, clock, extraTurns }: Mission): number | undefined {
  if (type === "raid") return raidTurns + extraTurns;
  return clock > 0 ? clock + COUNTED_TURNS + extraTurns : undefined;
}

/** From deployment until the verdict. */
export function isUnderWay(stage: Mission["stage"]): boolean {
  return stage === "deployment" || stage === "play";
}
