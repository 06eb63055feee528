import { sumOf, type Dice, type Roll } from "../core/dice.ts";
import { remembered } from "../core/memory.ts";
import { clamp } from "../core/numbers.ts";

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
export const HIGHEST_STEP = 1000;
/** Fair dice never explode this often. It only keeps loaded ones from hanging the table. */
const MOST_THROWS = 64;

function requireWhole(name: string, value: number): void {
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
  const sum = rolls.reduce((total, roll) => total + sumOf(roll), 0);
  return { step, rolls, total: Math.max(sum + modifier, 1), allOnes: rolls.length > 1 && sum === rolls.length };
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

/** Totals are counted as far as this many explosions reach. Higher ones are too rare to move a percentage. */
const MOST_EXPLOSIONS = 8;
const totalsByStep = new Map<number, readonly number[]>();

/** The chance of each total of a step, by index. */
export function chancesOfTotals(step: number): readonly number[] {
  return remembered(totalsByStep, step, () => countTotals(step));
}

function countTotals(step: number): number[] {
  const { dice, modifier } = stepDice(step);
  const length = dice.reduce((sum, sides) => sum + sides) + MOST_EXPLOSIONS * Math.max(...dice, 6);
  const nothingYet: Float64Array = new Float64Array(length).fill(1, 0, 1);
  const totals = Array<number>(length).fill(0);
  for (const [sum, chance] of dice.reduce(withDie, nothingYet).entries()) {
    const total = Math.max(sum + modifier, 1);
    totals[total] = (totals[total] ?? 0) + chance;
  }
  return totals;
}

export const LEVELS = ["poor", "failure", "average", "good", "excellent", "extraordinary"] as const;
export type Level = (typeof LEVELS)[number];
export type Success = Exclude<Level, "poor" | "failure">;

export const LOWEST_DIFFICULTY = 2;
const HIGHEST_DIFFICULTY = 40;

/** For difficulties 2 to 40: the highest Poor total (0 for none), and the lowest total of each better level. */
const THRESHOLDS = {
  poor: [
    0, 0, 0, 0, 1, 1, 2, 3, 4, 4, 5, 5, 6, 7, 7, 8, 9, 10, 11, 12, 12, 13, 14, 15, 16, 17, 17, 17, 19, 20, 21, 22, 22,
    23, 24, 25, 25, 26, 27,
  ],
  good: [
    4, 6, 7, 9, 10, 12, 13, 14, 15, 17, 18, 20, 21, 22, 24, 25, 26, 27, 28, 29, 31, 32, 33, 34, 35, 36, 38, 39, 40, 41,
    42, 43, 45, 46, 47, 48, 50, 51, 52,
  ],
  excellent: [
    6, 8, 10, 11, 13, 15, 16, 18, 19, 21, 22, 24, 26, 27, 29, 30, 32, 33, 34, 35, 37, 38, 40, 41, 42, 43, 45, 46, 47,
    48, 49, 51, 52, 53, 55, 56, 58, 59, 60,
  ],
  extraordinary: [
    8, 10, 12, 14, 17, 19, 20, 22, 24, 25, 27, 29, 32, 33, 35, 37, 38, 39, 41, 42, 44, 45, 47, 48, 49, 51, 52, 54, 55,
    56, 58, 59, 60, 62, 64, 65, 67, 68, 70,
  ],
};

/** Past the end of the table, each threshold keeps its distance from the difficulty (M20). */
export function thresholdOf(level: Exclude<Level, "failure">, difficulty: number): number {
  requireWhole("difficulty", difficulty);
  const row = clamp(difficulty, LOWEST_DIFFICULTY, HIGHEST_DIFFICULTY);
  const listed = level === "average" ? row : (THRESHOLDS[level][row - LOWEST_DIFFICULTY] ?? 0);
  return listed + Math.max(difficulty - row, 0);
}

/** The level that a total earns. It cannot know whether the dice showed all ones. */
export function successLevel(total: number, difficulty: number): Level {
  requireWhole("total", total);
  const counted = Math.max(total, 1);
  if (counted <= thresholdOf("poor", difficulty)) return "poor";
  const successes = ["extraordinary", "excellent", "good", "average"] as const;
  return successes.find((level) => counted >= thresholdOf(level, difficulty)) ?? "failure";
}

/** The exact chance of an Average result or better, counting explosions and the failure on all ones. */
export function stepChance(step: number, difficulty: number): number {
  return chanceOfTotal(step, thresholdOf("average", difficulty));
}
