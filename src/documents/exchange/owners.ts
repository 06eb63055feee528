// A scenario names owners, and Foundry gives rights on an actor to users.
import { actorSchema, type Scenario, type ScenarioActor, type ScenarioToken } from "../../rules/campaign/scenario.ts";
import { groupedBy } from "../../rules/core/groups.ts";
import { storedAt } from "../stored.ts";
import { keptFlag, keptOfActor, keptOn } from "./kept.ts";

type Owned = Pick<ScenarioActor, "owners" | "ownedByAll">;

const CHARACTER_ID = "plain-token-";

const folded = (name: string) => name.trim().normalize().toLowerCase();
const userNamed = (name: string) => game.users.find((user) => folded(user.name) === folded(name));
const playerIdsOf = ({ owners }: Owned) =>
  owners.map(userNamed).flatMap((user) => (user?.id && !user.isGM ? user.id : []));

export const hasPlayer = (owned: Owned): boolean => owned.ownedByAll || playerIdsOf(owned).length > 0;
export const unknownOwnersOf = ({ owners }: Owned): string[] => owners.filter((name) => !userNamed(name));
export const isForPlainToken = ({ id }: ScenarioActor): boolean => id.startsWith(CHARACTER_ID);

const needsCharacter = (token: ScenarioToken) =>
  !token.actor && token.layer === "token" && (!!token.player || hasPlayer(token));

/**
 * A player can neither move nor see through a token that has no actor, so each of the players' plain tokens is given
 * a blank character. One that stands on several scenes has one character.
 */
function withCharacters(scenario: Scenario): Scenario {
  const characters = new Map<string, ScenarioActor>();
  function characterOf({ id, name, portrait, image, owners, ownedByAll }: ScenarioToken): ScenarioActor {
    const key = JSON.stringify([name, image, owners.toSorted(), ownedByAll]);
    const look = { name: name || id, image: portrait || image };
    const character =
      characters.get(key) ?? actorSchema.parse({ type: "crew", id: CHARACTER_ID + String(characters.size), ...look });
    characters.set(key, character);
    return character;
  }
  const scenes = scenario.scenes.map((scene) => ({
    ...scene,
    tokens: scene.tokens.map((token) => (needsCharacter(token) ? { ...token, actor: characterOf(token).id } : token)),
  }));
  return { ...scenario, scenes, actors: [...scenario.actors, ...characters.values()] };
}

/** The scenario with the owners of each token on its actor, where Foundry keeps them. */
export function withOwnedActors(given: Scenario): Scenario {
  const scenario = withCharacters(given);
  const tokens = groupedBy(
    scenario.scenes.flatMap((scene) => scene.tokens),
    ({ actor }) => actor,
  );
  const actors = scenario.actors.map((actor) => {
    const all = [actor, ...(tokens.get(actor.id) ?? [])];
    const owners = [...new Set(all.flatMap((one) => one.owners))];
    return { ...actor, owners, ownedByAll: all.some((one) => one.ownedByAll) };
  });
  return { ...scenario, actors };
}

export function ownershipData(actor: ScenarioActor): object {
  const { OWNER, NONE } = CONST.DOCUMENT_OWNERSHIP_LEVELS;
  const players = Object.fromEntries(playerIdsOf(actor).map((id) => [id, OWNER]));
  return {
    ownership: { default: actor.ownedByAll ? OWNER : NONE, ...players },
    flags: keptFlag({
      owners: actor.owners.filter((name) => userNamed(name)?.isGM ?? true),
      awaitsPlayer: actor.player && !hasPlayer(actor),
      isForPlainToken: isForPlainToken(actor),
    }),
  };
}

/** GMs are left out, since Foundry makes one the owner of all that they create. */
export function readOwners(actor: Actor.Implementation): Owned & { readonly player: boolean } {
  const isOwner = (key: string) => storedAt(actor, `ownership.${key}`) === CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER;
  const players = game.users.filter((user) => !user.isGM && isOwner(String(user.id))).map(({ name }) => name);
  const { owners, awaitsPlayer } = keptOn(actor, keptOfActor);
  return {
    owners: [...new Set([...players, ...owners])],
    ownedByAll: isOwner("default"),
    player: actor.hasPlayerOwner || awaitsPlayer,
  };
}
