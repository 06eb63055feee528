import { say } from "../../presentation/core/text.ts";
import { takesTurns } from "../../rules/ship/standing.ts";
import { updateDocument } from "../foundry/untyped.ts";
import { chosenVisibility } from "../foundry/versions.ts";
import { cardOf, UNDO } from "../referee/cards.ts";
import { referee } from "../referee/foundry.ts";
import { announceChange, onChange } from "../refresh.ts";
import { Refused } from "../refusals.ts";
import { combatOf, shipRefOfRow, storedTurnOf, type ShipRef } from "../ship/ship-refs.ts";
import { inform, refusalText, warn } from "../text.ts";
import {
  PAUSE_MS,
  hasSelfPlayingSquads,
  orderOf,
  SELF_PLAYING_SQUADS,
  selfPlayingSides,
  setSelfPlaying,
  sideOfShip,
} from "./standing-orders.ts";

/** The ships whose next turn this GM has accepted, each with its fight. */
const accepted = new Map<string, Combat.Implementation | undefined>();
let isBusy = false;
/** A turn is tried once, so that a refusal is not repeated at every change. */
let lastTried = "";

export function isAccepted(shipRef: ShipRef): boolean {
  return accepted.has(shipRef.id) && accepted.get(shipRef.id) === combatOf(shipRef);
}

/** The acting ship flies at once, and each of the others when its turn comes. */
export function accept(shipRefs: readonly ShipRef[]): void {
  for (const shipRef of shipRefs) accepted.set(shipRef.id, combatOf(shipRef));
  lastTried = "";
  announceChange();
}

export function withdraw(shipRefs: readonly ShipRef[]): void {
  for (const { id } of shipRefs) accepted.delete(id);
  announceChange();
}

function turnOf({ id, round, combatant }: Combat.Implementation): string {
  return `${id} ${round} ${combatant?.id}`;
}

function playsItself(combat: Combat.Implementation, shipRef: ShipRef): boolean {
  const isTheirs = selfPlayingSides(combat).some((side) => side === sideOfShip(shipRef));
  return isTheirs && !game.paused && referee.isReferee();
}

/** The acting ship, if it is this tab's to fly and the referee has started its turn. */
function shipDue(combat: Combat.Implementation): ShipRef | undefined {
  const shipRef = combat.started ? shipRefOfRow(combat.combatant) : undefined;
  if (!shipRef || !(isAccepted(shipRef) || playsItself(combat, shipRef))) return undefined;
  const turn = storedTurnOf(shipRef.actor);
  if (!turn || combat.combatant?.isDefeated) return shipRef;
  // A ship that is off the map or has surrendered is given no turn to wait for.
  const isAwaited = turn.fight !== combat.id || (takesTurns(turn.standing) && turn.round < combat.round);
  return isAwaited ? undefined : shipRef;
}

async function fly(combat: Combat.Implementation, shipRef: ShipRef): Promise<void> {
  const turn = turnOf(combat);
  const [{ fleetsOn }, { commandFor, reasonToStop }, { leavesNothingToFly }] = await Promise.all([
    import("./game.ts"),
    import("../../rules/autopilot/sides.ts"),
    import("../../rules/autopilot/pilot.ts"),
  ]);
  const fleets = () => fleetsOn(shipRef.token?.parent, combat);
  if (turnOf(combat) !== turn) return;
  if (!isAccepted(shipRef)) {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    if (turnOf(combat) !== turn || !shipDue(combat)) return;
    const reason = reasonToStop(fleets());
    if (reason) {
      await setSelfPlaying(combat, []);
      return inform(say(`autopilot.stopped.${reason.code}`, reason.params));
    }
  }
  lastTried = turn;
  accepted.delete(shipRef.id);
  const commands = [commandFor(fleets(), shipRef.id, orderOf(shipRef))];
  const outcome = await referee.submit({ kind: "play", game: "autopilot", commands, visibility: chosenVisibility() });
  const [refusal] = outcome.refusals;
  if (refusal && !leavesNothingToFly(refusal)) throw new Refused(refusal);
  if (turnOf(combat) === turn) await combat.nextTurn();
}

async function playOn(): Promise<void> {
  if (isBusy || !game.ready || !game.user.isGM) return;
  for (const combat of game.combats) {
    const shipRef = turnOf(combat) === lastTried ? undefined : shipDue(combat);
    if (!shipRef) continue;
    isBusy = true;
    const turn = turnOf(combat);
    try {
      await fly(combat, shipRef);
    } catch (error) {
      lastTried = turn;
      if (!(error instanceof Refused)) throw error;
      warn(refusalText(error.refusal));
    } finally {
      isBusy = false;
      announceChange();
    }
    return;
  }
}

/** A side that played on after an undo would do again, with new dice, what the GM has just taken back. */
function stopAtUndo(message: ChatMessage.Implementation): void {
  if (!game.user.isGM || !referee.isReferee() || cardOf(message)?.game !== UNDO) return;
  lastTried = "";
  for (const combat of game.combats) if (selfPlayingSides(combat).length > 0) void setSelfPlaying(combat, []);
  for (const combat of game.combats.filter(hasSelfPlayingSquads))
    void updateDocument(combat, { [SELF_PLAYING_SQUADS]: [] });
}

async function playMissionsOn(): Promise<void> {
  if (!game.ready || !game.user.isGM || !game.combats.some(hasSelfPlayingSquads)) return;
  await (await import("./boarding-turns.ts")).playMissionsOn();
}

export function followTurns(): void {
  Hooks.on("createChatMessage", stopAtUndo);
  Hooks.on("pauseGame", announceChange);
  onChange(() => void playOn());
  onChange(() => void playMissionsOn());
  referee.onHandover(announceChange);
}
