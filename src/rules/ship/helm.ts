import { isSame } from "../core/changes.ts";
import type { Refusal } from "../core/protocol.ts";
import { isFighting, isOnMap, isOpen, shipIn, type Battle, type Ship } from "./battle.ts";
import { lookOf } from "./battlefield.ts";
import type { Destination } from "./commands.ts";
import { checkFlight, manningOfLeg, placementAt, planFlight } from "./flight-plan.ts";
import { distanceBetween } from "./geometry.ts";
import { record, type Log, type Rule } from "./log.ts";
import { POINTS_PER_LEVEL } from "./manoeuvre-table.ts";
import { checkAltitude, checkManoeuvre, flyManoeuvre } from "./manoeuvres.ts";
import { isWreck } from "./performance.ts";
import { refuse, refuseIf } from "./refusals.ts";
import { isOffMap, movesFreely, standingOf } from "./standing.ts";
import { act, byStation, checkAction, checkManning, checkTurn, hasActed } from "./stations.ts";
import { pilotingChallenge, rollTest, type Challenge, type Manning } from "./stations.ts";
import { solidAt } from "./terrain.ts";

const LINE_UP = { bonusStep: 10, marginStep: 20, most: 50 };

/** S4 and S5. */
export const setSpeed: Rule<"setSpeed"> = {
  givenBy: byStation,
  check: (battle, ship, command) => [
    ...checkManning(ship, "helm", command),
    ...refuseIf(command.speed === ship.speed, "nothingToDo"),
    ...(isFighting(battle, ship) ? [...checkTurn(battle, ship), ...refuseIf(hasActed(ship), "speedHeld")] : []),
  ],
  resolve: (log, { speed }) => record(log, { type: "speedSet", speed, coasting: false }),
};

export const manoeuvre: Rule<"manoeuvre"> = {
  givenBy: byStation,
  check: (battle, ship, command) => [
    ...checkAction(battle, ship, "helm", command),
    ...checkManoeuvre(battle, ship, command.manoeuvre),
  ],
  resolve: (log, command) => flyManoeuvre(log, command.manoeuvre, command),
};

export const fly: Rule<"fly"> = {
  givenBy: byStation,
  check: (battle, ship, command) => [
    ...checkAction(battle, ship, "helm", command),
    ...checkFlight(battle, ship, command.to),
  ],
  resolve(log, command) {
    const plan = planFlight(log.state, log.ship, command.to);
    // Only the GM's override gets here with no plan.
    if (!plan) return putAt(log, command.to);
    // A failure ends the plan (S14).
    plan.manoeuvres.every((leg, index) => flyManoeuvre(log, leg, manningOfLeg(command, index)));
  },
};

/** A move with no roll: the GM's in a fight (S18), and the pilot's too outside one. */
export const place: Rule<"place"> = {
  givenBy: (ship, command, player, battle) =>
    isFighting(battle, ship) ? { code: "gmOnly" } : byStation(ship, command, player),
  check(battle, ship, command) {
    const to = placementAt(ship, command.to);
    if (isSame(to, ship.placement)) return refuse("nothingToDo");
    const isShifted = to.x !== ship.placement.x || to.y !== ship.placement.y;
    const solid = !solidAt(battle.space, ship.placement) && solidAt(battle.space, to);
    return [
      ...(command.by === undefined ? [] : checkManning(ship, "helm", command)),
      ...refuseIf(isShifted && !isOnMap(battle.space, to), "offMap"),
      ...checkAltitude(battle, ship, to.altitude),
      ...refuseIf(isFighting(battle, ship) && !movesFreely(ship), "playersShip"),
      ...(solid ? refuse("placedInSolid", { terrain: lookOf(solid) }) : []),
    ];
  },
  resolve: (log, command) => putAt(log, command.to),
};

/** A rounded move counts as ordered, in this turn or else the next, or the ship would lose its speed (S5). */
function putAt(log: Log, destination: Destination): void {
  const from = log.ship.placement;
  const to = placementAt(log.ship, destination);
  const climbed = POINTS_PER_LEVEL * Math.abs(to.altitude - from.altitude);
  const ordered = distanceBetween(from, { ...to, altitude: from.altitude }) + climbed;
  const isBetweenTurns = isFighting(log.state, log.ship) && !isOpen(log.ship.turn);
  record(log, { type: "placed", to, ordered, ...(isBetweenTurns && { ahead: true }) });
}

export function checkTarget(battle: Battle, ship: Ship, id: string): Refusal[] {
  const target = shipIn(battle, id);
  if (!target || isOffMap(standingOf(battle, target))) return refuse("noTarget");
  if (target.id === ship.id) return refuse("selfTarget");
  if (isWreck(target)) return refuse("targetWrecked");
  return refuseIf(standingOf(battle, target) === "surrendered", "targetSurrendered");
}

export function lineUpChallenge(battle: Battle, ship: Ship, manning: Manning): Challenge {
  return pilotingChallenge(battle, ship, manning, battle.rules.difficulties.lineUp);
}

/** The gunners' bonus against a target, or undefined when the ship has not lined up on it this turn. */
export function lineUpBonus(ship: Ship, target: string): number | undefined {
  return ship.turn.linedUp.find((entry) => entry.target === target)?.bonus;
}

/** Whether a line-up lets a ship fire across altitudes (S15). Only a failed one has no bonus. */
export function opensFire({ rules }: Battle, bonus: number | undefined): boolean {
  return bonus !== undefined && (bonus > 0 || !rules.lineUpMustSucceed);
}

export function isLinedUp(battle: Battle, ship: Ship, target: string): boolean {
  return opensFire(battle, lineUpBonus(ship, target));
}

/** The gunners' bonus once the ship has lined up again, and passed the difficulty by a margin. The best try counts. */
export function bonusAfterLineUp(ship: Ship, target: string, margin: number): number {
  const steps = margin < 0 ? 0 : 1 + Math.floor(margin / LINE_UP.marginStep);
  return Math.max(Math.min(LINE_UP.bonusStep * steps, LINE_UP.most), lineUpBonus(ship, target) ?? 0);
}

/** S11 and S15. */
export const lineUp: Rule<"lineUp"> = {
  givenBy: byStation,
  check: (battle, ship, command) => [
    ...checkTarget(battle, ship, command.target),
    ...checkAction(battle, ship, "helm", command),
  ],
  resolve(log, command) {
    const test = rollTest(log, lineUpChallenge(log.state, log.ship, command));
    const bonus = bonusAfterLineUp(log.ship, command.target, test.total - test.difficulty);
    act(log, "helm", command);
    record(log, { type: "linedUp", target: command.target, test, bonus });
  },
};
