import { isFighting } from "../../rules/ship/battle.ts";
import type { Objectives } from "../../rules/ship/battlefield.ts";
import type { Command } from "../../rules/ship/commands.ts";
import { standingOf } from "../../rules/ship/standing.ts";
import { updateDocument } from "../foundry/untyped.ts";
import { give } from "../orders.ts";
import { objectivesViewOf } from "./objectives-view.ts";
import { hasObjectives, OBJECTIVES, SCORE } from "./objectives.ts";

/** Only these are shown again when they stop being reinforcements, so that a ship which the GM hid is never revealed. */
const hiddenAsReinforcements = new Set<string>();

const reinforcementsIn = (objectives: Objectives | undefined) =>
  objectives?.reinforcements.flatMap(({ ships }) => ships) ?? [];

/** A ship is hidden as soon as it is made a reinforcement. The rules see to those that are already in the fight. */
export async function saveObjectives(scene: Scene.Implementation, objectives: Objectives): Promise<void> {
  const { battle } = objectivesViewOf(scene);
  const [before, after] = [reinforcementsIn(battle.objectives), reinforcementsIn(objectives)];
  await updateDocument(scene, { [OBJECTIVES]: objectives });
  for (const token of scene.tokens.contents) {
    const ship = battle.ships[token.uuid];
    if (!ship || isFighting(battle, ship) || before.includes(ship.id) === after.includes(ship.id)) continue;
    const hidden = after.includes(ship.id);
    if (hidden ? token.hidden : !hiddenAsReinforcements.delete(ship.id)) continue;
    if (hidden) hiddenAsReinforcements.add(ship.id);
    await updateDocument(token, { hidden });
  }
  if (hasObjectives(scene)) return;
  // With no objectives left to follow, nothing else would bring them in.
  const waiting = Object.values(battle.ships).filter((ship) => standingOf(battle, ship) === "waiting");
  const commands = waiting.map(({ id }): Command => ({ type: "setStanding", ship: id, standing: "fighting" }));
  if (commands.length > 0) await give("ship", commands);
}

export function reopenFight(scene: Scene.Implementation): Promise<void> {
  return updateDocument(scene, { [`${SCORE}.result`]: null });
}
