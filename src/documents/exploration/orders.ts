import { reasonOf } from "../../presentation/core/text.ts";
import { distance } from "../../rules/boarding/geometry.ts";
import { pixelsOf } from "../../rules/boarding/scene.ts";
import { isSame } from "../../rules/core/changes.ts";
import { areaAt } from "../../rules/decks/plan.ts";
import type { Command } from "../../rules/exploration/commands.ts";
import { figureIn } from "../../rules/exploration/expedition.ts";
import { explorationRules } from "../../rules/exploration/rules.ts";
import { explorationSchema } from "../../rules/exploration/schema.ts";
import { courseOf, entranceOf, spotsAtEntrance } from "../../rules/exploration/walking.ts";
import { centreAt, cornerAt } from "../boarding/reading.ts";
import { frameOf } from "../boarding/scene.ts";
import { crewActors } from "../crew/characters.ts";
import { createAllEmbedded, moveToken, updateDocument } from "../foundry/untyped.ts";
import { give, submitOnce } from "../orders.ts";
import { storedAt } from "../stored.ts";
import { warn } from "../text.ts";
import { gathering, type HandRules } from "../token-document.ts";
import { charactersOn, readableExpedition } from "./reading.ts";
import { coverOn, EXPLORATION } from "./scene.ts";

// In Foundry, each command also names the scene that it is played on. What it shows, it shows to the whole table.

export const GAME = "exploration";

export function order(scene: Scene.Implementation, ...commands: readonly Command[]): Promise<boolean> {
  const addressed = commands.map((command) => ({ ...command, scene: scene.id }));
  return give(GAME, addressed, undefined, "public");
}

/** Every value is stored from the start, so that each later change has an old value to be undone to. */
export async function setExploring(scene: Scene.Implementation, isOn: boolean): Promise<void> {
  const stored = storedAt(scene, EXPLORATION);
  const record = { ...(explorationSchema.safeParse(stored).data ?? explorationSchema.parse({})), stopped: !isOn };
  if (!isSame(stored, record)) await updateDocument(scene, { [EXPLORATION]: record });
}

/** Stocks new rooms, and uncovers what the party sees, if either is due. Another user may have asked first. */
export async function catchUp(scene: Scene.Implementation): Promise<void> {
  const state = readableExpedition(scene);
  if (!state || explorationRules.check(state, { type: "look" })) return;
  if (game.user.isGM) await setExploring(scene, true);
  const commands = [{ type: "look", scene: scene.id }];
  const { refusals } = await submitOnce({ kind: "play", game: GAME, visibility: "public", commands });
  for (const refusal of refusals) if (refusal.code !== "exploration.nothingNew") warn(reasonOf(refusal));
}

/** In inches: large enough to be seen with the whole deck in view, and half as wide as a door. */
const TOKEN_WIDTH = 1.5;

/** The players' living characters who have no token on the deck are given one. */
export async function bringParty(scene: Scene.Implementation): Promise<void> {
  const state = readableExpedition(scene);
  const entrance = state && !state.isFighting && entranceOf(state);
  const aboard = charactersOn(scene).map(({ id }) => id);
  const missing = crewActors().filter(
    (actor) => actor.hasPlayerOwner && storedAt(actor, "system.fate") !== "dead" && !aboard.includes(actor.id),
  );
  if (entrance && missing.length > 0) {
    const frame = frameOf(scene);
    const width = Math.max(1, Math.round((2 * TOKEN_WIDTH * frame.pixelsPerInch) / scene.grid.size)) / 2;
    const spots = spotsAtEntrance(entrance, missing.length);
    const corners = spots.map(({ x, y }) => pixelsOf(frame, { x: x - TOKEN_WIDTH / 2, y: y - TOKEN_WIDTH / 2 }));
    const tokens = missing.map((actor, index) => ({
      ...actor.toObject().prototypeToken,
      ...corners[index],
      _id: foundry.utils.randomID(),
      actorId: actor.id,
      width,
      height: width,
    }));
    await createAllEmbedded(scene, "Token", tokens);
  }
  await order(scene, { type: "gather" });
}

const gather = gathering<Command>();
const noDice = () => 1;

/** A walk that opens no door and shows nothing new needs no card, and so no GM. */
export const explorerHands: HandRules = {
  isRuled: ({ parent }) => !!coverOn(parent),
  move(token, { path: corners, isJump }) {
    const { parent: scene } = token;
    const state = readableExpedition(scene);
    const start = state && figureIn(state, token.uuid)?.at;
    // The GM can carry in a token that was dropped outside the rooms.
    if (!scene || !state || !start || isJump || (game.user.isGM && !areaAt(state.deck, start))) return false;
    const path = corners.map((corner) => centreAt(scene, token, corner));
    if (path.every((point) => distance(point, start) === 0)) return false;
    const command: Command = { type: "walk", token: token.uuid, path };
    const decision = explorationRules.decide(state, command, noDice);
    const { legs, stoppedBy } = courseOf(state.deck, start, path);
    if (!decision.ok) warn(reasonOf(decision.refusal));
    else if (stoppedBy?.door === "locked") warn(reasonOf({ code: "exploration.locked" }));
    if (!decision.ok) return true;
    if (decision.events.some(({ type }) => type !== "moved")) gather(command, (commands) => order(scene, ...commands));
    else if (stoppedBy) void moveToken(token, { ...cornerAt(scene, token, legs.at(-1)?.to ?? start) });
    else return false;
    return true;
  },
};
