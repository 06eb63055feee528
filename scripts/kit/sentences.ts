import { readFileSync } from "node:fs";
import { join } from "node:path";
import words from "../../src/maptool/addon/words.json" with { type: "json" };
import { isRecord } from "../../src/rules/core/changes.ts";
import { ROOT } from "../paths.ts";
import { inLanguage } from "../packs/sources.ts";

export const LANGUAGES = ["en", "fr"] as const;
export type Language = (typeof LANGUAGES)[number];

function flatten(value: unknown, path: string): [string, string][] {
  if (!isRecord(value)) return [[path.replace(/^DEIMOS\./, ""), String(value)]];
  return Object.entries(value).flatMap(([key, member]) => flatten(member, path ? `${path}.${key}` : key));
}

/** The Foundry system's sentences, and under `kit` those of the add-on alone. */
export function sentencesIn(language: Language): Record<string, string> {
  const system: unknown = JSON.parse(readFileSync(join(ROOT, `lang/${language}.json`), "utf8"));
  return Object.fromEntries([...flatten(system, ""), ...flatten(inLanguage(words, language), "kit")]);
}
