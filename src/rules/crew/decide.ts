import type { Dice } from "../core/dice.ts";
import { judgeOf } from "../core/judge.ts";
import type { Decision, Refusal } from "../core/protocol.ts";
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

const judge = judgeOf<Story, Command, Event>({
  schema: commandSchema,
  refusalsOf: (story, command) => ruleFor(command.type).check(story, command),
  play: (story, command, dice, overridden) => [...overridden, ...ruleFor(command.type).resolve(story, command, dice)],
});

/** Why `decide` would refuse the command, or undefined if it would play it. Nothing is rolled. */
export const check: (story: Story, command: Command) => Refusal | undefined = judge.check;

/** Judges a command, rolls its dice and gives what happened. The story is left untouched: see `apply`. */
export const decide: (story: Story, command: Command, dice: Dice) => Decision<Event> = judge.decide;
