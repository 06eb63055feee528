import type { Dice } from "../core/dice.ts";
import { judgeOf } from "../core/judge.ts";
import type { Decision, Refusal } from "../core/protocol.ts";
import { charge, fight } from "./assault.ts";
import { squadIn, type Battle } from "./battle.ts";
import { cut, smash } from "./breaching.ts";
import { commandSchema, type Command, type CommandOf, type SquadCommand } from "./commands.ts";
import { deploy } from "./deployment.ts";
import { lookAround } from "./detection.ts";
import type { Event } from "./events.ts";
import { now, type Log, type Rule, type SquadRule } from "./log.ts";
import { door, move, run } from "./movement.ts";
import { refusal } from "./refusals.ts";
import { choose, mark, place, reset, setLamp, setTerms, unmark } from "./setup.ts";
import { shoot } from "./shooting.ts";
import { ambush, goToGround, pickUp, watch } from "./stances.ts";
import { conclude, endPhase, extract, start, startClock } from "./turn.ts";
import { finishIfDecided } from "./verdict.ts";

function ofSquad<Given extends SquadCommand>(rule: SquadRule<Given>): Rule<Given> {
  return {
    check(battle, command) {
      const squad = squadIn(battle, command.squad);
      return squad ? rule.check(battle, squad, command) : [refusal("noSquad")];
    },
    resolve: (log, command) => rule.resolve(log, now(log, { id: command.squad }), command),
  };
}

const RULES: { readonly [Type in Command["type"]]: Rule<CommandOf<Type>> } = {
  move: ofSquad(move),
  run: ofSquad(run),
  door: ofSquad(door),
  shoot: ofSquad(shoot),
  charge: ofSquad(charge),
  fight: ofSquad(fight),
  cut: ofSquad(cut),
  smash: ofSquad(smash),
  watch: ofSquad(watch),
  ambush: ofSquad(ambush),
  goToGround: ofSquad(goToGround),
  pickUp: ofSquad(pickUp),
  place: ofSquad(place),
  choose,
  endPhase,
  extract,
  setTerms,
  mark,
  unmark,
  setLamp,
  deploy,
  start,
  startClock,
  conclude,
  reset,
};

function ruleFor<Type extends Command["type"]>(type: Type): Rule<CommandOf<Type>> {
  return RULES[type];
}

const judge = judgeOf<Battle, Command, Event>({
  schema: commandSchema,
  refusalsOf: (battle, command) => ruleFor(command.type).check(battle, command),
  play(battle, command, dice, overridden) {
    const log: Log = { battle, dice, events: [...overridden] };
    ruleFor(command.type).resolve(log, command);
    if (log.battle.mission.stage === "play") lookAround(log);
    finishIfDecided(log);
    return log.events;
  },
});

/** Why `decide` would refuse the command, or undefined if it would play it. Nothing is rolled. */
export const check: (battle: Battle, command: Command) => Refusal | undefined = judge.check;

/** Judges a command, rolls its dice and gives what happened. The battle is left untouched: see `apply`. */
export const decide: (battle: Battle, command: Command, dice: Dice) => Decision<Event> = judge.decide;
