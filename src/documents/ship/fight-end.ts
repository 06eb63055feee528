import { scoreSchema } from "../../rules/ship/battlefield.ts";
import { storedAt } from "../stored.ts";

/** The result of a fight, if the scene's objectives have decided it. */
export function decisionOn(scene: Scene.Implementation, fight: string | null) {
  const score = scoreSchema.safeParse(storedAt(scene, "flags.deimos.score")).data;
  return (score?.fight === fight && score.result) || undefined;
}

/** Whether the GM has ended a fight in the tracker, or its objectives have. */
export function isFightOver(scene: Scene.Implementation, fight: string): boolean {
  return !game.combats.has(fight) || !!decisionOn(scene, fight);
}
