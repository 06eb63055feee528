import { assassinationTargetIn, fullSizeOf, generatorsIn, type Battle } from "../../boarding/battle.ts";
import type { Event } from "../../boarding/events.ts";
import { lastRoundOf } from "../../boarding/mission.ts";
import { problemIf } from "../../boarding/problem-codes.ts";
import { SIDES, type Phase, type Side } from "../../boarding/vocabulary.ts";
import type { Dice } from "../../core/dice.ts";
import type { Refusal } from "../../core/protocol.ts";
import type { Matchup, Outcome } from "../simulation.ts";
import type { Tactician } from "./orders.ts";
import { give, playPhase, type Run } from "./phase.ts";

/** A clock that nothing has started by this round is started by hand, as a GM would (B20). */
export const PATIENCE = 20;

/** What happened in one side's phase or, in round 0, up to the start of play. */
export interface PlayedPhase {
  readonly round: number;
  readonly side: Side;
  readonly phase: Phase;
  readonly events: readonly Event[];
  /** The whole battle afterwards, secrets included. */
  readonly battle: Battle;
}

/** Who plays a side in place of the computer's own tactician. */
export type Players = Readonly<Partial<Record<Side, Tactician>>>;

/** Takes a battle from any stage to the start of play. A list or deck that breaks a limit plays on (B31). */
function begin(run: Run, players: Players, dice: Dice): void {
  const playBoth = () => SIDES.forEach((side) => playPhase(run, side, dice, players[side]));
  if (run.battle.mission.stage === "over") give(run, { type: "reset" }, dice);
  if (run.battle.mission.stage === "setup") {
    playBoth();
    give(run, { type: "deploy", override: ["creation"] }, dice);
  }
  if (run.battle.mission.stage === "deployment") {
    playBoth();
    give(run, { type: "start" }, dice);
  }
}

/** Plays a mission on from where it stands, to its verdict. One that is over is played again from its setup. */
export function* boardingFight(start: Battle, dice: Dice, players: Players = {}): Generator<PlayedPhase, Outcome> {
  const run: Run = { battle: start, events: [] };
  begin(run, players, dice);
  yield { round: 0, side: "attacker", phase: "movement", events: run.events.splice(0), battle: run.battle };
  while (run.battle.mission.stage === "play") {
    const { mission } = run.battle;
    const { round, side, phase } = mission;
    if (round >= PATIENCE && lastRoundOf(mission) === undefined) give(run, { type: "startClock" }, dice);
    if (run.battle.mission.stage === "play") playPhase(run, side, dice, players[side]);
    yield { round, side, phase, events: run.events.splice(0), battle: run.battle };
  }
  const { verdict, round } = run.battle.mission;
  return { winner: SIDES.find((side) => side === verdict), rounds: round };
}

export interface BoardingSetup {
  readonly game: "boarding";
  readonly start: Battle;
}

export interface BoardingMatchup extends Matchup {
  readonly setup: BoardingSetup;
  readonly start: Battle;
  readonly play: (dice: Dice) => Generator<PlayedPhase, Outcome>;
}

/** Why playing a battle out would tell nothing, with the side at fault if there is one. */
export interface Unplayable {
  readonly refusal: Refusal;
  readonly side?: Side;
}

function whyUnplayable(battle: Battle): Unplayable | undefined {
  const { objective } = battle.mission;
  const faultOf = (side: Side, [refusal]: Refusal[]) => (refusal ? [{ refusal, side }] : []);
  const isAbsent = (side: Side) => !battle.squads.some((squad) => squad.side === side && fullSizeOf(squad) > 0);
  const hasNoGenerator = objective === "sabotage" && generatorsIn(battle).length === 0;
  return [
    ...SIDES.flatMap((side) => faultOf(side, problemIf(isAbsent(side), "noSquads"))),
    ...faultOf("defender", problemIf(objective === "assassination" && !assassinationTargetIn(battle), "noHq")),
    ...problemIf(hasNoGenerator, "generators", { chosen: 0 }).map((refusal) => ({ refusal })),
  ][0];
}

export function boardingMatchup(start: Battle): BoardingMatchup | Unplayable {
  const setup = { game: "boarding", start } as const;
  return whyUnplayable(start) ?? { setup, start, sides: SIDES, play: (dice) => boardingFight(start, dice) };
}
