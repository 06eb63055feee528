import { sumOf } from "../core/dice.ts";
import { rollScore, totalOf, withoutZeros, type Modifier } from "../core/modifiers.ts";
import type { CommandOf } from "./commands.ts";
import { answer, checkAwaited } from "./contests.ts";
import type { Event } from "./events.ts";
import { outcomeUnder } from "./outcomes.ts";
import { refuse } from "./refusals.ts";
import { characterIn, checkAble, checkLiving, checkResource, type Rule } from "./rule.ts";
import type { CrewScore } from "./schema.ts";
import { entryOf, type Character } from "./story.ts";
import { checkThreat, moveClock, rewardsOf, SEGMENTS } from "./threats.ts";
import type { ModifierSource } from "./vocabulary.ts";

export const RESOURCE_BONUS = 2;

type Attempt = Pick<CommandOf<"roll">, "approach" | "traits" | "resource">;

/** All that is added to the 2d6 (C3, C5, C13). */
export function modifiersOf(
  character: Character,
  { approach, traits = [], resource }: Attempt,
): Modifier<ModifierSource>[] {
  const ticked = character.traits.filter(({ id }) => traits.includes(id));
  return [
    { source: "approach", value: character.approaches[approach], of: approach },
    ...ticked.map(({ id, bonus }) => ({ source: "trait", value: bonus, of: id }) as const),
    ...withoutZeros<ModifierSource>([
      { source: "resource", value: resource ? RESOURCE_BONUS : 0 },
      { source: "help", value: character.help },
    ]),
  ];
}

export const roll: Rule<CommandOf<"roll">> = {
  check: (story, { character: id, traits = [], resource, threat, contest }) =>
    checkAble(story, id, (character) => [
      ...(traits.every((ticked) => character.traits.some((trait) => trait.id === ticked)) ? [] : refuse("noTrait")),
      ...(resource ? checkResource(character) : []),
      ...(contest === undefined ? checkThreat(story, threat) : checkAwaited(story, contest, id)),
    ]),
  resolve(story, command, dice) {
    const { character, approach, contest: id } = command;
    const {
      roll: thrown,
      modifiers,
      total,
    } = rollScore(dice, 2, 6, modifiersOf(characterIn(story, character), command));
    const score: CrewScore = { roll: { sides: 6, faces: thrown.faces }, modifiers, total };
    const outcome = outcomeUnder(story.rules, total);
    const contest = id === undefined ? null : { id, round: entryOf(story.contests, id)?.round ?? 1 };
    const threat = contest ? null : (command.threat ?? null);
    const spent: Event[] = command.resource
      ? [{ type: "resourcesChanged", character, by: -1, cause: "roll", other: null }]
      : [];
    return [
      { type: "rolled", character, approach, score, outcome, threat, contest, revised: false },
      ...spent,
      ...(contest
        ? answer(story, contest.id, character, { approach, score })
        : rewardsOf(story, character, outcome, threat)),
    ];
  },
};

/** C15. The dice stand, and a threat's clock moves by the difference. */
export const changeApproach: Rule<CommandOf<"changeApproach">> = {
  check: (story, { character, score, approach }) =>
    checkLiving(story, character, () =>
      score.modifiers.some(({ source, of }) => source === "approach" && of === approach) ? refuse("nothingToDo") : [],
    ),
  resolve(story, { character, score: old, approach, threat = null }) {
    const value = characterIn(story, character).approaches[approach];
    const modifiers = old.modifiers.map((each) =>
      each.source === "approach" ? { ...each, value, of: approach } : each,
    );
    const score = { roll: old.roll, modifiers, total: sumOf(old.roll) + totalOf(modifiers) };
    const outcome = outcomeUnder(story.rules, score.total);
    return [
      { type: "rolled", character, approach, score, outcome, threat, contest: null, revised: true },
      ...rewardsOf(story, character, outcome, null),
      ...moveClock(story, threat, SEGMENTS[outcome] - SEGMENTS[outcomeUnder(story.rules, old.total)]),
    ];
  },
};

/** C3. */
export const takeStyle: Rule<CommandOf<"takeStyle">> = {
  check: (story, { character, choice, ally }) =>
    checkLiving(story, character, ({ style }) => {
      if (!style) return refuse("noStyle");
      if (choice !== "help") return [];
      return ally === character ? refuse("sameCharacter") : checkLiving(story, ally);
    }),
  resolve: (_story, { character, choice, ally = null }) => [
    { type: "styleTaken", character, choice, ally: choice === "help" ? ally : null },
  ],
};
