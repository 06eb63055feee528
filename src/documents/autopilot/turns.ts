import { chosenVisibility } from "../foundry/versions.ts";
import { isReferee, onHandover } from "../referee/election.ts";
import { submit } from "../referee/relay.ts";
import { announceChange, onChange } from "../refresh.ts";
import { attempt, Refused } from "../refusals.ts";
import { berthOfToken, combatOf, type Berth } from "../ship/berths.ts";
import { readShip } from "../ship/reading.ts";
import { refusalText, warn } from "../text.ts";
import { selfPlayingSides, setSelfPlaying, sideOf } from "./standing-orders.ts";

/** Long enough for the table to see whose turn it is, and for the GM to step in. */
const PAUSE_MS = 700;

/** The ships whose next turn this GM has accepted, each with its fight. */
const accepted = new Map<string, Combat.Implementation | undefined>();
let isBusy = false;
/** A turn is tried once, so that a refusal is not repeated at every change. */
let lastTried = "";

export function isAccepted(berth: Berth): boolean {
  return accepted.has(berth.id) && accepted.get(berth.id) === combatOf(berth);
}

/** The acting ship flies at once, and each of the others when its turn comes. */
export function accept(berths: readonly Berth[]): void {
  for (const berth of berths) accepted.set(berth.id, combatOf(berth));
  lastTried = "";
  announceChange();
}

export function withdraw(berths: readonly Berth[]): void {
  for (const { id } of berths) accepted.delete(id);
  announceChange();
}

function turnOf({ id, round, combatant }: Combat.Implementation): string {
  return `${id} ${round} ${combatant?.id}`;
}

function playsItself(combat: Combat.Implementation, berth: Berth): boolean {
  const isTheirs = selfPlayingSides(combat).some((side) => side === sideOf(berth));
  return isTheirs && isReferee();
}

/** The acting ship, if it is this tab's to fly and the referee has started its turn. */
function shipDue(combat: Combat.Implementation): Berth | undefined {
  const berth = combat.started ? berthOfToken(combat.combatant?.token) : undefined;
  if (!berth || !(isAccepted(berth) || playsItself(combat, berth))) return undefined;
  const ship = attempt(() => readShip(berth));
  const hasBegun = ship instanceof Refused || (ship.turn.fight === combat.id && ship.turn.round >= combat.round);
  return hasBegun ? berth : undefined;
}

async function fly(combat: Combat.Implementation, berth: Berth): Promise<void> {
  const turn = turnOf(combat);
  const { brief, fleetsOn, reasonToStop } = await import("./missions.ts");
  if (turnOf(combat) !== turn) return;
  if (!isAccepted(berth)) {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    if (turnOf(combat) !== turn || !shipDue(combat)) return;
    const reason = reasonToStop(combat, berth);
    if (reason) return setSelfPlaying(combat, []).then(() => void ui.notifications.info(reason));
  }
  lastTried = turn;
  accepted.delete(berth.id);
  const commands = [brief(fleetsOn(berth.token?.parent, combat), berth).mission];
  const [refusal] = (await submit({ kind: "play", game: "autopilot", commands, visibility: chosenVisibility() }))
    .refusals;
  if (refusal && refusal.code !== "turnFlown") throw new Refused(refusal);
  if (turnOf(combat) === turn) await combat.nextTurn();
}

async function playOn(): Promise<void> {
  if (isBusy || !game.ready || !game.user.isGM) return;
  for (const combat of game.combats) {
    const berth = turnOf(combat) === lastTried ? undefined : shipDue(combat);
    if (!berth) continue;
    isBusy = true;
    const turn = turnOf(combat);
    try {
      await fly(combat, berth);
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

export function followTurns(): void {
  onChange(() => void playOn());
  onHandover(announceChange);
}
