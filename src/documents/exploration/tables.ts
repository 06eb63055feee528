import * as z from "zod";
import { clamp } from "../../rules/core/numbers.ts";
import type { TableEntry, Tables } from "../../rules/exploration/expedition.ts";
import { entryDetailsSchema, MOST_NAME, MOST_TEXT, type FeatureKind } from "../../rules/exploration/schema.ts";
import { ownPack } from "../campaign/foundry.ts";
import { plainText } from "../plain-text.ts";
import { storedAt } from "../stored.ts";

const MOST_WEIGHT = 1000;

const resultSchema = z.object({
  name: z.string().catch(""),
  description: z.string().catch(""),
  range: z.tuple([z.int(), z.int()]).catch([1, 1]),
  flags: z.object({ deimos: entryDetailsSchema }).catch({ deimos: {} }),
});

/** The compendium's tables, which the rules must be able to read at once. */
let ours: readonly RollTable.Implementation[] = [];
let loading: Promise<void> | undefined;

async function load(): Promise<void> {
  const documents: readonly unknown[] = (await ownPack("tables")?.getDocuments()) ?? [];
  ours = documents.filter((document) => document instanceof RollTable);
}

/** Only a GM may open the compendium, and only they stock rooms. */
export async function loadTables(): Promise<void> {
  if (game.user.isGM) await (loading ??= load().catch(reportError));
}

function entriesOf(table: RollTable.Implementation): TableEntry[] {
  const results = table.results.contents.map(({ _source }) => resultSchema.parse(_source));
  const entries = results.map(({ name, description, range: [low, high], flags }) => ({
    ...flags.deimos,
    // The GM cannot edit a flag, but can name a new result as its neighbours are.
    purpose: results.find((other) => other.name === name && other.flags.deimos.purpose)?.flags.deimos.purpose,
    name: name.slice(0, MOST_NAME),
    text: (/[<&@]/.test(description) ? plainText(description, " ") : description).slice(0, MOST_TEXT),
    weight: clamp(high - low + 1, 1, MOST_WEIGHT),
  }));
  return entries.filter(({ name, text }) => name || text);
}

/** A world's copy of a table is used in place of the compendium's. */
export function readTables(): Tables {
  const tables = game.user.isGM ? [...game.tables.contents, ...ours] : [];
  const of = (kind: FeatureKind) => {
    const table = tables.find((each) => storedAt(each, "flags.deimos.table") === kind);
    return table ? entriesOf(table) : [];
  };
  return { description: of("description"), find: of("find"), hazard: of("hazard"), sign: of("sign") };
}
