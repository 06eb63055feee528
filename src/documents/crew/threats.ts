import type { Story } from "../../rules/crew/story.ts";
import { isFighting } from "../boarding/secrecy.ts";
import { documentAt } from "../foundry/untyped.ts";
import { isOutByRules } from "../statuses.ts";
import { sees } from "../viewer.ts";
import { crewActorAt, crewActors, readStory, type ThreatDocument } from "./characters.ts";
import { isNpc } from "./npcs.ts";

// What the crew rolls against: the world's threats, and the GM's people and creatures.

export function threatItems(): Item.Implementation[] {
  return game.items.filter(({ type }) => type === "threat");
}

export function threatAt(uuid: string): ThreatDocument | undefined {
  const document = documentAt(uuid);
  if (document instanceof Actor) return isNpc(document) ? document : undefined;
  return threatItems().find((item) => item === document);
}

/** A copy goes by its token's name, which has its number. */
export function threatName(threat: ThreatDocument): string {
  return (threat instanceof Actor && threat.token?.name) || threat.name;
}

/**
 * The people and creatures that this user has before them: those in sight on the scene, and those that have no token
 * anywhere, since the crew game needs no map. One that is fighting in a mission is fought by its rules.
 */
export function npcsAtHand(): Actor.Implementation[] {
  const placed = new Set(game.scenes.contents.flatMap(({ tokens }) => tokens.map(({ actorId }) => actorId)));
  const shown = (canvas.scene?.tokens.contents ?? []).flatMap((token) =>
    token.actor && isNpc(token.actor) && sees(token) && !isFighting(token) ? [token.actor] : [],
  );
  return [...new Set([...shown, ...game.actors.filter((actor) => isNpc(actor) && !placed.has(actor.id))])];
}

/**
 * Every character of the world, and the threats that this user may roll against. `also` adds those that a card or a
 * sheet names, such as an unlinked token's.
 */
export function wholeStory(also: readonly string[]): Story {
  const characters = also.flatMap((id) => crewActorAt(id) ?? []);
  const named = also.flatMap((id) => threatAt(id) ?? []);
  const copies = characters.filter(({ isToken, pack }) => isToken || pack);
  // A copy stands in for its model, or it would be warned that its model holds its +3.
  const models = new Set(copies.map(({ id }) => id));
  const others = crewActors().filter((actor) => characters.includes(actor) || !models.has(actor.id));
  const npcs = npcsAtHand().filter((actor) => !isOutByRules(actor));
  return readStory([...others, ...copies], [...threatItems(), ...npcs, ...named]);
}
