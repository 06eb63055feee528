import { say } from "../../presentation/core/text.ts";
import { isUnderWay } from "../../rules/boarding/mission.ts";
import { createAllEmbedded, updateDocument } from "../foundry/untyped.ts";
import { cardOf } from "../referee/cards.ts";
import { referee } from "../referee/foundry.ts";
import { attempt, Refused } from "../refusals.ts";
import { refusalText, warn } from "../text.ts";
import { order, sceneOfCard } from "./orders.ts";
import { piecesOn } from "./reading.ts";
import { hasMission, missionOf } from "./scene.ts";
import { isFighter } from "./secrecy.ts";

// The mission keeps the turn, and Foundry's combat only follows it. No row is ever the current one: a whole side acts.

/** The scene whose mission a combat stands for. One made from the HUD or the tracker names no scene, so its rows do. */
export function deckOfCombat({ combatants }: Combat.Implementation): Scene.Implementation | undefined {
  const scene = combatants.find(({ token }) => !!token && isFighter(token))?.token?.parent;
  return hasMission(scene) && !combatants.some(({ token }) => !!token && token.parent !== scene) ? scene : undefined;
}

/** Gives the tracker the mission's round, and a row for every squad. */
async function fillTracker(scene: Scene.Implementation): Promise<void> {
  const mission = attempt(() => missionOf(scene));
  if (mission instanceof Refused || !game.user.isGM || !(await referee.takeCharge())) return;
  const found = game.combats.find((combat) => deckOfCombat(combat) === scene);
  const missing = piecesOn(scene).filter(
    ({ token }) => isUnderWay(mission.stage) && !found?.combatants.some(({ tokenId }) => tokenId === token.id),
  );
  if (!found && missing.length === 0) return;
  const combat = found ?? (await Combat.implementation.create({ scene: scene.id, active: true }));
  if (!combat) return;
  const rows = missing.map(({ token }) => ({ tokenId: token.id, sceneId: scene.id, actorId: token.actorId }));
  if (rows.length > 0) await createAllEmbedded(combat, "Combatant", rows);
  if (combat.round !== mission.round || combat.turn !== null) {
    await updateDocument(combat, { round: mission.round, turn: null });
  }
}

/** An order, an undo, a new squad and an imported scene can each leave the tracker behind. */
export function keepTrackerFilled(): void {
  let latest = Promise.resolve();
  const fill = (scene: Scene.Implementation | null | undefined) => {
    if (hasMission(scene)) latest = latest.then(() => fillTracker(scene)).catch(reportError);
  };
  Hooks.on("ready", () => fill(canvas.scene));
  Hooks.on("canvasReady", () => game.ready && fill(canvas.scene));
  Hooks.on("createToken", ({ parent }) => fill(parent));
  Hooks.on("updateChatMessage", (message) => fill(sceneOfCard(cardOf(message))));
}

async function proceed(scene: Scene.Implementation): Promise<void> {
  const mission = attempt(() => missionOf(scene));
  if (mission instanceof Refused) return warn(refusalText(mission.refusal));
  const { nextStep } = await import("../../presentation/boarding/view.ts");
  await order(scene, nextStep(mission));
}

/** The tracker's own buttons step through the mission's phases. */
export function extendCombats(): void {
  const BaseCombat: typeof Combat = CONFIG.Combat.documentClass;
  CONFIG.Combat.documentClass = class BoardingCombat<Type extends Combat.SubType> extends BaseCombat<Type> {
    #proceed(): Promise<this> | undefined {
      const scene = deckOfCombat(this);
      return scene && proceed(scene).then(() => this);
    }

    #refuseToGoBack(): Promise<this> | undefined {
      if (!deckOfCombat(this)) return undefined;
      warn(say("boarding.tracker.goBack"));
      return Promise.resolve(this);
    }

    override startCombat(): Promise<this> {
      return this.#proceed() ?? super.startCombat();
    }

    override nextTurn(): Promise<this> {
      return this.#proceed() ?? super.nextTurn();
    }

    override nextRound(): Promise<this> {
      return this.#proceed() ?? super.nextRound();
    }

    override previousTurn(): Promise<this> {
      return this.#refuseToGoBack() ?? super.previousTurn();
    }

    override previousRound(): Promise<this> {
      return this.#refuseToGoBack() ?? super.previousRound();
    }

    /** A mission has no initiative, and Foundry's message would name a concealed squad. */
    override rollInitiative(ids: string | string[], options?: Combat.InitiativeOptions): Promise<this> {
      const others = [ids].flat().filter((id) => {
        const token = this.combatants.get(id)?.token;
        return !(token && isFighter(token) && hasMission(token.parent));
      });
      return others.length > 0 ? super.rollInitiative(others, options) : Promise.resolve(this);
    }
  };
}
