import { crewActorAt, crewActors, readStory, threatItems } from "../../documents/crew/characters.ts";
import { text } from "../../documents/text.ts";
import type { Command } from "../../rules/crew/commands.ts";
import { check } from "../../rules/crew/decide.ts";
import type { CrewData } from "../../rules/crew/schema.ts";
import type { Character, Story } from "../../rules/crew/story.ts";
import { choice, type Choice } from "../forms/controls.ts";

/** Whether this user knows of a character: the GM's own stay out of the players' lists. */
export function isCompanion(actor: Actor.Implementation): boolean {
  return actor.hasPlayerOwner || actor.testUserPermission(game.user, "LIMITED");
}

/** The whole story, for previews. `also` is a character outside the world's list, such as an unlinked token's. */
export function wholeStory(also?: Actor.Implementation): Story {
  // A copy stands in for its model, or it would be warned that its model holds its +3.
  const others = crewActors().filter(({ id }) => id !== also?.id);
  return readStory(also?.isToken || also?.pack ? [...others, also] : crewActors(), threatItems());
}

/** The characters in play that this user knows of, with their names. */
export function companionsIn({ characters }: Story): (Character & { readonly name: string })[] {
  return Object.values(characters).flatMap((character) => {
    const actor = crewActorAt(character.id);
    return actor && isCompanion(actor) && character.dealt ? [{ ...character, name: actor.name }] : [];
  });
}

export function crewChoice(story: Story, command: Command, label: string, name = label): Choice {
  return choice("crew", command, check(story, command), label, name);
}

export function healthText({ wounds, fate }: Pick<CrewData, "wounds" | "fate">): string {
  return text(fate === "alive" ? `wound.${wounds}` : `crew.${fate}`);
}

/** A companion's row, for the `people` partial. */
export function personOf(companion: Character & { readonly name: string }, remarks: readonly string[] = []) {
  const { id, name, resources } = companion;
  const state = [healthText(companion), text("crew.resourceCount", { count: resources }), ...remarks].join(" · ");
  return { name, img: crewActorAt(id)?.img, state };
}
