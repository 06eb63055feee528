import type { Refusal } from "../rules/core/protocol.ts";
import { shownChance, signed, WORD_PARAMETERS } from "../rules/core/wording.ts";
import { documentAt } from "./foundry/untyped.ts";

export type Params = Readonly<Record<string, string | number>>;

export { signed };

/** A number takes the language's decimal mark, and a true minus sign. */
function written(value: string | number): string {
  if (typeof value === "string") return value;
  return Number.isInteger(value)
    ? String(value).replace("-", "−")
    : new Intl.NumberFormat(game.i18n.lang, { useGrouping: false }).format(value).replace("-", "−");
}

/** A sentence in the user's language. Where it has plural forms, `count` picks one. The result is text, not HTML. */
export function text(key: string, params: Params = {}): string {
  const base = `DEIMOS.${key}`;
  const form = new Intl.PluralRules(game.i18n.lang).select(Number(params.count)) === "one" ? "one" : "other";
  const isPlural = "count" in params && game.i18n.has(`${base}.${form}`);
  const words = Object.entries(params).map(([name, value]): [string, string] => [
    name,
    WORD_PARAMETERS.includes(name) ? text(`${name}.${value}`) : written(value),
  ]);
  return game.i18n.format(isPlural ? `${base}.${form}` : base, Object.fromEntries(words));
}

/** A refusal's `who` is the uuid of someone to name. */
export function refusalText({ code, params }: Refusal): string {
  const who = params?.who === undefined ? undefined : documentAt(String(params.who));
  return text(`refusal.${code}`, { ...params, who: who instanceof Actor ? who.name : "?" });
}

/** Foundry reads a notification as HTML, and ours can hold names. */
export function warn(message: string): void {
  ui.notifications.warn(foundry.utils.escapeHTML(message));
}

export function altitudeText(altitude: number): string {
  return altitude === 0 ? "0" : signed(altitude);
}

export function percent(chance: number): string {
  return new Intl.NumberFormat(game.i18n.lang, { style: "percent" }).format(shownChance(chance));
}

export function listOf(items: readonly string[]): string {
  return new Intl.ListFormat(game.i18n.lang).format(items);
}
