import type * as Course from "../../presentation/ship/course.ts";
import { isMovedFreely } from "../../presentation/ship/moved-freely.ts";
import type { ShipView } from "../../presentation/ship/stations.ts";
import type { Command, Destination } from "../../rules/ship/commands.ts";
import { DEGREES_PER_FACING, type Point } from "../../rules/ship/geometry.ts";
import type { Waypoint } from "../foundry/untyped.ts";
import { give } from "../orders.ts";
import { announceChange } from "../refresh.ts";
import { attempt, Refused } from "../refusals.ts";
import { refusalText, warn } from "../text.ts";
import { gathering, type HandRules } from "../token-document.ts";
import { actorAt, sees, thisViewer } from "../viewer.ts";
import { decisionOn } from "./fight-end.ts";
import * as grid from "./grid.ts";
import { shipRefsOf } from "./involved.ts";
import { crewsShip } from "./manning.ts";
import { hasObjectives } from "./objectives.ts";
import { readBattle, readShip } from "./reading.ts";
import { combatOf, nameOf, shipRefAt, shipRefOfToken, type ShipRef } from "./ship-refs.ts";

// What this user has selected, targeted, ticked and dragged, and the commands that come of it.

/** What this user has chosen on the helm for their next order. It is never saved, and goes when the helm does. */
interface Intent {
  /** The final facing of the next drag, when the pilot has chosen one. */
  readonly facing: number | undefined;
  /** The officers whose next roll takes a resource. */
  readonly boosted: ReadonlySet<string>;
  /** Whether a click on a reachable square flies there. */
  readonly plotting: boolean;
  readonly calledShot: ShipView["calledShot"];
}

export const NO_INTENT: Intent = { facing: undefined, boosted: new Set(), plotting: false, calledShot: undefined };

let intent = NO_INTENT;

export function currentIntent(): Intent {
  return intent;
}

export function intend(change: Partial<Intent>): void {
  intent = { ...intent, ...change };
  announceChange();
}

export function setBoost(officer: string, isOn: boolean): void {
  const others = [...intent.boosted].filter((id) => id !== officer);
  intend({ boosted: new Set(isOn ? [...others, officer] : others) });
}

export function selectedShips(): ShipRef[] {
  return (canvas.tokens?.controlled ?? []).flatMap(({ document }) => shipRefOfToken(document) ?? []);
}

/** The ship whose stations are on this user's helm. */
export function selectedShip(): ShipRef | undefined {
  const [first, second] = selectedShips();
  return second ? undefined : first;
}

let selections = 0;

/** Changes whenever the helm should open anew, even on a ship that was selected already. */
export function selectionKey(shipRefs: readonly ShipRef[]): string {
  return [selections, ...shipRefs.map(({ id }) => id)].join();
}

export function selectShip({ token }: ShipRef): void {
  token?.object?.control({ releaseOthers: true });
  selections++;
  announceChange();
}

/** The ship that this user is aiming at from another, of those that they can see. Throws the reason if there is none. */
export function targetOf({ id, token: own }: ShipRef): ShipRef {
  const token = [...game.user.targets].map(({ document }) => document).findLast((each) => each !== own && sees(each));
  const target = token && shipRefsOf({ type: "lineUp", ship: id, target: token.uuid })[1];
  if (!target) throw new Refused("pickTarget");
  return target;
}

/** What the referee would refuse before it asks the rules. */
export function checkHost(command: Command) {
  const involved = attempt(() => shipRefsOf(command));
  return involved instanceof Refused ? involved.refusal : undefined;
}

/** The name of a ship or a character. */
export function nameAt(id: string): string {
  const shipRef = shipRefAt(id);
  return shipRef ? nameOf(shipRef) : (actorAt(id)?.name ?? "?");
}

export interface View extends ShipView {
  readonly shipRef: ShipRef;
}

/** Only the ships that this user sees are in the way, so that no preview gives away another. */
export function viewOf(shipRef: ShipRef, withObstacles = true): View {
  const read = (...others: ShipRef[]) => readBattle([shipRef, ...others], withObstacles ? sees : undefined);
  const aimed = attempt(() => {
    const target = targetOf(shipRef);
    const battle = read(target);
    return { battle, target: battle.ships[target.id] ?? readShip(target) };
  });
  const { battle, target } = aimed instanceof Refused ? { battle: read(), target: aimed.refusal } : aimed;
  // A tick counts only for the ship on whose helm it shows.
  const { boosted, calledShot } = selectedShip()?.id === shipRef.id ? intent : NO_INTENT;
  const scene = shipRef.token?.parent;
  return {
    shipRef,
    battle,
    target,
    checkHost,
    ship: battle.ships[shipRef.id] ?? readShip(shipRef),
    viewer: thisViewer(),
    boosted,
    calledShot,
    hasOpenObjectives: !!scene && hasObjectives(scene) && !decisionOn(scene, combatOf(shipRef)?.id ?? null),
    nameOnTarget: (id) => ("id" in target && actorAt(target.id)?.items.get(id)?.name) || "?",
    nameOf: (id) => shipRef.actor.items.get(id)?.name ?? nameAt(id),
  };
}

/** Gives commands on one card. A chosen facing serves one flight, and a resource one roll. */
export async function order(...commands: Command[]): Promise<boolean> {
  const isDone = await give("ship", commands);
  for (const command of isDone ? commands : []) {
    if (command.type === "fly") intend({ facing: undefined, plotting: false });
    if ("boost" in command && command.boost && command.by) setBoost(command.by, false);
  }
  return isDone;
}

/** Ships that are put down together make one card. */
const gather = gathering<Command>();

/** One promise, so that ships that are put down together go on together. */
let course: Promise<typeof Course> | undefined;

/** Gives the command for a move by hand, or says why not. `destinationOn` may throw a refusal. */
async function steer(
  shipRef: ShipRef,
  destinationOn: (scene: Scene.Implementation) => Destination,
  isJump = false,
): Promise<void> {
  const scene = shipRef.token?.parent;
  if (!scene) return;
  const { commandToMove, NOT_AT_HELM } = await (course ??= import("../../presentation/ship/course.ts"));
  const command = attempt(() => {
    grid.requireSquareGrid(scene);
    return commandToMove(viewOf(shipRef, false), destinationOn(scene), isJump);
  });
  if (command instanceof Refused) warn(refusalText(command.refusal));
  else if (!command) warn(NOT_AT_HELM);
  else if (command.type === "place") gather(command, (commands) => give("ship", commands));
  else void order(command);
}

function isWhole(value: number): boolean {
  return Math.abs(value - Math.round(value)) < 1e-6;
}

/** A square, with the final facing that the pilot has chosen on the helm. */
export function withChosenFacing(square: Point): Destination {
  const { facing } = intent;
  return { ...square, ...(facing !== undefined && { facing }) };
}

/** Where a drag, an arrow key or a new elevation leads. */
function destinationOf(scene: Scene.Implementation, token: TokenDocument.Implementation, to: Waypoint): Destination {
  const from = token._source;
  const [square, levels] = [grid.squareUnder(scene, token, to), grid.levelsAt(scene, to.elevation)];
  const climbs = to.elevation !== from.elevation;
  if (climbs && !isWhole(levels)) throw new Refused("altitudeStep", { distance: scene.grid.distance });
  const isShifted = to.x !== from.x || to.y !== from.y;
  return { ...(isShifted ? withChosenFacing(square) : square), ...(climbs && { altitude: Math.round(levels) }) };
}

function facingOf(rotation: number): Destination {
  if (!isWhole(rotation / DEGREES_PER_FACING)) throw new Refused("facingStep");
  return { facing: grid.facingAt(rotation) };
}

/** The GM's turn of an enemy costs nothing, so it needs no card: it only has to end on a facing. */
function isTurnedFreely(shipRef: ShipRef): boolean {
  const view = attempt(() => viewOf(shipRef, false));
  return game.user.isGM && (view instanceof Refused || isMovedFreely(view));
}

export const shipHands: HandRules = {
  /** The GM can always get a token off an unusable grid. */
  isRuled(token) {
    const shipRef = shipRefOfToken(token);
    return !!shipRef && !!token.parent && !!combatOf(shipRef) && (grid.hasSquareGrid(token.parent) || !game.user.isGM);
  },
  isCrewed: ({ actor }) => !!actor && crewsShip(actor, game.user),
  move(token, { path, isJump }) {
    const [shipRef, to, { x, y, elevation }] = [shipRefOfToken(token), path.at(-1), token._source];
    // Resizing a token is a movement too, but goes nowhere.
    if (!shipRef || !to || (to.x === x && to.y === y && to.elevation === elevation)) return false;
    void steer(shipRef, (scene) => destinationOf(scene, token, to), isJump);
    return true;
  },
  turn(token, rotation) {
    const shipRef = shipRefOfToken(token);
    if (!shipRef || isTurnedFreely(shipRef)) return grid.rotationOf(grid.facingAt(rotation));
    void steer(shipRef, () => facingOf(rotation));
    return undefined;
  },
};
