import { isRecord } from "../../rules/core/changes.ts";
import { clamp } from "../../rules/core/numbers.ts";
import type { Refusal } from "../../rules/core/protocol.ts";
import type { Params, Phrase, Text } from "./text.ts";

/** A user's language, as their host knows it. Keys have no `DEIMOS.` before them. */
export interface Language {
  readonly has: (key: string) => boolean;
  /** A sentence with its gaps filled. */
  readonly format: (key: string, words: Readonly<Record<string, string>>) => string;
  readonly isSingular: (count: number) => boolean;
  readonly decimal: (value: number) => string;
  readonly percent: (chance: number) => string;
  readonly list: (items: readonly string[]) => string;
  /** The name of the character whose id is a refusal's `who`. */
  readonly nameOf: (id: string) => string;
}

/** A parameter of one of these names holds the key of a word, since refusals carry no text. */
const WORD_PARAMETERS: readonly string[] = ["speed", "station", "arc", "bearing", "approach", "wound", "terrain"];

/** A real chance is never shown as 0%, nor a real risk as 100%. */
function shownChance(chance: number): number {
  return chance > 0 && chance < 1 ? clamp(chance, 0.01, 0.99) : chance;
}

function writeSentence(key: string, params: Params, language: Language): string {
  const { count } = params;
  const plural = `${key}.${language.isSingular(Number(count)) ? "one" : "other"}`;
  const words = Object.entries(params).map(([name, value]): [string, string] => [
    name,
    typeof value !== "object" && WORD_PARAMETERS.includes(name)
      ? language.format(`${name}.${value}`, {})
      : write(value, language),
  ]);
  return language.format(count !== undefined && language.has(plural) ? plural : key, Object.fromEntries(words));
}

function writeRefusal({ code, params }: Refusal, language: Language): string {
  const who: Params = params?.who === undefined ? {} : { who: language.nameOf(String(params.who)) };
  return writeSentence(`refusal.${code}`, { ...params, ...who }, language);
}

/** Text in a language. The result is plain text, never HTML. */
export function write(text: Text, language: Language): string {
  if (typeof text === "string") return text;
  if (typeof text === "number")
    return (Number.isInteger(text) ? String(text) : language.decimal(text)).replace("-", "−");
  switch (text.kind) {
    case "sentence":
      return writeSentence(text.key, text.params, language);
    case "refusal":
      return writeRefusal(text.refusal, language);
    case "list":
      return language.list(text.items.map((item) => write(item, language)));
    case "joined":
      return text.items.map((item) => write(item, language)).join(text.separator);
    case "percent":
      return language.percent(shownChance(text.chance));
  }
}

const KINDS: readonly unknown[] = ["sentence", "refusal", "list", "joined", "percent"] satisfies Phrase["kind"][];

export function isPhrase(value: unknown): value is Phrase {
  return isRecord(value) && KINDS.includes(value.kind);
}
