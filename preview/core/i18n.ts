/** `game.i18n`. Foundry shows a missing key as itself, or in English; here it is an error. */
import { fetchJson } from "./activity.ts";
import { dataOf, type Data } from "./data.ts";
import { languageFiles } from "./manifest.ts";
import { session } from "./session.ts";
import { getProperty, mergeObject } from "./utils.ts";

const translations: Data = {};

export async function loadTranslations(): Promise<void> {
  for (const path of languageFiles(session.lang)) mergeObject(translations, dataOf(await fetchJson(path)));
}

export const i18n = {
  lang: session.lang,

  has: (key: string): boolean => typeof getProperty(translations, key) === "string",

  localize(key: string): string {
    const text = getProperty(translations, key);
    if (typeof text !== "string") throw new Error(`Missing ${session.lang} translation: ${key}`);
    return text;
  },

  format(key: string, values: Data = {}): string {
    return i18n.localize(key).replace(/\{([^}]+)\}/g, (_slot, name: string) => {
      const value = values[name];
      if (value === undefined || value === null) throw new Error(`Unfilled placeholder {${name}} in ${key}`);
      return String(value);
    });
  },
};

/** For titles and labels, where Foundry takes either a key or finished text. */
export const labelFrom = (text: string): string => (/^[A-Za-z]\w+(\.[\w-]+)+$/.test(text) ? i18n.localize(text) : text);
