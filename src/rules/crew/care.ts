import type { CommandOf } from "./commands.ts";
import type { Event } from "./events.ts";
import { refuse, type CrewRefusal } from "./refusals.ts";
import { characterIn, checkAble, checkLiving, checkResource, type Rule } from "./rule.ts";
import type { Character } from "./story.ts";
import { MOST_RESOURCES } from "./vocabulary.ts";

/** One wound level less. The dying are one past critical, so they come back to it. */
export function healing({ id, wounds, fate }: Character): Event[] {
  if (wounds === 0 && fate === "alive") return [];
  return [
    { type: "woundsChanged", character: id, by: -1, wounds: fate === "dying" ? wounds : wounds - 1, fate: "alive" },
  ];
}

export function checkRoom({ id, resources }: Character): CrewRefusal[] {
  return resources < MOST_RESOURCES ? [] : refuse("resourcesFull", { who: id });
}

/** C7. */
export const heal: Rule<CommandOf<"heal">> = {
  check: (story, { character, patient }) => [
    ...checkLiving(story, patient, (hurt) => (healing(hurt).length > 0 ? [] : refuse("unhurt", { who: patient }))),
    ...checkAble(story, character, checkResource),
  ],
  resolve: (story, { character, patient }) => [
    { type: "resourcesChanged", character, by: -1, cause: "healing", other: patient },
    ...healing(characterIn(story, patient)),
  ],
};

/** C4. */
export const give: Rule<CommandOf<"give">> = {
  check: (story, { character, to }) => [
    ...(character === to ? refuse("sameCharacter") : []),
    ...checkAble(story, character, checkResource),
    ...checkLiving(story, to, checkRoom),
  ],
  resolve: (_story, { character, to }) => [
    { type: "resourcesChanged", character, by: -1, cause: "gift", other: to },
    { type: "resourcesChanged", character: to, by: 1, cause: "gift", other: character },
  ],
};
