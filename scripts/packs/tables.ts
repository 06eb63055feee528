import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { PURPOSES } from "../../src/rules/decks/plan.ts";
import { entryDetailsSchema, FEATURES } from "../../src/rules/exploration/schema.ts";
import { ROOT } from "../paths.ts";
import { eachSource } from "./content.ts";
import { idFor, stamp, type PackDocument } from "./document.ts";
import { inLanguage, itemSource, readSource } from "./sources.ts";

const translated = itemSource.shape.name;

const tableSource = z.strictObject({
  _id: itemSource.shape._id,
  kind: z.enum(FEATURES),
  name: translated,
  description: translated,
  results: z
    .array(z.strictObject({ ...entryDetailsSchema.shape, name: translated.optional(), text: translated }))
    .min(1),
});

const wordsSchema = z.object({
  DEIMOS: z.object({ decks: z.object({ purpose: z.record(z.enum(PURPOSES), z.string()) }) }),
});

function purposesIn(language: string) {
  return wordsSchema.parse(JSON.parse(readFileSync(join(ROOT, `lang/${language}.json`), "utf8"))).DEIMOS.decks.purpose;
}

/** One roll table for each file of the folder. Its flag tells a world's copy from the GM's other tables. */
export function tablesIn(folder: string, language: string): PackDocument[] {
  const purposes = purposesIn(language);
  return eachSource(folder, (path) => {
    const { _id, kind, name, description, results } = readSource(tableSource, path);
    return {
      ...stamp("tables", _id),
      name: inLanguage(name, language),
      description: inLanguage(description, language),
      formula: `1d${results.length}`,
      flags: { deimos: { table: kind } },
      results: results.map(({ name, text, ...details }, index) => ({
        ...stamp("tables.results", _id, idFor(`${_id}/${index}`)),
        type: "text",
        name: details.purpose ? purposes[details.purpose] : inLanguage(name ?? "", language),
        description: inLanguage(text, language),
        weight: 1,
        range: [index + 1, index + 1],
        flags: { deimos: details },
      })),
    };
  });
}
