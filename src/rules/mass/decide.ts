import type { Dice } from "../core/dice.ts";
import { judgeOf } from "../core/judge.ts";
import type { Decision, Refusal } from "../core/protocol.ts";
import type { Battle } from "./battle.ts";
import { commandSchema, type Command, type CommandOf, type FullCommand } from "./commands.ts";
import type { Event } from "./events.ts";
import { record, type Log, type Rule } from "./log.ts";
import { testMorale } from "./losses.ts";
import { declare, inspire, lock, ready } from "./orders.ts";
import { arrange, dismiss, enlist, grantBonus } from "./roster.ts";
import { decline, end, follow, pursue, resolve } from "./turn.ts";

const RULES: { readonly [Type in Command["type"]]: Rule<CommandOf<Type>> } = {
  enlist,
  arrange,
  dismiss,
  decline,
  follow,
  pursue,
  declare,
  ready,
  lock,
  inspire,
  resolve,
  testMorale,
  grantBonus,
  end,
};

function ruleFor<Type extends Command["type"]>(type: Type): Rule<CommandOf<Type>> {
  return RULES[type];
}

const judge = judgeOf<Battle, FullCommand, Event>({
  schema: commandSchema,
  refusalsOf: (battle, command) => ruleFor(command.type).check(battle, command),
  play(battle, command, dice, overridden) {
    const log: Log = { battle, dice, events: [] };
    for (const event of overridden) record(log, event, "unit" in command ? command.unit : "");
    ruleFor(command.type).resolve(log, command);
    return log.events;
  },
});

/** Why `decide` would refuse the command, or undefined if it would play it. Nothing is rolled. */
export const check: (battle: Battle, command: Command) => Refusal | undefined = judge.check;

/** Judges a command, rolls its dice and gives what happened. The battle is left untouched: see `apply`. */
export const decide: (battle: Battle, command: Command, dice: Dice) => Decision<Event> = judge.decide;
