import type * as z from "zod";
import { distinct, parseDraft } from "../core/drafts.ts";
import { crewRulesSchema, crewSchema, threatSchema } from "./schema.ts";
import type { Contest, CrewData, CrewRules, Threat } from "./schema.ts";

export interface Character extends CrewData {
  readonly id: string;
}

/** The crew game's whole state. */
export interface Story {
  readonly characters: Readonly<Record<string, Character>>;
  readonly threats: Readonly<Record<string, Threat>>;
  readonly contests: Readonly<Record<string, Contest>>;
  readonly rules: CrewRules;
}

/** An entry by its id. An id that every object inherits, such as `constructor`, names nothing. */
export function entryOf<Entry>(
  entries: Readonly<Record<string, Entry>>,
  id: string | null | undefined,
): Entry | undefined {
  return typeof id === "string" && Object.hasOwn(entries, id) ? entries[id] : undefined;
}

export interface StoryDraft {
  readonly characters: readonly (z.input<typeof crewSchema> & { readonly id: string })[];
  readonly threats?: readonly (z.input<typeof threatSchema> & { readonly id: string })[];
  readonly rules?: z.input<typeof crewRulesSchema>;
}

/** Fills in the defaults. Throws on invalid data, naming the field. */
export function createStory({ characters, threats = [], rules = {} }: StoryDraft): Story {
  return {
    characters: Object.fromEntries(
      distinct(characters).map((draft) => [draft.id, { ...parseDraft(crewSchema, draft), id: draft.id }]),
    ),
    threats: Object.fromEntries(distinct(threats).map((draft) => [draft.id, parseDraft(threatSchema, draft)])),
    contests: {},
    rules: parseDraft(crewRulesSchema, rules),
  };
}
