import type { Command } from "../../rules/boarding/commands.ts";
import { give } from "../orders.ts";
import { attempt, Refused } from "../refusals.ts";
import { refusalText, warn } from "../text.ts";
import { combatOn, piecesOn } from "./reading.ts";
import { missionOf } from "./scene.ts";

export function order(scene: Scene.Implementation, ...commands: readonly Command[]): Promise<boolean> {
  return give(
    "boarding",
    commands.map((command) => ({ ...command, scene: scene.id })),
  );
}

/** Gives every squad on the scene a row in the tracker. No row is ever the current one: a whole side acts. */
async function enlist(scene: Scene.Implementation): Promise<void> {
  const combat = combatOn(scene) ?? (await Combat.implementation.create({ scene: scene.id, active: true }));
  const missing = piecesOn(scene).filter(
    ({ token }) => !combat?.combatants.some(({ tokenId }) => tokenId === token.id),
  );
  const rows = missing.map(({ token }) => ({ tokenId: token.id, sceneId: scene.id, actorId: token.actorId }));
  await combat?.createEmbeddedDocuments("Combatant", rows);
}

/** The one step that comes next: deploying, starting, or ending the phase. */
export async function proceed(scene: Scene.Implementation): Promise<void> {
  const mission = attempt(() => missionOf(scene));
  if (mission instanceof Refused) return warn(refusalText(mission.refusal));
  const { stage, side, phase } = mission;
  if (stage === "deployment") await order(scene, { type: "start" });
  else if (stage !== "setup") await order(scene, { type: "endPhase", side, phase });
  else if (await order(scene, { type: "deploy" })) await enlist(scene);
}
