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

/** Whether this user knows of a character: the GM's own stay out of the players' lists. */
export function isCompanion(actor: Actor.Implementation | undefined): boolean {
  return !!actor && (actor.hasPlayerOwner || actor.testUserPermission(game.user, "LIMITED"));
}

/** A threat item, or one of the GM's people or creatures. */
export type ThreatDocument = Item.Implementation | Actor.Implementation;

/** A copy whose token the GM has hidden is secret again. */
function readThreat(document: ThreatDocument): Threat {
  const threat = systemOf(document, threatSchema);
  return document instanceof Actor && document.token?.hidden ? { ...threat, revealed: false } : threat;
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
export function readStory(actors: readonly Actor.Implementation[], threats: readonly ThreatDocument[]): Story {
  return {
    characters: readable(actors, readCharacter),
    threats: readable(threats, readThreat),
    contests: {},
    rules: houseRules().crew,
  };
}
