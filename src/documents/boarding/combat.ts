import { text, warn } from "../text.ts";
import { proceed } from "./orders.ts";
import { combatOn } from "./reading.ts";
import { hasMission } from "./scene.ts";

/** The tracker's own buttons step through the mission's phases. */
export function extendCombats(): void {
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
