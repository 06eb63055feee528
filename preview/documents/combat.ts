import type { Collection } from "../core/collection.ts";
import { textOf, type Data } from "../core/data.ts";
import { currentUser, world } from "../core/world.ts";
import { words } from "../page/words.ts";
import { ChatMessage } from "./chat-message.ts";
import type { Combatant } from "./combatant.ts";
import { ClientDocument, type Action } from "./document.ts";
import type { User } from "./plain.ts";
import type { Scene } from "./scene.ts";

export class Combat extends ClientDocument {
  static override documentName = "Combat";
  declare active: boolean;
  declare round: number;
  declare turn: number | null;
  declare combatants: Collection<Combatant>;

  get scene(): Scene | null {
    return world.scenes.get(textOf(this._source.scene)) ?? null;
  }

  /** The comparison is called without `this`, as in Foundry. */
  get turns(): Combatant[] {
    return this.combatants.contents.sort(this._sortCombatants);
  }

  get started(): boolean {
    return this.round > 0;
  }

  get combatant(): Combatant | undefined {
    return this.turn === null ? undefined : this.turns[this.turn];
  }

  _sortCombatants(a: Combatant, b: Combatant): number {
    return (b.initiative ?? -Infinity) - (a.initiative ?? -Infinity) || (String(a.id) > String(b.id) ? 1 : -1);
  }

  /** A player may only end their own turn. */
  override canUserModify(user: User, action: Action, changes: Data = {}): boolean {
    if (user.isGM) return true;
    const onlyTurn = Object.keys(changes).every((key) => ["_id", "round", "turn"].includes(key));
    return action === "update" && onlyTurn && this.combatant?.testUserPermission(user, "OWNER") === true;
  }

  async #goTo(round: number, turn: number | null, direction: number): Promise<this> {
    await this.update({ round, turn: this.combatants.size > 0 ? turn : null }, { direction });
    return this;
  }

  startCombat(): Promise<this> {
    return this.#goTo(1, 0, 1);
  }

  /** Defeated combatants are not skipped: that is Foundry's default. */
  nextTurn(): Promise<this> {
    const turn = (this.turn ?? -1) + 1;
    return this.started && turn < this.combatants.size ? this.#goTo(this.round, turn, 1) : this.nextRound();
  }

  nextRound(): Promise<this> {
    return this.#goTo(this.round + 1, 0, 1);
  }

  previousTurn(): Promise<this> {
    return this.turn ? this.#goTo(this.round, this.turn - 1, -1) : this.previousRound();
  }

  previousRound(): Promise<this> {
    return this.round > 1 ? this.#goTo(this.round - 1, this.combatants.size - 1, -1) : this.#goTo(0, null, -1);
  }

  async setInitiative(id: string, initiative: number): Promise<void> {
    await this.updateEmbeddedDocuments("Combatant", [{ _id: id, initiative }]);
  }

  async rollInitiative(ids: string | string[], { formula, updateTurn = true }: Data = {}): Promise<this> {
    const current = this.combatant;
    const updates: Data[] = [];
    const messages: Data[] = [];
    for (const id of [ids].flat()) {
      const combatant = this.combatants.get(id);
      if (!combatant?.isOwner) continue;
      const roll = await combatant.getInitiativeRoll(textOf(formula) || undefined).evaluate();
      const whisper = combatant.hidden ? world.users.filter((user) => user.isGM).map((user) => user.id) : [];
      updates.push({ _id: id, initiative: roll.total });
      messages.push({ speaker: { alias: combatant.name }, flavor: words.initiative, rolls: [roll], whisper });
    }
    await this.updateEmbeddedDocuments("Combatant", updates);
    if (updateTurn && current && currentUser().isGM) await this.update({ turn: this.turns.indexOf(current) });
    await ChatMessage.createDocuments(messages);
    return this;
  }

  rollAll(options: Data = {}): Promise<this> {
    const waiting = this.combatants.filter((combatant) => combatant.isOwner && combatant.initiative === null);
    const ids = waiting.flatMap((combatant) => combatant.id ?? []);
    return this.rollInitiative(ids, options);
  }
}
