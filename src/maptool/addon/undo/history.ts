// The last commands, with what each changed. It is kept with the campaign, so any GM can undo them, at any time.
import * as z from "zod";
import { turnEventSchema } from "../../../rules/ship/turn-order.ts";
import { keep, readKept } from "../campaign-data.ts";
import { initiativeSchema } from "../map.ts";

/** Every command sends the whole history over the network, so it stays small. */
const MOST_ENTRIES = 30;
const MOST_CHARACTERS = 30_000;

const changeSchema = z.object({
  token: z.string(),
  kind: z.enum(["property", "x", "y", "facing", "visible", "layer"]),
  /** A property's name, and then the way to a value inside it if it holds JSON. */
  path: z.array(z.string()).default([]),
  before: z.unknown().optional(),
  after: z.unknown().optional(),
});
export type TokenChange = z.output<typeof changeSchema>;

const entrySchema = z.object({
  number: z.int(),
  map: z.string(),
  headline: z.string(),
  changes: z.array(changeSchema),
  /** The tokens that its commands and events name. */
  named: z.array(z.string()),
  turns: z.array(turnEventSchema),
  /** Only when tokens joined or left the list. */
  initiative: z.object({ before: initiativeSchema, after: z.array(z.string()) }).optional(),
});
export type Entry = z.output<typeof entrySchema>;

/** One that cannot be read, such as another version's, counts as empty. */
const historySchema = z.object({ last: z.int(), entries: z.array(entrySchema) }).catch({ last: 0, entries: [] });

const readHistory = () => historySchema.parse(readKept("history"));

/** The oldest first. */
export const entriesOn = (map: string): Entry[] => readHistory().entries.filter((entry) => entry.map === map);

export function addEntry(entry: Omit<Entry, "number">): void {
  const { last, entries } = readHistory();
  const kept: Entry[] = [];
  let characters = 0;
  for (const each of [...entries, { ...entry, number: last + 1 }].slice(-MOST_ENTRIES).reverse()) {
    characters += JSON.stringify(each).length;
    if (characters > MOST_CHARACTERS && kept.length > 0) break;
    kept.unshift(each);
  }
  keep("history", { last: last + 1, entries: kept });
}

export function removeEntry({ number }: Entry): void {
  const { last, entries } = readHistory();
  keep("history", { last, entries: entries.filter((entry) => entry.number !== number) });
}
