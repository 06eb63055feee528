import { clamp } from "../core/numbers.ts";
import { chanceOfTotal, requireWhole } from "./steps.ts";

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
