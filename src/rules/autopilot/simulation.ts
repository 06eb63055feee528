import { seededDice, type Dice } from "../core/dice.ts";
import { range } from "../core/numbers.ts";

/** A fight that is still undecided after this many rounds is a draw. */
export const ROUND_LIMIT = 100;
/** The normal deviate of a 95% interval. */
const Z = 1.96;
/** The generator keeps 32 bits of its seed. */
export const SEEDS = 2 ** 32;
const MARKS_KEPT = 12;

export interface Outcome {
  /** Undefined for a draw. */
  readonly winner: string | undefined;
  readonly rounds: number;
}

/** A fight that can be played again and again. It yields after each turn, for a host that records it. */
export interface Matchup {
  readonly sides: readonly string[];
  readonly play: (dice: Dice) => Generator<unknown, Outcome>;
}

export interface Report {
  readonly runs: number;
  readonly wins: Readonly<Record<string, number>>;
  readonly draws: number;
  readonly medianRounds: number;
}

export function medianOf(values: readonly number[]): number {
  const sorted = values.toSorted((one, other) => one - other);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2;
}

export function reportOf(sides: readonly string[], outcomes: readonly Outcome[]): Report {
  const wonBy = (side: string | undefined) => outcomes.filter(({ winner }) => winner === side).length;
  return {
    runs: outcomes.length,
    wins: Object.fromEntries(sides.map((side) => [side, wonBy(side)])),
    draws: wonBy(undefined),
    medianRounds: medianOf(outcomes.map(({ rounds }) => rounds)),
  };
}

/** Wilson's 95% interval for a rate, which stays honest near 0 and 1 and after few runs. */
export function intervalOf(count: number, runs: number): { readonly low: number; readonly high: number } {
  const middle = (count + Z ** 2 / 2) / (runs + Z ** 2);
  const half = (Z * Math.sqrt((count * (runs - count)) / (runs || 1) + Z ** 2 / 4)) / (runs + Z ** 2);
  return { low: count === 0 ? 0 : middle - half, high: count === runs ? 1 : middle + half };
}

/** Each run has dice of its own, so that it falls the same way whichever thread plays it, and whenever. */
export function diceOfRun(seed: number, run: number): Dice {
  return seededDice((seededDice(seed)(SEEDS) + run) % SEEDS);
}

export function outcomeOf(fight: Generator<unknown, Outcome>): Outcome {
  for (let turn = fight.next(); ; turn = fight.next()) if (turn.done) return turn.value;
}

/** Plays a matchup many times on this thread. */
export function simulate({ sides, play }: Matchup, runs: number, seed: number): Report {
  const outcomes = range(0, runs - 1).map((run) => outcomeOf(play(diceOfRun(seed, run))));
  return reportOf(sides, outcomes);
}

/**
 * Gives a function that is told how many runs are over at a time in milliseconds, and answers how many seconds are left
 * once it can tell. It goes by the latest pace, since the first runs are the slowest.
 */
export function countdown(runs: number): (done: number, time: number) => number | undefined {
  let marks: { readonly done: number; readonly time: number }[] = [];
  return (done, time) => {
    if (done > (marks.at(-1)?.done ?? 0)) marks = [...marks.slice(-MARKS_KEPT), { done, time }];
    const [first] = marks;
    if (!first || first.done === done) return undefined;
    return Math.ceil(((runs - done) * (time - first.time)) / (done - first.done) / 1000);
  };
}
