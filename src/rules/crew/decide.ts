import type { Dice } from "../core/dice.ts";
import { malformed, standingRefusal, type Decision, type Refusal } from "../core/protocol.ts";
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

/** Why `decide` would refuse the command, or undefined if it would play it. Nothing is rolled. */
export function check(story: Story, given: Command): Refusal | undefined {
  const parsed = commandSchema.safeParse(given);
  if (!parsed.success) return malformed(parsed.error);
  return standingRefusal(ruleFor(given.type).check(story, parsed.data), given.override);
}

/** Judges a command, rolls its dice and gives what happened. The story is left untouched: see `apply`. */
export function decide(story: Story, given: Command, dice: Dice): Decision<Event> {
  const refusal = check(story, given);
  if (refusal) return { ok: false, refusal };
  const [command, rule] = [commandSchema.parse(given), ruleFor(given.type)];
  const overridden = rule.check(story, command).map((waived): Event => ({ type: "overridden", refusal: waived }));
  return { ok: true, events: [...overridden, ...rule.resolve(story, command, dice)] };
}
