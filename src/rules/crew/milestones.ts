import { checkRoom, healing } from "./care.ts";
import type { CommandOf } from "./commands.ts";
import type { Event } from "./events.ts";
import { refuse, type CrewRefusal } from "./refusals.ts";
import { characterIn, checkLiving, type Rule } from "./rule.ts";
import type { Character, Story } from "./story.ts";
import { HIGHEST_RATING, type Approach } from "./vocabulary.ts";

type Picking = CommandOf<"pickMilestone">;

function earnersOf({ characters }: Story, milestone: string): string[] {
  return Object.values(characters)
    .filter(({ dealt, fate, milestones }) => dealt && fate !== "dead" && !milestones.some(({ id }) => id === milestone))
    .map(({ id }) => id);
}

export const declareMilestone: Rule<CommandOf<"declareMilestone">> = {
  check: (story, { milestone }) => (earnersOf(story, milestone).length > 0 ? [] : refuse("noCrew")),
  resolve: (story, { milestone: id, size }) => [
    { type: "milestoneDeclared", milestone: { id, size }, characters: earnersOf(story, id) },
  ],
};

/** The swap comes first, so the raise applies to the rating that it leaves. */
function raisedRating({ approaches }: Character, { choice, one, other }: Picking, raise: Approach): number {
  const swapped = raise === one ? other : raise === other ? one : undefined;
  return approaches[(choice === "swap" ? swapped : undefined) ?? raise] + 1;
}

function checkChoice(character: Character, { choice, one, other }: Picking): CrewRefusal[] {
  if (choice === "resource") return checkRoom(character);
  return choice === "swap" && (!one || !other || one === other) ? refuse("badSwap") : [];
}

/** C11 and C12. */
export const pickMilestone: Rule<Picking> = {
  check: (story, command) =>
    checkLiving(story, command.character, (character) => {
      const { raise } = command;
      const size = character.milestones.find(({ id }) => id === command.milestone)?.size;
      if (!size) return refuse("milestoneTaken");
      if (raise && size === "minor") return refuse("noRaiseAtMinor");
      const isCapped = raise && raisedRating(character, command, raise) > HIGHEST_RATING;
      return isCapped ? refuse("ratingCapped", { approach: raise }) : checkChoice(character, command);
    }),
  resolve(story, command) {
    const { character, milestone, choice, one, other, raise } = command;
    const picker = characterIn(story, character);
    const events: Event[] = [{ type: "milestonePicked", character, milestone }];
    if (choice === "resource")
      events.push({ type: "resourcesChanged", character, by: 1, cause: "milestone", other: null });
    if (choice === "swap" && one && other) events.push({ type: "approachesSwapped", character, one, other });
    if (picker.milestones.some(({ id, size }) => id === milestone && size === "major")) events.push(...healing(picker));
    if (raise)
      events.push({ type: "approachRaised", character, approach: raise, rating: raisedRating(picker, command, raise) });
    return events;
  },
};
