import type { Token } from "../canvas/token.ts";
import { DOCUMENT_OWNERSHIP_LEVELS as LEVELS } from "../core/constants.ts";
import { dataOf, numberOf, type Data, type Point } from "../core/data.ts";
import { Hooks } from "../core/hooks.ts";
import { generation, ownUserId } from "../core/session.ts";
import { getProperty } from "../core/utils.ts";
import { viewedCombat, world } from "../core/world.ts";
import { applyDelta } from "../server/stored-world.ts";
import type { Actor } from "./actor.ts";
import type { Combatant } from "./combatant.ts";
import { ClientDocument, type Action } from "./document.ts";
import { describeMovement, pathThrough, positionFrom, rotationAlong, type Movement } from "./movement.ts";
import type { User } from "./plain.ts";
import { classOf } from "./registry.ts";

/** The placeable that draws each document, while the canvas has one. */
export const tokenObjects = new WeakMap<TokenDocument, Token>();

/** Kept outside the class, because the base constructor runs before a subclass has its fields. */
const syntheticActors = new WeakMap<TokenDocument, Actor>();

const isActor = (document: ClientDocument): document is Actor => document.documentName === "Actor";

export class TokenDocument extends ClientDocument {
  static override documentName = "Token";
  declare name: string;
  declare x: number;
  declare y: number;
  declare width: number;
  declare height: number;
  declare elevation: number;
  declare rotation: number;
  declare lockRotation: boolean;
  declare hidden: boolean;
  declare disposition: number;
  declare displayName: number;
  declare actorId: string | null;
  declare actorLink: boolean;
  declare texture: { src: string; scaleX: number; scaleY: number };
  declare sight: { enabled: boolean; range: number | null };

  get object(): Token | null {
    return tokenObjects.get(this) ?? null;
  }

  get rendered(): boolean {
    return this.object !== null;
  }

  get baseActor(): Actor | null {
    return world.actors.get(this.actorId) ?? null;
  }

  get actor(): Actor | null {
    const base = this.baseActor;
    if (!base || this.actorLink) return base;
    if (syntheticActors.get(this)?.id !== base.id) {
      const actor = new (classOf("Actor"))(applyDelta(base.toObject(), dataOf(this._source.delta)), { parent: this });
      if (isActor(actor)) syntheticActors.set(this, actor);
    }
    return syntheticActors.get(this) ?? null;
  }

  get combatant(): Combatant | null {
    return viewedCombat()?.combatants.find((combatant) => combatant.tokenId === this.id) ?? null;
  }

  get inCombat(): boolean {
    return this.combatant !== null;
  }

  get _gridSize(): number {
    return numberOf(getProperty(this.parent, "grid.size"), 100);
  }

  getCenterPoint({ x = this.x, y = this.y } = {}): Point {
    return { x: x + (this.width * this._gridSize) / 2, y: y + (this.height * this._gridSize) / 2 };
  }

  override getUserLevel(user: User): number {
    return this.actor?.getUserLevel(user) ?? LEVELS.NONE;
  }

  override canUserModify(user: User, action: Action, changes: Data = {}): boolean {
    return user.isGM || (action === "update" && !("hidden" in changes) && super.canUserModify(user, action));
  }

  override _child(name: string, id: string): ClientDocument | undefined {
    return name === "Actor" && id === this.actorId ? (this.actor ?? undefined) : undefined;
  }

  override _loadOwn(data: Data): void {
    const delta = JSON.stringify(this._source.delta);
    super._loadOwn(data);
    Object.assign(this, this.object?._animatedPose);
    if (delta !== JSON.stringify(this._source.delta)) this.#rebuildActor();
  }

  _followBaseActor(): void {
    this.#rebuildActor();
    syntheticActors.get(this)?.render();
  }

  #rebuildActor(): void {
    const base = this.baseActor;
    if (base) syntheticActors.get(this)?._loadAll(applyDelta(base.toObject(), dataOf(this._source.delta)));
  }

  async move(waypoints: Data | Data[], options: Data = {}): Promise<boolean> {
    const { method, autoRotate, showRuler, constrainOptions, ...rest } = options;
    const path = [waypoints].flat();
    const movement = { [this.id ?? ""]: { waypoints: path, method, autoRotate, showRuler, constrainOptions } };
    const destination = pathThrough(positionFrom(this._source), path).at(-1);
    return (await this.update({ ...destination }, { ...rest, movement })) !== undefined;
  }

  override async _finishUpdate(changed: Data, options: Data): Promise<boolean | void> {
    const origin = positionFrom(this._source);
    const destination = positionFrom(origin, changed);
    if (JSON.stringify(origin) === JSON.stringify(destination)) return;
    // Version 14 also takes a movement's options from the operation itself.
    const request = { ...(generation >= 14 && options), ...dataOf(dataOf(options.movement)[this.id ?? ""]) };
    const movement = describeMovement(origin, destination, request);
    const path = [origin, ...movement.passed.waypoints];
    if (this.object?.constrainMovementPath(path, dataOf(movement.constrainOptions))[1]) return false;
    if ((await this._preUpdateMovement(movement, options)) === false) return false;
    if (!Hooks.call("preMoveToken", this, movement, options)) return false;
    const from = movement.passed.waypoints.at(-2) ?? origin;
    const stepped = from.x !== destination.x || from.y !== destination.y;
    if (movement.autoRotate && stepped) changed.rotation = rotationAlong(from, destination);
    options._movement = { ...dataOf(options._movement), [this.id ?? ""]: movement };
  }

  async _preUpdateMovement(_movement: Movement, _operation: Data): Promise<boolean | void> {}

  /** Core refreshes only its own bars here: a system's markers are the system's business. */
  _onRelatedUpdate(_update: Data = {}, _operation: Data = {}): void {
    this.object?.renderFlags.set({ refreshBars: true });
  }

  override _onUpdate(changed: Data, options: Data, userId: string): void {
    super._onUpdate(changed, options, userId);
    this.object?._onUpdate(changed, options, userId);
    const movement = dataOf(options._movement)[this.id ?? ""];
    if (movement) Hooks.callAll("moveToken", this, movement, options, world.users.get(userId));
  }

  override _onDelete(options: Data, userId: string): void {
    super._onDelete(options, userId);
    for (const sheet of Object.values(syntheticActors.get(this)?.apps ?? {})) void sheet.close();
    if (userId !== ownUserId) return;
    for (const combat of world.combats) {
      for (const combatant of combat.combatants) if (combatant.tokenId === this.id) void combatant.delete();
    }
  }
}
