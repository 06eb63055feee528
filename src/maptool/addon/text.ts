import { write, type Language } from "../../presentation/core/language.ts";
import { reasonOf, type Params, type Phrase, type Text } from "../../presentation/core/text.ts";
import type { Refusal } from "../../rules/core/protocol.ts";
import { mapTokens, userLanguage } from "./host.ts";
import type words from "./words.json";

/** The system's sentences, and under `kit` those of `words.json`, by language and key. The build supplies them. */
declare const SENTENCES: Readonly<Record<"en" | "fr", Readonly<Record<string, string>>>>;

const sentences = SENTENCES;

/** One of the add-on's own sentences. */
export function sayInKit(key: keyof typeof words, params: Params = {}): Phrase {
  return { kind: "sentence", key: `kit.${key}`, params };
}

/** MapTool's engine has no `Intl`, so the little that French and English need of it is written out. */
function languageOf(code: "en" | "fr"): Language {
  // Where the system's sentence speaks of Foundry, the add-on has its own under the same key.
  const sentenceAt = (key: string) => sentences[code][`kit.${key}`] ?? sentences[code][key];
  const format: Language["format"] = (key, params) =>
    (sentenceAt(key) ?? key).replace(/\{(\w+)\}/g, (gap, name: string) => params[name] ?? gap);
  return {
    format,
    has: (key) => sentenceAt(key) !== undefined,
    isSingular: (count) => (code === "fr" ? Math.abs(count) < 2 : Math.abs(count) === 1),
    decimal: (value) => String(value).replace(".", code === "fr" ? "," : "."),
    percent: (chance) => format("percent", { value: String(Math.round(100 * chance)) }),
    list: (items) =>
      items.length > 1
        ? format("list", { first: items.slice(0, -1).join(", "), last: items.slice(-1).join() })
        : items.join(),
    nameOf: (id) =>
      mapTokens()
        .find((token) => token.getId() === id)
        ?.getName() ?? "?",
  };
}

const LANGUAGES = { en: languageOf("en"), fr: languageOf("fr") };

export const languageCode = () => (userLanguage().toLowerCase().startsWith("fr") ? "fr" : "en");

/** In the user's language. The result is text, not HTML. */
export function written(text: Text): string {
  return write(text, LANGUAGES[languageCode()]);
}

/** Ends a command, before anything is written, with a reason for whoever gave it. */
export class Refused extends Error {
  readonly refusal: Refusal;
  readonly reason: Text;

  constructor(refusal: Refusal) {
    super(`Refused: ${refusal.code}`);
    this.refusal = refusal;
    this.reason = reasonOf(refusal);
  }
}

export function attempt<Value>(work: () => Value): Value | Refused {
  try {
    return work();
  } catch (thrown) {
    if (!(thrown instanceof Refused)) throw thrown;
    return thrown;
  }
}
