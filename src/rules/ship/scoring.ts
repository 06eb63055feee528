import { bringReinforcements, giveUpWhenBeaten } from "./arrivals.ts";
import { record, type Log } from "./log.ts";
import { holdersOf, resultOf, scoreOf } from "./objectives.ts";

function namesOf({ state }: Log) {
  return state.objectives?.sides.map(({ side, name }) => ({ side, name })) ?? [];
}

function declareResult(log: Log, round: number): boolean {
  const result = resultOf(log.state);
  if (result) record(log, { type: "fightDecided", result: { ...result, round }, sides: namesOf(log) });
  return result !== undefined;
}

/**
 * Brings a fight up to date with its objectives, as `round` is played or begins (T7–T10). A second call changes
 * nothing, so it may follow every command, however the host's tracker moved.
 */
export function followObjectives(log: Log, round = log.state.fight?.round ?? 0): void {
  const { objectives, fight } = log.state;
  if (!objectives || !fight || scoreOf(log.state).result) return;
  if (round === 0) return bringReinforcements(log, round);
  const score = scoreOf(log.state);
  // Objectives that are set in the middle of a fight score no round that is past.
  if (score.fight !== fight.id) record(log, { type: "scoreOpened", fight: fight.id, round: round - 1 });
  else if (score.round < round - 1) {
    record(log, { type: "roundScored", round: round - 1, holders: holdersOf(log.state), sides: namesOf(log) });
    if (declareResult(log, round - 1)) return;
  }
  bringReinforcements(log, round);
  giveUpWhenBeaten(log);
  declareResult(log, round);
}
