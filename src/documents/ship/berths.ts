import { documentAt } from "../foundry/untyped.ts";

/** The documents behind one ship. `id` is its name in the rules: the token's uuid, or the actor's if it has none. */
export interface Berth {
  readonly id: string;
  readonly actor: Actor.Implementation;
  readonly token: TokenDocument.Implementation | undefined;
}

export function isShip(
  actor: Actor.Implementation | null | undefined,
): actor is Actor.Implementation & { type: "ship" } {
  return actor?.type === "ship";
}

export function berthOfToken(token: TokenDocument.Implementation | null | undefined): Berth | undefined {
  return token && isShip(token.actor) ? { id: token.uuid, actor: token.actor, token } : undefined;
}

/** A linked actor that is fighting stands for its token in that fight. */
export function berthOfActor(actor: Actor.Implementation): Berth {
  const fighters = () => game.combats.filter(({ started }) => started).flatMap(({ combatants }) => combatants.contents);
  const token = actor.token ?? fighters().find((combatant) => combatant.actor === actor)?.token ?? undefined;
  return { id: token?.uuid ?? actor.uuid, actor, token };
}

export function berthAt(id: string): Berth | undefined {
  const document = documentAt(id);
  if (document instanceof TokenDocument) return berthOfToken(document);
  return document instanceof Actor && isShip(document) ? { ...berthOfActor(document), id } : undefined;
}

/** The ship's row in the tracker; one in a fight that has started comes first. */
export function combatantOf({ token }: Berth): Combatant.Implementation | undefined {
  const isToken = ({ tokenId, sceneId }: Combatant.Implementation) =>
    tokenId === token?.id && sceneId === token.parent?.id;
  const combatants = game.combats.contents.flatMap((combat) => combat.combatants.find(isToken) ?? []);
  return combatants.find(({ parent }) => parent?.started) ?? combatants[0];
}

export function combatOf(berth: Berth): Combat.Implementation | undefined {
  const combat = combatantOf(berth)?.parent;
  return combat?.started ? combat : undefined;
}

export function nameOf({ token, actor }: Berth): string {
  return token?.name ?? actor.name;
}
