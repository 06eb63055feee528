import { isLost } from "../../presentation/boarding/markers.ts";
import type { Expedition, Figure } from "../../rules/exploration/expedition.ts";
import { explorationSchema } from "../../rules/exploration/schema.ts";
import { centreAt } from "../boarding/reading.ts";
import { deckOf } from "../boarding/scene.ts";
import { squadDataOf } from "../boarding/secrecy.ts";
import { readStory } from "../crew/characters.ts";
import { isOvercomeNpc } from "../crew/npcs.ts";
import { attempt, Refused } from "../refusals.ts";
import { isPlayersShip } from "../ship/linking.ts";
import { recordAt } from "../stored.ts";
import { EXPLORATION, isExplored, isFoughtOver } from "./scene.ts";
import { readTables } from "./tables.ts";

export function isCharacter(actor: Actor.Implementation | null | undefined): actor is Actor.Implementation {
  return actor?.type === "crew";
}

export function charactersOn(scene: Scene.Implementation): Actor.Implementation[] {
  return [...new Set(scene.tokens.contents.flatMap(({ actor }) => (isCharacter(actor) ? [actor] : [])))];
}

function figureOf(scene: Scene.Implementation, token: TokenDocument.Implementation): Figure {
  const { actor, uuid: id } = token;
  const stirs = actor?.type === "squad" && !isOvercomeNpc(actor) && !isWipedOut(token);
  return { id, at: centreAt(scene, token, token._source), stirs, ...(isCharacter(actor) && { character: actor.uuid }) };
}

function isWipedOut(token: TokenDocument.Implementation): boolean {
  const squad = squadDataOf(token);
  return !!squad && isLost(squad);
}

export function playersShips(): Actor.Implementation[] {
  return game.actors.filter(isPlayersShip);
}

export function readExpedition(scene: Scene.Implementation): Expedition {
  if (!isExplored(scene)) throw new Refused({ code: "exploration.notExplored" });
  const deck = deckOf(scene);
  if (!deck.plan) throw new Refused({ code: "exploration.noPlan" });
  return {
    ...recordAt(scene, EXPLORATION, explorationSchema),
    deck,
    figures: scene.tokens.contents.map((token) => figureOf(scene, token)),
    story: readStory(charactersOn(scene), []),
    ships: playersShips().map(({ uuid }) => uuid),
    tables: readTables(),
    isFighting: isFoughtOver(scene),
  };
}

export function readableExpedition(scene: Scene.Implementation | null | undefined): Expedition | undefined {
  const state = isExplored(scene) ? attempt(() => readExpedition(scene)) : undefined;
  return state instanceof Refused ? undefined : state;
}
