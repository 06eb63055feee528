import { track } from "../core/activity.ts";
import { DOCUMENT_OWNERSHIP_LEVELS as LEVELS, GRID_TYPES } from "../core/constants.ts";
import { dataListOf, dataOf, numberOf, textOf, type Data, type Point } from "../core/data.ts";
import { Hooks } from "../core/hooks.ts";
import { generation, ownUserId } from "../core/session.ts";
import { getProperty } from "../core/utils.ts";
import { viewedCombat, world, type Classes } from "../core/world.ts";
import { applyDelta } from "../server/stored-world.ts";
import { ClientDocument, type Action } from "./document.ts";
import { describeMovement, isSamePosition, pathThrough, positionFrom, rotationAlong, waypointAt } from "./movement.ts";
import { withCheckpoints, withIntermediates, type Movement, type Waypoint } from "./movement.ts";
import type { User } from "./plain.ts";
import { RegionDocument } from "./region.ts";
import { classOf } from "./registry.ts";

type Actor = Classes["Actor"];
type Combatant = Classes["Combatant"];
type Token = Classes["Placeable"];

/** The placeable that draws each document, while the canvas has one. */
export const tokenObjects = new WeakMap<TokenDocument, Token>();

/** Kept outside the class, because the base constructor runs before a subclass has its fields. */
const syntheticActors = new WeakMap<TokenDocument, Actor>();

/** The move that an update's changes stand for. */
const movements = new WeakMap<Data, Movement>();

/** The ids of the moves that this tab has sent. */
const begunHere = new Set<string>();

/** On the tab that began a move: the updates that are still to come. */
const continuations = new WeakMap<TokenDocument, Promise<unknown>>();

/** Core goes on from a checkpoint as the glide to it ends. */
const CHECKPOINT_MS = 150;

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
  declare alpha: number;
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

  /** The side of a square, unless the scene has no grid. */
  get _square(): number | null {
    return getProperty(this.parent, "grid.type") === GRID_TYPES.GRIDLESS ? null : this._gridSize;
  }

  get movementHistory(): Waypoint[] {
    return dataListOf(this._source._movementHistory).map((waypoint) => waypointAt(waypoint));
  }

  /** Core forgets it when the token's turn starts; the table never does. */
  _shouldRecordMovementHistory(): boolean {
    return this.inCombat && viewedCombat()?.started === true;
  }

  getBarAttribute(barName: string, { alternative }: Data = {}): Data | null {
    const attribute = textOf(alternative) || textOf(getProperty(this._source, `${barName}.attribute`));
    const { value, max } = dataOf(getProperty(this.actor?._source, `system.${attribute}`));
    return max === undefined ? null : { type: "bar", attribute, value, max, editable: true };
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

  /** In core the delta is a document, which can be written without going through the actor. */
  override reset(): void {
    super.reset();
    const { delta } = this._source;
    const update = (changes: Data, options: Data = {}) =>
      this.update({ delta: options.recursive === false ? { ...dataOf(delta), ...changes } : changes }, options);
    if (delta) Reflect.set(this, "delta", { ...dataOf(Reflect.get(this, "delta")), update });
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

  /** Version 13 answers at the first checkpoint, and 14 at the end of the move (#13572). */
  async move(waypoints: Data | Data[], options: Data = {}): Promise<boolean> {
    const { method, autoRotate, showRuler, constrainOptions, ...rest } = options;
    const request = { waypoints: [waypoints].flat(), method, autoRotate, showRuler, constrainOptions };
    const isMoved = (await this.update({}, { ...rest, movement: { [this.id ?? ""]: request } })) !== undefined;
    if (generation >= 14) await continuations.get(this);
    return isMoved;
  }

  #regionsAt(corner: Point): string {
    const regions = this.parent?._collections.get("Region")?.contents ?? [];
    const holds = (region: ClientDocument): boolean =>
      region instanceof RegionDocument && region._splitsMoves && region.testPoint(this.getCenterPoint(corner));
    return regions.map(holds).join();
  }

  /** Works out the path, and leaves in the changes only the way to its first checkpoint. */
  override async _preUpdate(changed: Data, options: Data, user: User): Promise<boolean | void> {
    if ((await super._preUpdate(changed, options, user)) === false) return false;
    // Version 14 also takes a movement's options from the operation itself.
    const request = { ...(generation >= 14 && options), ...dataOf(dataOf(options.movement)[this.id ?? ""]) };
    const origin = waypointAt(this._source);
    const asked = pathThrough(origin, request.waypoints ? dataListOf(request.waypoints) : [changed]);
    if (asked.every((waypoint) => isSamePosition(waypoint, origin))) return;
    const [[, ...allowed]] = this.object?.constrainMovementPath(
      [origin, ...asked],
      dataOf(request.constrainOptions),
    ) ?? [[origin, ...asked]];
    const split = withCheckpoints(origin, allowed, (corner) => this.#regionsAt(corner));
    const movement = describeMovement(positionFrom(origin), withIntermediates(origin, split, this._square), request);
    Object.assign(changed, movement.destination);
    if (allowed.length > 0) movements.set(changed, movement);
  }

  override async _finishUpdate(changed: Data, options: Data): Promise<boolean | void> {
    const movement = movements.get(changed);
    if (!movement) return;
    if ((await this._preUpdateMovement(movement, options)) === false) return false;
    if (!Hooks.call("preMoveToken", this, movement, options)) return false;
    const { origin, destination, passed } = movement;
    const stepped = origin.x !== destination.x || origin.y !== destination.y;
    if (movement.autoRotate && stepped) changed.rotation = rotationAlong(origin, destination);
    if (this._shouldRecordMovementHistory())
      changed._movementHistory = [...this.movementHistory, origin, ...passed.waypoints];
    begunHere.add(movement.id);
    options._movement = { ...dataOf(options._movement), [this.id ?? ""]: movement };
  }

  /** The next update is a new operation, which has lost the first one's own options. */
  async #continue({ id, chain, pending, method, autoRotate, showRuler, constrainOptions }: Data): Promise<void> {
    const waypoints = dataListOf(dataOf(pending).waypoints).filter(({ intermediate }) => !intermediate);
    if (waypoints.length === 0) return;
    await new Promise((resolve) => setTimeout(resolve, CHECKPOINT_MS));
    const request = { waypoints, chain: [chain, id].flat(), method, autoRotate, showRuler, constrainOptions };
    if (await this.update({}, { movement: { [this.id ?? ""]: request } })) await continuations.get(this);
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
    if (!movement) return;
    if (begunHere.delete(textOf(dataOf(movement).id))) continuations.set(this, track(this.#continue(dataOf(movement))));
    Hooks.callAll("moveToken", this, movement, options, world.users.get(userId));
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
