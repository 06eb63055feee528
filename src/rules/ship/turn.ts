import { roll, sumOf, type Dice } from "../core/dice.ts";
import { rollScore } from "../core/modifiers.ts";
import { clamp } from "../core/numbers.ts";
import type { Refusal } from "../core/protocol.ts";
import { leaveIfDue } from "./arrivals.ts";
import { isFighting, isOpen, lowestAltitude, shipIn, type Battle, type Fight, type Ship } from "./battle.ts";
import type { Event } from "./events.ts";
import { sufferHazards } from "./faults.ts";
import { Log, logFor, noteWreck, record, type Rule } from "./log.ts";
import { energyPerTurn, isWreck, malfunctions, piecesOf, pointsAt, rechargePerTurn } from "./performance.ts";
import { refuse, refuseIf } from "./refusals.ts";
import { followObjectives } from "./scoring.ts";
import { isInPlay } from "./standing.ts";
import { byOwner, checkTurn, skillModifiers } from "./stations.ts";
import { nextMoment } from "./turn-order.ts";
import { HIGHEST_ALTITUDE, SPEEDS, STAGES, type Speed } from "./vocabulary.ts";

const MALFUNCTION_WORKS_FROM = 4;
const RECHARGE_ENERGY = 1;
const FIGHTS_REMEMBERED = 8;

/** S1. */
export const rollInitiative: Rule<"rollInitiative"> = {
  givenBy: byOwner,
  check: (_battle, ship) => refuseIf(ship.initiative !== null, "initiativeRolled"),
  resolve(log) {
    record(log, { type: "initiativeRolled", score: rollScore(log.dice, 1, 100, skillModifiers(log.ship, "helm", {})) });
  },
};

/** Only where a check has found a fight. */
function fightIn({ state: { fight } }: Log): Fight {
  if (!fight) throw new Error("No fight is under way");
  return fight;
}

/** A ship enters a fight at medium speed, and at an altitude that its map allows (S19). */
export const joinFight: Rule<"joinFight"> = {
  givenBy: byOwner,
  check: (battle, ship) => (battle.fight ? refuseIf(isFighting(battle, ship), "nothingToDo") : refuse("noFight")),
  resolve(log, { ground = log.state.space.ground }) {
    const { grounded, placement, turn } = log.ship;
    const wanted = (grounded ? ground : null) ?? placement.altitude;
    const altitude = clamp(wanted, lowestAltitude({ ground }), HIGHEST_ALTITUDE);
    const fight = fightIn(log).id;
    const former = [turn.fight, ...turn.formerFights].filter((id) => id !== "" && id !== fight);
    record(log, { type: "fightJoined", fight, altitude, formerFights: former.slice(0, FIGHTS_REMEMBERED) });
  },
};

/** S3. Each malfunctioning piece is tried once for the whole turn, so that every chance shown is exact. */
function beginTurn(log: Log, early = false): void {
  record(log, { type: "turnStarted", round: fightIn(log).round, ...(early && { early }) });
  const { ship } = log;
  if (isWreck(ship) || ship.squadron) return;
  for (const piece of piecesOf(ship).filter((each) => malfunctions(ship, each))) {
    const test = roll(log.dice, 1, 6);
    record(log, { type: "pieceTried", piece: piece.id, roll: test, works: sumOf(test) >= MALFUNCTION_WORKS_FROM });
  }
  recharge(log);
}

function checkStart(battle: Battle, ship: Ship): Refusal[] {
  if (!battle.fight || !isFighting(battle, ship)) return refuse("noFight");
  const waiting = checkTurn(battle, ship);
  return waiting.length > 0 ? waiting : refuseIf(ship.turn.round >= battle.fight.round, "turnPlayed");
}

export const startTurn: Rule<"startTurn"> = { givenBy: byOwner, check: checkStart, resolve: (log) => beginTurn(log) };

function recharge(log: Log): void {
  const { value, max } = log.ship.shield;
  const energy = energyPerTurn(log.ship);
  const shield = energy >= RECHARGE_ENERGY ? clamp(max - value, 0, rechargePerTurn(log.ship)) : 0;
  record(log, { type: "recharged", energy: shield > 0 ? energy - RECHARGE_ENERGY : energy, shield });
}

/** The speed that the ship would keep if its turn ended now, with so much propulsion ordered (S5). */
export function speedAfterTurn(ship: Ship, ordered = ship.turn.ordered): Speed {
  const isLower = (stage: Speed) => SPEEDS.indexOf(stage) < SPEEDS.indexOf(ship.speed);
  return STAGES.find((stage) => isLower(stage) && ordered <= pointsAt(ship, stage).propulsion) ?? ship.speed;
}

/** The propulsion that the ship must still order this turn to keep its speed. */
export function propulsionToHoldSpeed(ship: Ship): number {
  let more = 0;
  while (speedAfterTurn(ship, ship.turn.ordered + more) !== ship.speed) more++;
  return more;
}

function finishTurn(log: Log): void {
  const before = log.ship;
  record(log, { type: "turnEnded", round: before.turn.round });
  if (!isInPlay(log.state, before)) return;
  const speed = speedAfterTurn(before);
  if (speed !== before.speed) record(log, { type: "speedSet", speed, coasting: true });
  if (!before.squadron) sufferHazards(log);
  noteWreck(log, before);
  leaveIfDue(log);
}

export const endTurn: Rule<"endTurn"> = {
  givenBy: byOwner,
  check: (battle, ship) => (isFighting(battle, ship) ? refuseIf(!isOpen(ship.turn), "turnPlayed") : refuse("noFight")),
  resolve: finishTurn,
};

/** Starts this round's turn before the order comes to the ship. It ends when the order passes the ship, as usual. */
export function takeTurnEarly(log: Log): void {
  if (isOpen(log.ship.turn)) finishTurn(log);
  beginTurn(log, true);
}

/** Ends the ship's turn if it is under way, moves the order on, and starts the next turn if that is a ship's. */
function moveOn(log: Log): void {
  const fight = fightIn(log);
  if (fight.acting === log.id && isOpen(log.ship.turn)) finishTurn(log);
  followObjectives(log);
  const coming = nextMoment(log.state, fight);
  const { round } = coming;
  let { acting } = coming;
  if (round > fight.round && log.state.objectives) {
    // A reinforcement may be the first to act in the new round.
    followObjectives(log, round);
    acting = nextMoment(log.state, { ...fight, round, acting: null }).acting ?? acting;
  }
  record(log, { type: "turnPassed", fight: fight.id, round, acting });
  const next = acting === null ? undefined : shipIn(log.state, acting);
  if (next && !isWreck(next) && checkStart(log.state, next).length === 0) beginTurn(new Log(log.whole, next.id));
}

/** End turn, as anyone aboard may press it. */
export const passTurn: Rule<"passTurn"> = {
  givenBy: (ship, _command, player) =>
    player.owns(ship.id) || ship.seats.some(({ character }) => player.owns(character)),
  check(battle, ship, { round }) {
    const { fight } = battle;
    if (!fight || !isFighting(battle, ship)) return refuse("noFight");
    if (fight.acting === ship.id) return refuseIf(round !== undefined && round !== fight.round, "turnPlayed");
    const hasPlayed = ship.turn.round >= (round ?? fight.round) && ship.turn.ended;
    // No override: it would end the turn of whoever is acting.
    return hasPlayed ? refuse("turnPlayed") : [{ code: "notYourTurn" }];
  },
  resolve: moveOn,
};

/**
 * Ends the acting ship's turn and starts the next one's, by initiative. It first starts the fight if need be, and
 * brings in any ship that has not joined it. Wrecks take no turns: once all are wrecks, `fight.acting` is null.
 */
export function nextTurn(battle: Battle, dice: Dice): { battle: Battle; events: Event[] } {
  const ships = Object.values(battle.ships);
  const acting = ships.find(({ id }) => id === battle.fight?.acting) ?? ships[0];
  if (!acting) return { battle, events: [] };
  const log = logFor(battle, acting.id, dice);
  if (!battle.fight) {
    // A ship that still holds a turn of an earlier fight must not pass for being in this one.
    let number = 1;
    while (ships.some(({ turn }) => turn.fight === `fight-${number}`)) number++;
    record(log, { type: "turnPassed", fight: `fight-${number}`, round: 0, acting: null });
  }
  for (const ship of ships) {
    const own = new Log(log.whole, ship.id);
    if (!isFighting(log.state, ship)) joinFight.resolve(own, { type: "joinFight", ship: ship.id });
    if (ship.initiative === null) rollInitiative.resolve(own, { type: "rollInitiative", ship: ship.id });
  }
  moveOn(log);
  return { battle: log.state, events: log.whole.events };
}
