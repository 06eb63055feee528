import type { Viewer } from "../presentation/core/viewer.ts";
import type { Player } from "../rules/core/rule-set.ts";
import { isConcealed } from "./boarding/secrecy.ts";
import { isCovered } from "./exploration/scene.ts";
import { documentAt } from "./foundry/untyped.ts";
import { hasLeftMap, isScannedByPlayers } from "./ship/fight-state.ts";
import { crewsShip } from "./ship/manning.ts";
import { isShip, shipRefAt, shipRefOfActor, type ShipRef } from "./ship/ship-refs.ts";

export function actorAt(uuid: string): Actor.Implementation | undefined {
  const document = documentAt(uuid);
  if (document instanceof TokenDocument) return document.actor ?? undefined;
  return document instanceof Actor ? document : undefined;
}

export function itemAt(uuid: string): Item.Implementation | undefined {
  const document = documentAt(uuid);
  return document instanceof Item ? document : undefined;
}

/** An actor's tokens on every scene, linked or not. */
export function tokensOf(actor: Actor.Implementation): TokenDocument.Implementation[] {
  if (actor.token) return [actor.token];
  return game.scenes.contents.flatMap((scene) => scene.tokens.filter(({ actorId }) => actorId === actor.id));
}

/** Whether this user knows an actor from within: they may read its sheet, or are of its crew. */
export function isInsider(actor: Actor.Implementation | null | undefined): boolean {
  if (game.user.isGM) return true;
  return !!actor && (actor.testUserPermission(game.user, "OBSERVER") || crewsShip(actor, game.user));
}

/** Whether this user is shown an actor's numbers, and not only its markers (S37, T11). */
export function knows(actor: Actor.Implementation | null | undefined): boolean {
  return isInsider(actor) || (isShip(actor) && isScannedByPlayers(shipRefOfActor(actor)));
}

/** Whether this user may be shown that a token is there. */
export function sees(token: TokenDocument.Implementation): boolean {
  if (isConcealed(token)) return false;
  if (game.user.isGM) return true;
  if (token.hidden || isCovered(token)) return false;
  return !token.parent?.tokenVision || isInsider(token.actor) || (token.object?.visible ?? false);
}

// Foundry's users, as the rules and the presentation know them. Ids are uuids.

export function playerOf(user: User.Implementation): Player {
  return {
    id: user.id ?? "",
    isGm: user.isGM,
    owns: (id) => !!actorAt(id)?.testUserPermission(user, "OWNER"),
    sees(id) {
      const token = documentAt(id);
      return user.isGM || !(token instanceof TokenDocument && token.hidden);
    },
  };
}

function ofShip(isTrue: (shipRef: ShipRef) => boolean): (id: string) => boolean {
  return (id) => {
    const shipRef = shipRefAt(id);
    return !!shipRef && isTrue(shipRef);
  };
}

/** Only a user's own client knows what the map shows them. */
export function thisViewer(): Viewer {
  return {
    ...playerOf(game.user),
    sees(id) {
      const token = documentAt(id);
      return !(token instanceof TokenDocument) || sees(token);
    },
    observes: (id) => !!actorAt(id)?.testUserPermission(game.user, "OBSERVER"),
    hasScanned: ofShip(isScannedByPlayers),
    sawLeave: ofShip(hasLeftMap),
    crews(id) {
      const actor = actorAt(id);
      return !!actor && crewsShip(actor, game.user);
    },
  };
}
