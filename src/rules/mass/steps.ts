import type { Dice, Roll } from "../core/dice.ts";

export interface StepDice {
  /** Each die's sides, largest first. */
  readonly dice: number[];
  readonly modifier: number;
}

/** A step as it fell. Each die has its own roll, whose later faces are its explosions. */
export interface StepRoll {
  readonly step: number;
  readonly rolls: readonly Roll[];
  readonly total: number;
  /** Two or more dice all showed 1, which fails any test (M1). */
  readonly allOnes: boolean;
}

/** Steps 3 to 13. Every higher step is one of these, plus larger dice. */
const CYCLE = [[4], [6], [8], [10], [12], [6, 6], [8, 6], [10, 6], [10, 8], [10, 10], [12, 10]];
const CYCLE_START = 3;
const HIGHEST_STEP = 1000;
/** Fair dice never explode this often. It only keeps loaded ones from hanging the table. */
const MOST_THROWS = 64;

export function requireWhole(name: string, value: number): void {
  if (!Number.isInteger(value)) throw new RangeError(`The ${name} must be a whole number, not ${value}`);
}

/** The dice of a step. A step below 1 counts as 1 (M1). */
export function stepDice(step: number): StepDice {
  requireWhole("step", step);
  if (step > HIGHEST_STEP) throw new RangeError(`The step must be ${HIGHEST_STEP} or less, not ${step}`);
  const rank = Math.max(step - CYCLE_START, 0);
  const dice = [...(CYCLE[rank % CYCLE.length] ?? [])];
  for (let cycle = 1; cycle * CYCLE.length <= rank; cycle++) dice.push(...(cycle % 2 === 1 ? [20] : [10, 8]));
  return { dice: dice.sort((one, other) => other - one), modifier: Math.min(Math.max(step, 1) - CYCLE_START, 0) };
}

function explode(dice: Dice, sides: number): Roll {
  const faces = [dice(sides)];
  while (faces.at(-1) === sides && faces.length < MOST_THROWS) faces.push(dice(sides));
  return { sides, faces };
}

export function rollStep(dice: Dice, step: number): StepRoll {
  const { dice: sizes, modifier } = stepDice(step);
  const rolls = sizes.map((sides) => explode(dice, sides));
  const faces = rolls.flatMap((roll) => roll.faces);
  const total = faces.reduce((sum, face) => sum + face, modifier);
  return { step, rolls, total: Math.max(total, 1), allOnes: rolls.length > 1 && faces.every((face) => face === 1) };
}

/** The chances of each sum once an exploding die is added. Sums past the end of the list are left out. */
function withDie(chances: Float64Array, sides: number): Float64Array {
  const next = new Float64Array(chances.length);
  for (let sum = 1; sum < next.length; sum++) {
    // The top face adds its value and starts the same die again.
    let ways = next[sum - sides] ?? 0;
    for (let face = 1; face < sides && face <= sum; face++) ways += chances[sum - face] ?? 0;
    next[sum] = ways / sides;
  }
  return next;
}

/** The exact chance that a step reaches a total (of at least 2) without showing all ones. */
export function chanceOfTotal(step: number, total: number): number {
  const { dice, modifier } = stepDice(step);
  const needed = Math.max(total - modifier, dice.length > 1 ? dice.length + 1 : 0);
  if (needed > MOST_THROWS * dice.reduce((sum, sides) => sum + sides)) return 0;
  const nothingYet: Float64Array = new Float64Array(needed).fill(1, 0, 1);
  const short = dice.reduce(withDie, nothingYet).reduce((sum, chance) => sum + chance);
  return Math.max(1 - short, 0);
}
