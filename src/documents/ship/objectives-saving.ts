import { commandsToRecall, shipsToHideOrShow } from "../../presentation/objectives/consequences.ts";
import type { Objectives } from "../../rules/ship/battlefield.ts";
import { updateDocument } from "../foundry/untyped.ts";
import { give } from "../orders.ts";
import { objectivesViewOf } from "./objectives-view.ts";
import { OBJECTIVES, SCORE } from "./objectives.ts";

export async function saveObjectives(scene: Scene.Implementation, objectives: Objectives): Promise<void> {
  const { battle } = objectivesViewOf(scene);
  const tokenAt = (id: string) => scene.tokens.find(({ uuid }) => uuid === id);
  await updateDocument(scene, { [OBJECTIVES]: objectives });
  for (const { id, hidden } of shipsToHideOrShow(battle, objectives, (ship) => !!tokenAt(ship)?.hidden)) {
    const token = tokenAt(id);
    if (token) await updateDocument(token, { hidden });
  }
  const commands = commandsToRecall(battle, objectives);
  if (commands.length > 0) await give("ship", commands);
}

export function reopenFight(scene: Scene.Implementation): Promise<void> {
  return updateDocument(scene, { [`${SCORE}.result`]: null });
}
