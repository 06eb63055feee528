import type { Dice } from "../core/dice.ts";
import { judge, type Decision, type Refusal } from "../core/protocol.ts";
import type { Battle } from "./battle.ts";
import { commandSchema, type Command, type CommandOf } from "./commands.ts";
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

function verdictOn(battle: Battle, given: Command) {
  return judge(commandSchema, given, (command) => ruleFor(command.type).check(battle, command));
}

/** Why `decide` would refuse the command, or undefined if it would play it. Nothing is rolled. */
export function check(battle: Battle, command: Command): Refusal | undefined {
  return verdictOn(battle, command).refusal;
}

/** Judges a command, rolls its dice and gives what happened. The battle is left untouched: see `apply`. */
export function decide(battle: Battle, given: Command, dice: Dice): Decision<Event> {
  const verdict = verdictOn(battle, given);
  if (verdict.refusal) return { ok: false, refusal: verdict.refusal };
  const { command, overridden } = verdict;
  const log: Log = { battle, dice, events: [] };
  for (const refusal of overridden) record(log, { type: "overridden", refusal }, "unit" in command ? command.unit : "");
  ruleFor(command.type).resolve(log, command);
  return { ok: true, events: log.events };
}
