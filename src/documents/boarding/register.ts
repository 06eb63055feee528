import type { Command } from "../../rules/boarding/commands.ts";
import { isRefereed } from "../foundry/untyped.ts";
import { registerGame } from "../referee/games.ts";
import { registerDefaults } from "../stored-documents.ts";
import { text, warn } from "../text.ts";
import { boardingGame } from "./game.ts";
import { order, proceed } from "./orders.ts";
import { centreAt, combatOn } from "./reading.ts";
import { hasMission, watchDecks } from "./scene.ts";
import { isSquad, stageOf } from "./secrecy.ts";

/** Whether the rules take over a token's moves. */
export function isRuled({ actor, parent }: TokenDocument.Implementation): boolean {
  return isSquad(actor) && (stageOf(parent) === "deployment" || stageOf(parent) === "play");
}

/** While it is on, the GM's drags put squads anywhere. */
export const freeHand = { isOn: false };

let dragged: Command[] = [];

/** Tokens that are dragged together arrive one by one, and make one order (B30). */
function orderMove(scene: Scene.Implementation, command: Command): void {
  if (dragged.push(command) > 1) return;
  setTimeout(() => {
    void order(scene, ...dragged);
    dragged = [];
  });
}

function extendTokens(): void {
  const Base: typeof TokenDocument = CONFIG.Token.documentClass;
  CONFIG.Token.documentClass = class SquadTokenDocument extends Base {
    /** A glide would cut through walls, and show where a squad was before it was found. */
    protected override _preUpdate(...args: Parameters<TokenDocument["_preUpdate"]>): Promise<boolean | void> {
      if (isSquad(this.actor) && isRefereed(args[1])) Object.assign(args[1], { animate: false });
      return super._preUpdate(...args);
    }

    protected override async _preUpdateMovement(
      ...args: Parameters<TokenDocument["_preUpdateMovement"]>
    ): Promise<boolean | void> {
      if ((await super._preUpdateMovement(...args)) === false) return false;
      const [[movement, operation], scene] = [args, this.parent];
      if (isSquad(this.actor)) movement.autoRotate = false;
      if (!scene || isRefereed(operation) || !isRuled(this)) return;
      const corners = [...movement.passed.waypoints, ...movement.pending.waypoints];
      const isStill = corners.every(({ x, y }) => x === this._source.x && y === this._source.y);
      const path = corners.map((corner) => centreAt(scene, this, corner));
      const to = path.at(-1);
      if (!to || isStill || (game.user.isGM && movement.method === "config")) return;
      const squad = this.uuid;
      orderMove(scene, freeHand.isOn ? { type: "place", squad, to } : { type: "move", squad, path });
      return false;
    }
  };
}

/** The tracker's own buttons step through the mission's phases. */
function extendCombats(): void {
  const Base: typeof Combat = CONFIG.Combat.documentClass;
  CONFIG.Combat.documentClass = class BoardingCombat<Type extends Combat.SubType> extends Base<Type> {
    get #deck(): Scene.Implementation | undefined {
      const { scene } = this;
      return hasMission(scene) && combatOn(scene)?.id === this.id ? scene : undefined;
    }

    async #proceed(scene: Scene.Implementation): Promise<this> {
      await proceed(scene);
      return this;
    }

    #refuseToGoBack(): Promise<this> {
      warn(text("boarding.tracker.goBack"));
      return Promise.resolve(this);
    }

    override startCombat(): Promise<this> {
      return this.#deck ? this.#proceed(this.#deck) : super.startCombat();
    }

    override nextTurn(): Promise<this> {
      return this.#deck ? this.#proceed(this.#deck) : super.nextTurn();
    }

    override nextRound(): Promise<this> {
      return this.#deck ? this.#proceed(this.#deck) : super.nextRound();
    }

    override previousTurn(): Promise<this> {
      return this.#deck ? this.#refuseToGoBack() : super.previousTurn();
    }

    override previousRound(): Promise<this> {
      return this.#deck ? this.#refuseToGoBack() : super.previousRound();
    }
  };
}

export function registerBoardingDocuments(): void {
  extendTokens();
  extendCombats();
  registerDefaults("squad", { art: "squads/troopers.svg", token: { width: 2, height: 2, lockRotation: true } });
  registerGame("boarding", boardingGame);
  watchDecks();
}
