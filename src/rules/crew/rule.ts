import type { Dice } from "../core/dice.ts";
import type { Command } from "./commands.ts";
import type { Event } from "./events.ts";
import { refuse, type CrewRefusal } from "./refusals.ts";
import { entryOf, type Character, type Story } from "./story.ts";

/** How one kind of command is judged and played. `resolve` runs only once no refusal stands. */
export interface Rule<Given extends Command> {
  readonly check: (story: Story, command: Given) => CrewRefusal[];
  readonly resolve: (story: Story, command: Given, dice: Dice) => Event[];
}

/** Checks that a character exists and is not dead, then asks `more` about them. */
export function checkLiving(
  story: Story,
  id: string | undefined,
  more: (character: Character) => CrewRefusal[] = () => [],
): CrewRefusal[] {
  const character = entryOf(story.characters, id);
  if (!character) return refuse("noCharacter");
  return character.fate === "dead" ? refuse("dead", { who: character.id }) : more(character);
}

/** As `checkLiving`, for someone who must be able to act. */
export function checkAble(
  story: Story,
  id: string,
  more: (character: Character) => CrewRefusal[] = () => [],
): CrewRefusal[] {
  return checkLiving(story, id, (character) => {
    if (character.fate === "dying") return refuse("dying", { who: id });
    return character.dealt ? more(character) : refuse("notDealt", { who: id });
  });
}

export function checkResource({ resources }: Character): CrewRefusal[] {
  return resources > 0 ? [] : refuse("noResource");
}

/** A character whom the command's check has already found. */
export function characterIn(story: Story, id: string): Character {
  const character = entryOf(story.characters, id);
  if (!character) throw new Error(`The character "${id}" is not in the story`);
  return character;
}
