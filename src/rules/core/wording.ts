import { clamp } from "./numbers.ts";

// What every host does alike in putting the rules into words. The sentences themselves are the hosts'.

/** A parameter of one of these names holds the key of a word, not text. */
export const WORD_PARAMETERS: readonly string[] = ["speed", "station", "arc", "bearing", "approach", "wound"];

export function signed(value: number): string {
  return value < 0 ? `−${-value}` : `+${value}`;
}

/** A chance to show in whole percent. A real chance is never shown as 0%, nor a real risk as 100%. */
export function shownChance(chance: number): number {
  return chance > 0 && chance < 1 ? clamp(chance, 0.01, 0.99) : chance;
}
