import { seededDice, type Dice } from "../core/dice.ts";
import { SEED_LENGTH } from "./plan.ts";

/** Any number or text is a seed, and 7 is the same as "7". */
export function seedText(seed: number | string): string {
  return String(seed).normalize().trim().slice(0, SEED_LENGTH).trim();
}

/** The same dice for the same words, by their FNV-1a hash. */
export function diceFor(...words: readonly (number | string)[]): Dice {
  const text = words.join("/");
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return seededDice(hash);
}

/** A whole number, both ends included. */
export function within(dice: Dice, low: number, high: number): number {
  return high > low ? low + dice(high - low + 1) - 1 : low;
}

export function shuffled<Item>(dice: Dice, items: Iterable<Item>): Item[] {
  return [...items]
    .map((item) => ({ item, place: dice(1_000_000) }))
    .sort((one, other) => one.place - other.place)
    .map(({ item }) => item);
}
