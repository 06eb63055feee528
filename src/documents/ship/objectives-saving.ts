import { commandsToRecall, shipsToHideOrShow } from "../../presentation/objectives/consequences.ts";
import type { Objectives } from "../../rules/ship/battlefield.ts";
import { updateDocument } from "../foundry/untyped.ts";
import { give } from "../orders.ts";
import { objectivesViewOf } from "./objectives-view.ts";
import { OBJECTIVES, SCORE } from "./objectives.ts";

const hiddenAsReinforcements = new Set<string>();

export async function saveObjectives(scene: Scene.Implementation, objectives: Objectives): Promise<void> {
  const { battle } = objectivesViewOf(scene);
  const tokenAt = (id: string) => scene.tokens.find(({ uuid }) => uuid === id);
  await updateDocument(scene, { [OBJECTIVES]: objectives });
  const changes = shipsToHideOrShow(battle, objectives, (id) => !!tokenAt(id)?.hidden, hiddenAsReinforcements);
  for (const { id, hidden } of changes) {
    const token = tokenAt(id);
    if (token) await updateDocument(token, { hidden });
  }
  const commands = commandsToRecall(battle, objectives);
  if (commands.length > 0) await give("ship", commands);
}

export function reopenFight(scene: Scene.Implementation): Promise<void> {
  return updateDocument(scene, { [`${SCORE}.result`]: null });
}
