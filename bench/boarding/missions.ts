import { boardingFight, type Players } from "../../src/rules/autopilot/boarding/matchup.ts";
import { outcomeOf, reportOf, type Outcome, type Report } from "../../src/rules/autopilot/simulation.ts";
import type { Battle } from "../../src/rules/boarding/battle.ts";
import { MISSIONS, OBJECTIVES, SIDES } from "../../src/rules/boarding/vocabulary.ts";
import { readyBattle, readyDeck } from "../../src/rules/campaign/ready-forces.ts";
import { seededDice } from "../../src/rules/core/dice.ts";
import { range } from "../../src/rules/core/numbers.ts";

/** The ready forces in each of the nine scenarios. */
export function scenarios(deck = readyDeck()): Battle[] {
  return MISSIONS.flatMap((type) => OBJECTIVES.map((objective) => readyBattle({ type, objective }, deck)));
}

/** A refused order throws. */
export function mission(battle: Battle, seed: number, players: Players = {}): Outcome {
  return outcomeOf(boardingFight(battle, seededDice(seed), players));
}

/** Plays a scenario with the seeds from `firstSeed` up. */
export function missions(battle: Battle, runs: number, firstSeed: number, players: Players = {}): Report {
  const outcomes = range(firstSeed, firstSeed + runs - 1).map((seed) => mission(battle, seed, players));
  return reportOf(SIDES, outcomes);
}
