import * as z from "zod";
import { formatField, idField, whole, type Shape } from "../core/fields.ts";
import { MOST_HARM } from "../crew/vocabulary.ts";
import { PURPOSES } from "../decks/plan.ts";

// What a deck that is being explored stores beside its plan. All its text is plain, and in the GM's language.

/** What a room may hold. The GM reveals each by itself. */
export const FEATURES = ["description", "find", "hazard", "sign"] as const;
export type FeatureKind = (typeof FEATURES)[number];

export const MOST_NAME = 120;
export const MOST_TEXT = 2000;
export const MOST_SEGMENTS = 12;
export const MOST_FOUND = 99;

/** With no name and no text, the room has none of its kind. */
const feature = z.object({
  name: z.string().max(MOST_NAME).default(""),
  text: z.string().max(MOST_TEXT).default(""),
  revealed: z.boolean().default(false),
});

export const contentsSchema = z.object({
  /** That of a room of the plan. */
  id: idField,
  description: feature.prefault({}),
  find: feature.extend({ count: whole(1, MOST_FOUND, 1), taken: z.boolean().default(false) }).prefault({}),
  hazard: feature.extend({ harm: whole(1, MOST_HARM, 1), segments: whole(1, MOST_SEGMENTS, 4) }).prefault({}),
  sign: feature.prefault({}),
});
export type Contents = Shape<typeof contentsSchema>;

/** What a result of a roll table may say beside its name and text. With no purpose, it suits any room. */
export const entryDetailsSchema = z.object({
  purpose: z.enum(PURPOSES).optional(),
  count: z.int().min(1).max(MOST_FOUND).optional(),
  harm: z.int().min(1).max(MOST_HARM).optional(),
  segments: z.int().min(1).max(MOST_SEGMENTS).optional(),
});
export type EntryDetails = Shape<typeof entryDetailsSchema>;

export const explorationSchema = z.object({
  format: formatField,
  /** The GM has lifted the cover. All else is kept, for exploring to go on later. */
  stopped: z.boolean().default(false),
  /** The rooms and stretches of corridor that the players are shown. */
  seen: z.array(idField).default([]),
  /** A room that is not listed is stocked from the tables. */
  rooms: z.array(contentsSchema).default([]),
  /** Where the last scan found something, in inches. */
  blips: z.array(z.object({ x: z.number(), y: z.number() })).default([]),
});
export type Exploration = Shape<typeof explorationSchema>;

export function isPresent({ name, text }: Pick<Contents["sign"], "name" | "text">): boolean {
  return (name + text).trim() !== "";
}
