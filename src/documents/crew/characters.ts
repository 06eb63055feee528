import { crewSchema, threatSchema, type Threat } from "../../rules/crew/schema.ts";
import type { Character, Story } from "../../rules/crew/story.ts";
import { documentAt } from "../foundry/untyped.ts";
import { houseRules } from "../house-rules.ts";
import { attempt, Refused } from "../refusals.ts";
import { systemOf } from "../stored.ts";

// In the rules, a character's or a threat's id is its document's uuid.

export function crewActorAt(uuid: string): Actor.Implementation | undefined {
  const document = documentAt(uuid);
  return document instanceof Actor && document.type === "crew" ? document : undefined;
}

export function readCharacter(actor: Actor.Implementation): Character {
  return { ...systemOf(actor, crewSchema), id: actor.uuid };
}

export function characterAt(uuid: string): Character | undefined {
  const actor = crewActorAt(uuid);
  return actor && readCharacter(actor);
}

export function crewActors(): Actor.Implementation[] {
  return game.actors.filter(({ type }) => type === "crew");
}

export function threatItems(): Item.Implementation[] {
  return game.items.filter(({ type }) => type === "threat");
}

/** The documents that can be read, by uuid. One that is damaged is left out, and stops only what names it. */
function readable<Document extends { readonly uuid: string }, Value>(
  documents: readonly Document[],
  read: (document: Document) => Value,
) {
  const entries = documents.flatMap((document) => {
    const value = attempt(() => read(document));
    return value instanceof Refused ? [] : [[document.uuid, value] as const];
  });
  return Object.fromEntries(entries);
}

/** The story as far as it concerns some characters and threats. */
export function readStory(actors: readonly Actor.Implementation[], threats: readonly Item.Implementation[]): Story {
  return {
    characters: readable(actors, readCharacter),
    threats: readable(threats, (item): Threat => systemOf(item, threatSchema)),
    contests: {},
    rules: houseRules().crew,
  };
}
