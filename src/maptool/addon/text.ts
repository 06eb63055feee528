import type { Refusal } from "../../rules/core/protocol.ts";
import { shownChance, WORD_PARAMETERS } from "../../rules/core/wording.ts";
import { userLanguage } from "./host.ts";

/** The system's sentences and `words.json`, by language and full key. The build supplies them. */
declare const SENTENCES: Readonly<Record<"en" | "fr", Readonly<Record<string, string>>>>;

export type Params = Readonly<Record<string, string | number>>;

const sentences = SENTENCES;

const isFrench = (): boolean => userLanguage().toLowerCase().startsWith("fr");

/** A sentence in the user's language, as plain text. MapTool's engine has no `Intl`. */
export function text(key: string, params: Params = {}): string {
  const [known, count] = [sentences[isFrench() ? "fr" : "en"], Math.abs(Number(params.count))];
  const form = (isFrench() ? count < 2 : count === 1) ? "one" : "other";
  return (known[`${key}.${form}`] ?? known[key] ?? key).replace(/\{(\w+)\}/g, (gap, name: string) => {
    const value = params[name] ?? gap;
    if (WORD_PARAMETERS.includes(name)) return text(`${name}.${value}`);
    return typeof value === "number" && isFrench() ? String(value).replace(".", ",") : String(value);
  });
}

/** Where the system's sentence speaks of Foundry, the add-on has its own. */
export function refusalText({ code, params }: Refusal, game = ""): string {
  const keys = [`kit.refusal.${code}`, `refusal.${game}.${code}`];
  return text(keys.find((key) => key in sentences.en || `${key}.one` in sentences.en) ?? `refusal.${code}`, params);
}

export const percent = (chance: number): string =>
  text("kit.percent", { value: Math.round(100 * shownChance(chance)) });

/** Ends a command, before anything is written, with a sentence for whoever gave it. */
export class Refused extends Error {
  constructor(code: string, params: Params = {}, game = "") {
    super(refusalText({ code, params }, game));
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
