import type { CommandOf } from "./commands.ts";
import type { Event } from "./events.ts";
import { refuse } from "./refusals.ts";
import { characterIn, checkLiving, checkResource, type Rule } from "./rule.ts";
import { entryOf, type Character } from "./story.ts";
import { CRITICAL_WOUND } from "./vocabulary.ts";

/** Wounds add up. Past critical the character is dying, and only the GM can make that death (C6). */
function wounding({ id, wounds }: Character, by: number): Event {
  const fate = wounds + by > CRITICAL_WOUND ? "dying" : "alive";
  return { type: "woundsChanged", character: id, by, wounds: Math.min(wounds + by, CRITICAL_WOUND), fate };
}

export const harm: Rule<CommandOf<"harm">> = {
  check: (story, { character }) => checkLiving(story, character),
  resolve: (story, { character, wounds }) => [wounding(characterIn(story, character), wounds)],
};

export const drain: Rule<CommandOf<"drain">> = {
  check: (story, { character }) => checkLiving(story, character, checkResource),
  resolve: (_story, { character }) => [{ type: "resourcesChanged", character, by: -1, cause: "drain", other: null }],
};

export const move: Rule<CommandOf<"move">> = {
  check: (story, { character }) => (character === undefined ? [] : checkLiving(story, character)),
  resolve: (_story, { move: made, character = null }) => [{ type: "moveMade", move: made, character }],
};

/** Confirms the death of a dying character, or spares them. Sparing also brings back the dead. */
export const settleFate: Rule<CommandOf<"settleFate">> = {
  check(story, { character, dies }) {
    const fate = entryOf(story.characters, character)?.fate;
    if (!fate) return refuse("noCharacter");
    return fate === "dying" || (fate === "dead" && !dies) ? [] : refuse("notDying", { who: character });
  },
  resolve: (_story, { character, dies }) => [{ type: "fateSettled", character, dies }],
};
