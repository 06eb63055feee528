import { applyOne } from "../../boarding/apply.ts";
import { onDeck, squadIn, type Battle } from "../../boarding/battle.ts";
import type { Command } from "../../boarding/commands.ts";
import type { Event } from "../../boarding/events.ts";
import type { Point } from "../../boarding/geometry.ts";
import { refuse, refuseIf } from "../../boarding/refusals.ts";
import { boardingRules } from "../../boarding/rules.ts";
import { knownTo } from "../../boarding/secrecy.ts";
import type { Side } from "../../boarding/vocabulary.ts";
import type { Dice } from "../../core/dice.ts";
import type { Refusal } from "../../core/protocol.ts";
import { defineRules, record } from "../../core/rule-set.ts";
import { playPhaseFor, playPhaseSchema, type PlayPhase, type Tactician } from "./orders.ts";
import { tactician } from "./tactician.ts";

/** A battle being played, and the events so far. */
export interface Run {
  battle: Battle;
  readonly events: Event[];
}

/** The rules judge each of the computer's orders as they would a player's. */
export function give(run: Run, command: Command, dice: Dice): void {
  const played = boardingRules.playOwn(run.battle, command, dice);
  if (!played.ok) throw new Error(`The rules refused the computer's ${command.type}: ${played.refusal.code}`);
  run.battle = played.state;
  run.events.push(...played.events);
}

/** A side's orders for the present stage or phase. Each is to be played before the next is asked for. */
function* ordersOf(run: Run, side: Side, player: Tactician): Generator<Command> {
  for (const command of player(() => knownTo(run.battle, side), side)) {
    yield command;
    if (run.battle.mission.stage === "over") return;
  }
}

/** Plays a side's choice of stratagems, its deployment, or its present phase, which it ends. */
export function playPhase(run: Run, side: Side, dice: Dice, player = tactician): void {
  for (const command of ordersOf(run, side, player)) give(run, command, dice);
  const { stage, phase } = run.battle.mission;
  if (stage === "play") give(run, { type: "endPhase", side, phase }, dice);
}

export function awaitsPlayers(battle: Battle, side: Side, spare: readonly string[]): boolean {
  return onDeck(battle, side).some(({ id }) => spare.includes(id));
}

function sparing(spare: readonly string[]): Tactician {
  return function* (look, side) {
    for (const command of tactician(look, side)) {
      if ("squad" in command ? !spare.includes(command.squad) : !awaitsPlayers(look(), side, spare)) yield command;
    }
  };
}

function checkPhase(battle: Battle, { side, stage, round, phase }: PlayPhase): Refusal[] {
  const { mission } = battle;
  if (mission.stage === "over") return refuse("over");
  const isNow = mission.stage === stage && mission.round === round && mission.phase === phase;
  return refuseIf(!isNow || (stage === "play" && mission.side !== side), "phaseGone");
}

/** One order of a proposal. For an order to a squad, `from` and `to` are where it should be before and after. */
export interface Step {
  readonly command: Command;
  readonly from?: Point;
  readonly to?: Point;
}

/** Dice that always fall just above the middle. */
const middling: Dice = (sides) => Math.floor(sides / 2) + 1;

/**
 * What the computer means to do, as far as its side can tell: it rolls nothing, and supposes middling dice. The real
 * dice, and what its squads run into, may change the later orders. It is empty when the phase is not this side's.
 */
export function proposePhase(battle: Battle, side: Side, spare: readonly string[] = []): Step[] {
  if (checkPhase(battle, playPhaseFor(battle, side)).length > 0) return [];
  const run: Run = { battle: knownTo(battle, side), events: [] };
  const steps: Step[] = [];
  for (const command of ordersOf(run, side, sparing(spare))) {
    const place = () => ("squad" in command ? squadIn(run.battle, command.squad)?.at : undefined);
    const from = place();
    // The rule alone is played. A whole command would also end a mission in which no attacker has been found yet.
    const log = { state: run.battle, dice: middling, events: [], applyOne };
    boardingRules.ruleFor(command).resolve(log, command);
    run.battle = log.state;
    const to = place();
    steps.push({ command, ...(from && to && { from, to }) });
  }
  return steps;
}

/** At the table a whole phase is one command, so it makes one card and is undone at once. */
export const tacticianRules = defineRules<Battle, PlayPhase, Event>({
  schema: playPhaseSchema,
  rules: {
    playPhase: {
      givenBy: "gm",
      check: checkPhase,
      resolve(log, { side, spare = [] }) {
        const run: Run = { battle: log.state, events: [] };
        if (!awaitsPlayers(run.battle, side, spare)) playPhase(run, side, log.dice, sparing(spare));
        else for (const command of ordersOf(run, side, sparing(spare))) give(run, command, log.dice);
        record(log, ...run.events);
      },
    },
  },
  applyOne,
  overridden: (refusal) => ({ type: "overridden", refusal }),
});
