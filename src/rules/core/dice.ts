import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

/** Throws one die and gives its face, from 1 to `sides`. The rules' only source of chance. */
export type Dice = (sides: number) => number;

/** Dice as they fell, kept in events so that a card can show them and nothing is rolled twice. */
export interface Roll {
  readonly sides: number;
  readonly faces: readonly number[];
}

export function roll(dice: Dice, count: number, sides: number): Roll {
  const faces: number[] = [];
  for (let thrown = 0; thrown < count; thrown++) faces.push(dice(sides));
  return { sides, faces };
}

export function sumOf({ faces }: Roll): number {
  return faces.reduce((sum, face) => sum + face, 0);
}

/** One of the options at random. No die is thrown when there is no choice. */
export function pick<Option>(dice: Dice, options: readonly Option[]): Option | undefined {
  return options[options.length > 1 ? dice(options.length) - 1 : 0];
}

/** Dice that fall the same way for the same whole-number seed. */
export function seededDice(seed: number): Dice {
  const generator = xoroshiro128plus(seed);
  // The first draws of neighbouring seeds are alike; a jump separates them.
  generator.jump();
  return (sides) => uniformInt(generator, 1, sides);
}

/** Every roll held anywhere in some events, in order. */
export function rollsIn(value: unknown): Roll[] {
  if (typeof value !== "object" || value === null) return [];
  return isRoll(value) ? [value] : Object.values(value).flatMap(rollsIn);
}

function isRoll(value: object): value is Roll {
  return "sides" in value && "faces" in value;
}

/** A seed that is drawn for the user is short enough to note down. */
export const HIGHEST_NEW_SEED = 99_999;
