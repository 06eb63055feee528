import * as z from "zod";
import { formatField, idField, nameField, notesFields, whole, type Shape } from "../core/fields.ts";
import { goodsField } from "../core/goods.ts";
import { APPROACHES, CONTEST_KINDS, MILESTONE_SIZES, MODIFIER_SOURCES, OUTCOMES, TRAIT_KINDS } from "./vocabulary.ts";
import { CRITICAL_WOUND, HIGHEST_RATING, MOST_HARM, MOST_HELP, MOST_RESOURCES, MOST_SURPLUS } from "./vocabulary.ts";

const rating = whole(0, HIGHEST_RATING, 0);

export const approachesSchema = z.object({
  clever: rating,
  flashy: rating,
  forceful: rating,
  quick: rating,
  careful: rating,
  sneaky: rating,
});

const traitSchema = z.object({
  id: idField,
  kind: z.enum(TRAIT_KINDS).default("aspect"),
  name: nameField,
  bonus: whole(-3, 3, 1),
});

export const crewSchema = z.object({
  format: formatField,
  /** Whether the approaches have been dealt out, which ends the character's creation (C10). */
  dealt: z.boolean().default(false),
  approaches: approachesSchema.prefault({}),
  wounds: whole(0, CRITICAL_WOUND, 0),
  /** A dying character is past the last wound level, and waits for the GM to decide (C6). */
  fate: z.enum(["alive", "dying", "dead"]).default("alive"),
  resources: whole(0, MOST_RESOURCES, 3),
  traits: z.array(traitSchema).max(40).default([]),
  /** What allies' style adds to the next roll (C3). */
  help: whole(0, MOST_HELP, 0),
  /** Whether the last roll's style is still to be used. */
  style: z.boolean().default(false),
  /** Numbers the styles, so that changing an old roll's approach cannot take back a newer roll's style. */
  stylesEarned: z.int().min(0).default(0),
  /** The milestones whose benefits are still to be picked. */
  milestones: z.array(z.object({ id: idField, size: z.enum(MILESTONE_SIZES).default("minor") })).default([]),
  goods: goodsField,
  ...notesFields,
});

export const threatSchema = z.object({
  format: formatField,
  harm: whole(1, MOST_HARM, 1),
  /** The segments that are filled, and all of them. */
  clock: z.object({ value: whole(0, 12, 0), max: whole(1, 12, 4) }).prefault({}),
  /** Segments earned past a full clock. A change of approach takes these back first. */
  surplus: whole(0, MOST_SURPLUS, 0),
  revealed: z.boolean().default(false),
  ...notesFields,
});

export const scoreSchema = z.object({
  roll: z.object({ sides: z.literal(6), faces: z.array(z.int().min(1).max(6)).length(2) }),
  modifiers: z.array(z.object({ source: z.enum(MODIFIER_SOURCES), value: z.int(), of: z.string().optional() })),
  total: z.int(),
  /** Which of the character's styles it earned: see `stylesEarned`. */
  styleNumber: z.int().optional(),
});

const entrySchema = z.object({
  character: idField,
  round: z.int(),
  approach: z.enum(APPROACHES),
  score: scoreSchema,
  /** The host's record of the roll, which says who may see it. The rules never read it. */
  card: idField.optional(),
});

/** A cooperation or a rivalry. Each tie that must be rolled again starts a new round. */
export const contestSchema = z.object({
  kind: z.enum(CONTEST_KINDS),
  threat: idField.nullable(),
  round: z.int().min(1),
  waiting: z.array(idField),
  rolls: z.array(entrySchema),
  verdict: z
    .object({
      /** The best roller of a cooperation, or the winner of a rivalry. */
      best: idField,
      outcome: z.enum(OUTCOMES),
      /** Those who missed: they pay a cost in a cooperation that succeeds, and otherwise allow a GM move. */
      missed: z.array(idField),
      byWounds: z.boolean(),
      styleNumber: z.int().optional(),
    })
    .nullable(),
});

export const crewRulesSchema = z.object({
  /** Style from 13, as the letter of the text has it (C2). */
  strictStyle: z.boolean().default(false),
});

export type CrewData = Shape<typeof crewSchema>;
export type Threat = Shape<typeof threatSchema>;
export type CrewScore = Shape<typeof scoreSchema>;
export type Contest = Shape<typeof contestSchema>;
export type ContestEntry = Shape<typeof entrySchema>;
export type CrewRules = Shape<typeof crewRulesSchema>;

export const healthSchema = crewSchema.pick({ wounds: true, fate: true });
