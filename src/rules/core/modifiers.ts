import { roll, sumOf, type Dice, type Roll } from "./dice.ts";

/** A bonus or penalty with its reason, so that odds, totals and cards share one list. */
export interface Modifier<Source extends string = string> {
  readonly source: Source;
  readonly value: number;
  /** The id of the piece, character or trait behind it. */
  readonly of?: string | undefined;
}

/** A roll with its modifiers added. */
export interface Score<Source extends string = string> {
  readonly roll: Roll;
  readonly modifiers: readonly Modifier<Source>[];
  readonly total: number;
}

export function totalOf(modifiers: readonly Modifier[]): number {
  return modifiers.reduce((sum, { value }) => sum + value, 0);
}

export function withoutZeros<Source extends string>(modifiers: readonly Modifier<Source>[]): Modifier<Source>[] {
  return modifiers.filter(({ value }) => value !== 0);
}

export function rollScore<Source extends string>(
  dice: Dice,
  count: number,
  sides: number,
  modifiers: readonly Modifier<Source>[],
): Score<Source> {
  const thrown = roll(dice, count, sides);
  return { roll: thrown, modifiers, total: sumOf(thrown) + totalOf(modifiers) };
}
