import type { Refusal } from "../../rules/core/protocol.ts";
import { userLanguage } from "./host.ts";

/** The system's sentences and `words.json`, by language and full key. The build supplies them. */
declare const SENTENCES: Readonly<Record<"en" | "fr", Readonly<Record<string, string>>>>;

export type Params = Readonly<Record<string, string | number>>;

const sentences = SENTENCES;

/** A parameter of one of these names is the key of a word. */
const VOCABULARY = ["speed", "station", "arc", "bearing", "approach", "wound"];

const isFrench = (): boolean => userLanguage().toLowerCase().startsWith("fr");

/** A sentence in the user's language, as plain text. MapTool's engine has no `Intl`. */
export function text(key: string, params: Params = {}): string {
  const [known, count] = [sentences[isFrench() ? "fr" : "en"], Math.abs(Number(params.count))];
  const form = (isFrench() ? count < 2 : count === 1) ? "one" : "other";
  return (known[`${key}.${form}`] ?? known[key] ?? key).replace(/\{(\w+)\}/g, (gap, name: string) => {
    const value = params[name] ?? gap;
    if (VOCABULARY.includes(name)) return text(`${name}.${value}`);
    return typeof value === "number" && isFrench() ? String(value).replace(".", ",") : String(value);
  });
}

/** Where the system's sentence speaks of Foundry, the add-on has its own. */
export function refusalText({ code, params }: Refusal, game = ""): string {
  const keys = [`kit.refusal.${code}`, `refusal.${game}.${code}`];
  return text(keys.find((key) => key in sentences.en || `${key}.one` in sentences.en) ?? `refusal.${code}`, params);
}

export const signed = (value: number): string => (value < 0 ? `−${-value}` : `+${value}`);

/** A real chance is never shown as 0%, nor a real risk as 100%. */
export function percent(chance: number): string {
  const whole = Math.round(100 * chance);
  return text("kit.percent", { value: chance > 0 && chance < 1 ? Math.min(Math.max(whole, 1), 99) : whole });
}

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
