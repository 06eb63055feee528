import type { Dice } from "../core/dice.ts";
import { judge, type Decision, type Refusal } from "../core/protocol.ts";
import { give, heal } from "./care.ts";
import { commandSchema, type Command, type CommandOf } from "./commands.ts";
import { openContest, withdraw } from "./contests.ts";
import { deal } from "./creation.ts";
import type { Event } from "./events.ts";
import { drain, harm, move, settleFate } from "./gm-moves.ts";
import { declareMilestone, pickMilestone } from "./milestones.ts";
import { changeApproach, roll, takeStyle } from "./rolls.ts";
import type { Rule } from "./rule.ts";
import type { Story } from "./story.ts";

const RULES: { readonly [Type in Command["type"]]: Rule<CommandOf<Type>> } = {
  deal,
  roll,
  takeStyle,
  heal,
  give,
  pickMilestone,
  openContest,
  withdraw,
  changeApproach,
  harm,
  drain,
  move,
  settleFate,
  declareMilestone,
};

function ruleFor<Type extends Command["type"]>(type: Type): Rule<CommandOf<Type>> {
  return RULES[type];
}

function verdictOn(story: Story, given: Command) {
  return judge(commandSchema, given, (command) => ruleFor(command.type).check(story, command));
}

/** Why `decide` would refuse the command, or undefined if it would play it. Nothing is rolled. */
export function check(story: Story, command: Command): Refusal | undefined {
  return verdictOn(story, command).refusal;
}

/** Judges a command, rolls its dice and gives what happened. The story is left untouched: see `apply`. */
export function decide(story: Story, given: Command, dice: Dice): Decision<Event> {
  const verdict = verdictOn(story, given);
  if (verdict.refusal) return { ok: false, refusal: verdict.refusal };
  const overridden = verdict.overridden.map((refusal): Event => ({ type: "overridden", refusal }));
  return { ok: true, events: [...overridden, ...ruleFor(verdict.command.type).resolve(story, verdict.command, dice)] };
}
