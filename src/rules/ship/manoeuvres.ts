import type { Refusal } from "../core/protocol.ts";
import { isOnMap, lowestAltitude, obstaclesTo, type Battle, type Ship } from "./battle.ts";
import { lookOf } from "./battlefield.ts";
import { sufferDebris } from "./debris.ts";
import { overlap, type Placement } from "./geometry.ts";
import { record, type Log } from "./log.ts";
import { costOf, entryOf, placementAfter, type Manoeuvre } from "./manoeuvre-table.ts";
import { isWreck, pointsLeft } from "./performance.ts";
import { refuse } from "./refusals.ts";
import { act, chanceOf, pilotingChallenge, rollTest, type Challenge, type Manning } from "./stations.ts";
import { solidInTheWay } from "./terrain.ts";
import { HIGHEST_ALTITUDE, type Cost, type Speed } from "./vocabulary.ts";

// What holds for every manoeuvre of the table: where it may end, how it is paid for, and how it is rolled.

export function checkAltitude({ space }: Battle, ship: Ship, altitude: number): Refusal[] {
  if (altitude === ship.placement.altitude) return [];
  if (ship.grounded && altitude !== space.ground) return refuse("grounded");
  if (altitude > HIGHEST_ALTITUDE) return refuse("tooHigh", { altitude: HIGHEST_ALTITUDE });
  return altitude < lowestAltitude(space) ? refuse("tooLow", { altitude: lowestAltitude(space) }) : [];
}

/** Where a later manoeuvre of a plan starts from, and what is in its way. */
export interface Departure {
  readonly placement: Placement;
  readonly obstacles: readonly Placement[];
}

/** Whether the ship may come to rest there (S17, S19). It may always stay where it is. */
export function checkArrival(battle: Battle, ship: Ship, to: Placement, departure?: Departure): Refusal[] {
  const from = (departure ?? ship).placement;
  if (to.x === from.x && to.y === from.y && to.altitude === from.altitude) return [];
  if (!isOnMap(battle.space, to)) return refuse("offMap");
  const barred = checkAltitude(battle, ship, to.altitude);
  const obstacles = departure?.obstacles ?? obstaclesTo(battle, ship);
  return obstacles.some((other) => overlap(to, other)) ? [...barred, ...refuse("occupied")] : barred;
}

/** Whether one manoeuvre may take the ship there: it may come to rest, and no solid is in the way (T2). */
export function checkWay(battle: Battle, ship: Ship, to: Placement, departure?: Departure): Refusal[] {
  const barred = checkArrival(battle, ship, to, departure);
  const solid = solidInTheWay(battle.space, (departure ?? ship).placement, to);
  return solid ? [...barred, ...refuse("intoSolid", { terrain: lookOf(solid) })] : barred;
}

export function checkPoints(speed: Speed, manoeuvre: Manoeuvre, left: Cost): Refusal[] {
  const cost = costOf(manoeuvre, left);
  const [needed, available] = [cost.propulsion + cost.retro, left.propulsion + left.retro];
  if (needed === 0) return refuse("nothingToDo");
  if (speed === "stopped" && !entryOf(manoeuvre).worksStopped) return refuse("stopped");
  if (manoeuvre.kind === "climb" && needed > available) return refuse("noClimbPoints", { needed, left: available });
  if (cost.propulsion > left.propulsion) {
    return refuse("noPropulsion", { needed: cost.propulsion, left: left.propulsion });
  }
  return cost.retro > left.retro ? refuse("noRetro", { needed: cost.retro, left: left.retro }) : [];
}

export function checkManoeuvre(battle: Battle, ship: Ship, manoeuvre: Manoeuvre): Refusal[] {
  return [
    ...(entryOf(manoeuvre).check?.(manoeuvre, ship.turn) ?? []),
    ...checkPoints(ship.speed, manoeuvre, pointsLeft(ship)),
    ...checkWay(battle, ship, placementAfter(ship.placement, manoeuvre)),
  ];
}

/** The manoeuvre's test (S13), or null when the house rules let it succeed unrolled. */
function challengeOf(battle: Battle, ship: Ship, manoeuvre: Manoeuvre, manning: Manning): Challenge | null {
  const { rollRoutine, difficulties } = battle.rules;
  const { isStunt } = entryOf(manoeuvre);
  if (!rollRoutine && !isStunt) return null;
  return pilotingChallenge(battle, ship, manning, isStunt ? difficulties.stunt : difficulties.routine);
}

export function chanceToFly(battle: Battle, ship: Ship, manoeuvre: Manoeuvre, manning: Manning): number {
  const challenge = challengeOf(battle, ship, manoeuvre, manning);
  return challenge ? chanceOf(challenge) : 1;
}

/** S14. */
function afterFailure({ state, ship }: Log, manoeuvre: Manoeuvre): Manoeuvre | null {
  const isFree = (shorter: Manoeuvre) => checkWay(state, ship, placementAfter(ship.placement, shorter)).length === 0;
  return entryOf(manoeuvre).fallbacks?.(manoeuvre).find(isFree) ?? null;
}

/** Rolls and flies one manoeuvre, and tells whether the ship can fly on as planned. */
export function flyManoeuvre(log: Log, manoeuvre: Manoeuvre, manning: Manning): boolean {
  const { placement } = log.ship;
  const left = pointsLeft(log.ship);
  const challenge = challengeOf(log.state, log.ship, manoeuvre, manning);
  // No roll, so no resource is spent on it.
  act(log, "helm", challenge ? manning : { by: manning.by });
  const test = challenge && rollTest(log, challenge);
  const success = test?.success ?? true;
  const flown = success ? manoeuvre : afterFailure(log, manoeuvre);
  record(log, {
    type: "manoeuvred",
    manoeuvre,
    test,
    flown,
    to: flown ? placementAfter(placement, flown) : placement,
    paid: flown ? costOf(flown, left) : { propulsion: 0, retro: 0 },
    ordered: costOf(manoeuvre, left).propulsion,
  });
  sufferDebris(log, placement, manning);
  return success && !isWreck(log.ship);
}
