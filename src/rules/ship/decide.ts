import type { Dice } from "../core/dice.ts";
import { judgeOf } from "../core/judge.ts";
import type { Decision, Refusal } from "../core/protocol.ts";
import { shipIn, type Battle } from "./battle.ts";
import { addFault, clearFault, swapFault } from "./chosen-faults.ts";
import { commandSchema, type Command, type CommandOf } from "./commands.ts";
import { noteWreck } from "./damage.ts";
import { dock, repair, seal } from "./engineering.ts";
import type { Event } from "./events.ts";
import { fire } from "./gunnery.ts";
import { fly, lineUp, manoeuvre, place, setSpeed } from "./helm.ts";
import { record, type Log, type Rule } from "./log.ts";
import { refuse } from "./refusals.ts";
import { setMarker } from "./rough-tracking.ts";
import { endTurn, joinFight, rollInitiative, startTurn } from "./turn.ts";
import { reaim } from "./turrets.ts";

const RULES: { readonly [Type in Command["type"]]: Rule<CommandOf<Type>> } = {
  rollInitiative,
  joinFight,
  startTurn,
  endTurn,
  setSpeed,
  manoeuvre,
  fly,
  lineUp,
  reaim,
  fire,
  seal,
  repair,
  place,
  dock,
  setMarker,
  addFault,
  swapFault,
  clearFault,
};

function ruleFor<Type extends Command["type"]>(type: Type): Rule<CommandOf<Type>> {
  return RULES[type];
}

const judge = judgeOf<Battle, Command, Event>({
  schema: commandSchema,
  refusalsOf(battle, command) {
    const ship = shipIn(battle, command.ship);
    return ship ? ruleFor(command.type).check(battle, ship, command) : refuse("noShip");
  },
  play(battle, command, dice, overridden) {
    const ship = shipIn(battle, command.ship);
    if (!ship) throw new Error("A command was allowed for a ship that is not there");
    const log: Log = { battle, dice, ship, events: [] };
    for (const event of overridden) record(log, event);
    ruleFor(command.type).resolve(log, command);
    noteWreck(log, ship);
    return log.events;
  },
});

/** Why `decide` would refuse the command, or undefined if it would play it. Nothing is rolled. */
export const check: (battle: Battle, command: Command) => Refusal | undefined = judge.check;

/** Judges a command, rolls its dice and gives what happened. The battle is left untouched: see `apply`. */
export const decide: (battle: Battle, command: Command, dice: Dice) => Decision<Event> = judge.decide;
