import { write, type Language } from "../presentation/core/language.ts";
import * as phrases from "../presentation/core/text.ts";
import type { Refusal } from "../rules/core/protocol.ts";
import { documentAt } from "./foundry/untyped.ts";

const LANGUAGE: Language = {
  has: (key) => game.i18n.has(`DEIMOS.${key}`),
  format: (key, words) => game.i18n.format(`DEIMOS.${key}`, words),
  isSingular: (count) => new Intl.PluralRules(game.i18n.lang).select(count) === "one",
  decimal: (value) => new Intl.NumberFormat(game.i18n.lang, { useGrouping: false }).format(value),
  percent: (chance) => new Intl.NumberFormat(game.i18n.lang, { style: "percent" }).format(chance),
  list: (items) => new Intl.ListFormat(game.i18n.lang).format(items),
  nameOf(uuid) {
    const who = documentAt(uuid);
    return who instanceof Actor ? who.name : "?";
  },
};

/** In the user's language. The result is text, not HTML. */
export function written(given: phrases.Text): string {
  return write(given, LANGUAGE);
}

export function text(key: phrases.Key, params: phrases.Params = {}): string {
  return written(phrases.say(key, params));
}

export function refusalText(refusal: Refusal): string {
  return written(phrases.reasonOf(refusal));
}

/** Foundry reads a notification as HTML, and ours can hold names. */
export function warn(message: phrases.Text): void {
  ui.notifications.warn(foundry.utils.escapeHTML(written(message)));
}

export function inform(message: phrases.Text): void {
  ui.notifications.info(foundry.utils.escapeHTML(written(message)));
}

export function percent(chance: number): string {
  return written(phrases.percent(chance));
}
