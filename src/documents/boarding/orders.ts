import type { Command } from "../../rules/boarding/commands.ts";
import { give } from "../orders.ts";
import type { Card } from "../referee/cards.ts";
import { gathering, type HandRules } from "../token-document.ts";
import { centreAt } from "./reading.ts";
import { isFighting } from "./secrecy.ts";

// In Foundry, each command also names the scene that it is played on.

export function addressOf({ id }: Scene.Implementation) {
  return { game: "boarding", with: { scene: id } };
}

export function order(scene: Scene.Implementation, ...commands: readonly Command[]): Promise<boolean> {
  const addressed = commands.map((command) => ({ ...command, scene: scene.id }));
  return give("boarding", addressed);
}

/** The scene of a boarding card, unless it has been deleted. */
export function sceneOfCard(card: Card | undefined): Scene.Implementation | undefined {
  const id = card?.game === "boarding" && card.commands[0]?.scene;
  return typeof id === "string" ? game.scenes.get(id) : undefined;
}

/** While it is on, the GM's drags put squads anywhere. */
export const freeHand = { isOn: false };

/** Squads that are dragged together make one order (B30). */
const gather = gathering<Command>();

export const squadHands: HandRules = {
  isRuled: isFighting,
  move(token, { path: corners, isJump }) {
    const { parent: scene, uuid: squad, _source: start } = token;
    if (!scene) return false;
    const path = corners.map((corner) => centreAt(scene, token, corner));
    const to = path.at(-1);
    if (!to || corners.every(({ x, y }) => x === start.x && y === start.y)) return false;
    const command: Command = isJump || freeHand.isOn ? { type: "place", squad, to } : { type: "move", squad, path };
    gather(command, (commands) => order(scene, ...commands));
    return true;
  },
};
