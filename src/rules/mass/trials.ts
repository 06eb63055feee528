import type { Dice } from "../core/dice.ts";
import { totalOf, type Modifier } from "../core/modifiers.ts";
import { chanceOfTotal, LEVELS, LOWEST_DIFFICULTY, rollStep, successLevel, thresholdOf } from "./steps.ts";
import type { Level, StepRoll, Success } from "./steps.ts";
import type { ModifierSource } from "./vocabulary.ts";

/** The parts of a step, the unit's own figure first. */
export type Steps = readonly Modifier<ModifierSource>[];

/** A test before it is rolled. The odds and the roll both come from it, so they cannot differ. */
export interface Trial {
  readonly modifiers: Steps;
  readonly difficulty: number;
  readonly needs: Success;
}

export interface Throw extends StepRoll {
  readonly modifiers: Steps;
}

export interface Test extends Trial, Throw {
  readonly level: Level;
  readonly success: boolean;
}

export function stepOf(modifiers: Steps): number {
  return Math.max(totalOf(modifiers), 1);
}

export function trial(modifiers: Steps, difficulty: number, needs: Success = "average"): Trial {
  return { modifiers, difficulty: Math.max(difficulty, LOWEST_DIFFICULTY), needs };
}

export function chanceOf({ modifiers, difficulty, needs }: Trial): number {
  return chanceOfTotal(stepOf(modifiers), thresholdOf(needs, difficulty));
}

export function throwSteps(dice: Dice, modifiers: Steps): Throw {
  const { step, rolls, total, allOnes } = rollStep(dice, stepOf(modifiers));
  return { step, rolls, total, allOnes, modifiers };
}

export function passes({ total, allOnes }: StepRoll, { difficulty, needs }: Trial): boolean {
  return !allOnes && total >= thresholdOf(needs, difficulty);
}

export function rollTest(dice: Dice, given: Trial): Test {
  const { modifiers, difficulty, needs } = given;
  const thrown = rollStep(dice, stepOf(modifiers));
  const { step, rolls, total, allOnes } = thrown;
  const earned = successLevel(total, difficulty);
  const level = allOnes && LEVELS.indexOf(earned) > LEVELS.indexOf("failure") ? "failure" : earned;
  return { modifiers, difficulty, needs, step, rolls, total, allOnes, level, success: passes(thrown, given) };
}
