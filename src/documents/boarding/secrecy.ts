import { isConcealedFrom, isOffMap } from "../../presentation/boarding/markers.ts";
import { isUnderWay, missionSchema, type Mission } from "../../rules/boarding/mission.ts";
import { squadSchema, type SquadData } from "../../rules/boarding/schema.ts";
import * as secrecy from "../../rules/boarding/secrecy.ts";
import type { Side } from "../../rules/boarding/vocabulary.ts";
import { characterSquad, fighterSchema } from "../../rules/campaign/character-squad.ts";
import { crewSchema } from "../../rules/crew/schema.ts";
import { isNpc, isOvercomeNpc, isSecretNpc } from "../crew/npcs.ts";
import { storedAt } from "../stored.ts";
import { text } from "../text.ts";
import { FLAGS } from "./scene.ts";

// These are asked at every refresh of a token, so they read a few values and never the whole battle.

const { stage, roster, gmSide } = missionSchema.shape;

/** Where a token keeps its part in its scene's mission. */
export const FIGHTER = `${FLAGS}.fighter`;

/** A person or a creature is a squad only if it has a profile. */
export function isSquad(actor: Actor.Implementation | null | undefined): actor is Actor.Implementation {
  return actor?.type === "squad" && (!isNpc(actor) || storedAt(actor, "system.models.0") !== undefined);
}

/** Whether a token is of the forces of its scene's mission. A character must be sent in, and a creature kept out. */
export function isFighter(token: TokenDocument.Implementation): boolean {
  const [{ actor }, joins] = [token, storedAt(token, `${FIGHTER}.joins`)];
  if (actor?.type === "crew") return joins === true;
  return isSquad(actor) && !(isNpc(actor) && (joins === false || isOvercomeNpc(actor)));
}

/** Whether it is a fighter in a mission that is under way. */
export function isFighting(token: TokenDocument.Implementation): boolean {
  return isFighter(token) && isUnderWay(stageOf(token.parent));
}

/** The data of a token's squad, if it has one that can be read. */
export function squadDataOf(token: TokenDocument.Implementation): SquadData | undefined {
  const system = token.actor && isFighter(token) && storedAt(token.actor, "system");
  if (!system) return undefined;
  if (token.actor?.type !== "crew") return squadSchema.safeParse(system).data;
  const [character, fighter] = [
    crewSchema.safeParse(system).data,
    fighterSchema.safeParse(storedAt(token, FIGHTER)).data,
  ];
  return character && fighter && characterSquad(character, fighter, { model: token.name, gun: text("people.gun") });
}

export function stageOf(scene: Scene.Implementation | null): Mission["stage"] {
  return stage.catch("setup").parse(scene && storedAt(scene, `${FLAGS}.mission.stage`));
}

/** The sides whose secrets this user is shown. */
export function sidesOf(scene: Scene.Implementation): Side[] {
  const mission = {
    roster: roster.safeParse(storedAt(scene, `${FLAGS}.mission.roster`)).data ?? roster.parse(undefined),
    gmSide: gmSide.safeParse(storedAt(scene, `${FLAGS}.mission.gmSide`)).data ?? "neutral",
  };
  const squads = scene.tokens.filter(isFighter).flatMap((token) => {
    const { uuid: id, actor } = token;
    const stored = actor?.type === "squad" ? storedAt(actor, "system.side") : storedAt(token, `${FIGHTER}.side`);
    const side = squadSchema.shape.side.safeParse(stored).data;
    return side ? [{ id, side, isOwned: !!actor?.isOwner }] : [];
  });
  const owns = (id: string) => squads.some((squad) => squad.id === id && squad.isOwned);
  return secrecy.sidesOf({ mission, squads }, { isGm: game.user.isGM, owns });
}

/** Whether a token is a squad that this user's side has not found, or a creature that the GM has not revealed. */
export function isConcealed(token: TokenDocument.Implementation): boolean {
  // Once it is deployed, detection decides.
  const isDeployed = () => isFighter(token) && stageOf(token.parent) !== "setup";
  if (isSecretNpc(token.actor) && !token.isOwner && !isDeployed()) return true;
  const squad = squadDataOf(token);
  return !!squad && !!token.parent && isConcealedFrom(sidesOf(token.parent), stageOf(token.parent), squad);
}

/** Whether a token is a squad that is in reserve or lost, and so is not drawn. */
export function isOffDeck(token: TokenDocument.Implementation): boolean {
  const squad = squadDataOf(token);
  // A character who falls stays where they lie, and explores again once the mission is over.
  if (token.actor?.type === "crew") return squad?.status.place === "reserve" && isFighting(token);
  return !!squad && isOffMap(stageOf(token.parent), squad);
}
