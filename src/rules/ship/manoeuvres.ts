import { withoutZeros } from "../core/modifiers.ts";
import { isOccupied, isOnMap, lowestAltitude, type Battle, type Ship } from "./battle.ts";
import type { Manoeuvre } from "./commands.ts";
import type { Cost } from "./events.ts";
import { shifted, turned, type Placement } from "./geometry.ts";
import { record, type Log } from "./log.ts";
import { pointsLeft } from "./performance.ts";
import { refuse, type ShipRefusal } from "./refusals.ts";
import { act, boostModifiers, rollTest, skillModifiers, type Challenge, type Manning } from "./stations.ts";
import type { ShipModifier } from "./stations.ts";
import { HIGHEST_ALTITUDE } from "./vocabulary.ts";

export const POINTS_PER_LEVEL = 5;
const STUNT_RETRO = 2;
const FREE: Cost = { propulsion: 0, retro: 0 };

function isStunt({ kind }: Manoeuvre): boolean {
  return kind === "loop" || kind === "spin" || kind === "weave";
}

/** S6–S10 and S12. `left` settles how a climb is shared between the pools. */
export function costOf(manoeuvre: Manoeuvre, left: Cost): Cost {
  switch (manoeuvre.kind) {
    case "move":
      return {
        propulsion: Math.max(0, manoeuvre.ahead),
        retro: Math.max(0, -manoeuvre.ahead) + Math.abs(manoeuvre.sideways),
      };
    case "turn":
      return { propulsion: 0, retro: Math.abs(manoeuvre.steps) };
    case "climb": {
      const points = POINTS_PER_LEVEL * Math.abs(manoeuvre.levels);
      const propulsion = Math.min(points, manoeuvre.propulsion ?? left.propulsion);
      return { propulsion, retro: points - propulsion };
    }
    case "weave":
      return { propulsion: 2 * manoeuvre.ahead, retro: STUNT_RETRO };
    case "loop":
    case "spin":
      return { propulsion: 0, retro: STUNT_RETRO };
  }
}

export function placementAfter(from: Placement, manoeuvre: Manoeuvre): Placement {
  switch (manoeuvre.kind) {
    case "move":
      return { ...from, ...shifted(from, from.facing, manoeuvre.ahead, manoeuvre.sideways) };
    case "weave":
      return { ...from, ...shifted(from, from.facing, manoeuvre.ahead, 0) };
    case "turn":
      return { ...from, facing: turned(from.facing, manoeuvre.steps) };
    case "loop":
      return { ...from, facing: turned(from.facing, 4) };
    case "climb":
      return { ...from, altitude: from.altitude + manoeuvre.levels };
    case "spin":
      return from;
  }
}

export function checkAltitude({ space }: Battle, ship: Ship, altitude: number): ShipRefusal[] {
  if (altitude === ship.placement.altitude) return [];
  if (ship.grounded && altitude !== space.ground) return refuse("grounded");
  if (altitude > HIGHEST_ALTITUDE) return refuse("tooHigh", { altitude: HIGHEST_ALTITUDE });
  return altitude < lowestAltitude(space) ? refuse("tooLow", { altitude: lowestAltitude(space) }) : [];
}

/** Whether the ship may come to rest there (S17, S19). It may always stay where it is. */
export function checkArrival(battle: Battle, ship: Ship, to: Placement): ShipRefusal[] {
  const from = ship.placement;
  if (to.x === from.x && to.y === from.y && to.altitude === from.altitude) return [];
  if (!isOnMap(battle.space, to)) return refuse("offMap");
  return [...checkAltitude(battle, ship, to.altitude), ...(isOccupied(battle, ship, to) ? refuse("occupied") : [])];
}

function checkPoints(ship: Ship, manoeuvre: Manoeuvre): ShipRefusal[] {
  const left = pointsLeft(ship);
  const cost = costOf(manoeuvre, left);
  const [needed, available] = [cost.propulsion + cost.retro, left.propulsion + left.retro];
  if (needed === 0) return refuse("nothingToDo");
  if (ship.speed === "stopped" && manoeuvre.kind !== "turn") return refuse("stopped");
  if (manoeuvre.kind === "climb" && needed > available) return refuse("noClimbPoints", { needed, left: available });
  if (cost.propulsion > left.propulsion) {
    return refuse("noPropulsion", { needed: cost.propulsion, left: left.propulsion });
  }
  return cost.retro > left.retro ? refuse("noRetro", { needed: cost.retro, left: left.retro }) : [];
}

export function checkManoeuvre(battle: Battle, ship: Ship, manoeuvre: Manoeuvre): ShipRefusal[] {
  if (manoeuvre.kind === "move" && manoeuvre.ahead < 0 && manoeuvre.sideways !== 0) return refuse("slideInReverse");
  return [
    ...(manoeuvre.kind === "spin" && ship.turn.fired.length > 0 ? refuse("spinAfterFiring") : []),
    ...checkPoints(ship, manoeuvre),
    ...checkArrival(battle, ship, placementAfter(ship.placement, manoeuvre)),
  ];
}

export function pilotingModifiers({ rules }: Battle, ship: Ship, manning: Manning): ShipModifier[] {
  return [
    // A stopped ship pilots on a bare d100.
    ...(ship.speed === "stopped" ? boostModifiers(manning) : skillModifiers(ship, "helm", manning)),
    ...withoutZeros([{ source: "speed", value: rules.speeds[ship.speed].piloting }]),
  ];
}

/** The manoeuvre's test (S13), or null when the house rules let it succeed unrolled. */
export function challengeOf(battle: Battle, ship: Ship, manoeuvre: Manoeuvre, manning: Manning): Challenge | null {
  const { rollRoutine, difficulties } = battle.rules;
  if (!rollRoutine && !isStunt(manoeuvre)) return null;
  const difficulty = isStunt(manoeuvre) ? difficulties.stunt : difficulties.routine;
  return { modifiers: pilotingModifiers(battle, ship, manning), difficulty };
}

/** A share of an amount, rounded toward zero, and never the −0 that JSON would not keep. */
function part(amount: number, share: number, outOf: number): number {
  return Math.trunc((amount * share) / outOf) || 0;
}

/** The ever shorter manoeuvres that a failed one falls back on, starting from half of it (S14). */
function* fallbacksOf(manoeuvre: Manoeuvre): Generator<Manoeuvre> {
  if (manoeuvre.kind === "move") {
    const [ahead, sideways] = [part(manoeuvre.ahead, 1, 2), part(manoeuvre.sideways, 1, 2)];
    const length = Math.max(Math.abs(ahead), Math.abs(sideways));
    for (let step = length; step > 0; step--) {
      yield { kind: "move", ahead: part(ahead, step, length), sideways: part(sideways, step, length) };
    }
  } else if (manoeuvre.kind === "climb") {
    for (let levels = part(manoeuvre.levels, 1, 2); levels !== 0; levels -= Math.sign(levels)) {
      yield { ...manoeuvre, levels };
    }
  } else if (manoeuvre.kind === "turn" && Math.abs(manoeuvre.steps) > 1) {
    yield { kind: "turn", steps: part(manoeuvre.steps, 1, 2) };
  }
}

function afterFailure({ battle, ship }: Log, manoeuvre: Manoeuvre): Manoeuvre | null {
  for (const shorter of fallbacksOf(manoeuvre)) {
    if (checkArrival(battle, ship, placementAfter(ship.placement, shorter)).length === 0) return shorter;
  }
  return null;
}

/** Rolls and flies one manoeuvre, and tells whether it succeeded. */
export function flyManoeuvre(log: Log, manoeuvre: Manoeuvre, manning: Manning): boolean {
  const { placement } = log.ship;
  const left = pointsLeft(log.ship);
  const challenge = challengeOf(log.battle, log.ship, manoeuvre, manning);
  // No roll, so no resource is spent on it.
  act(log, "helm", challenge ? manning : { by: manning.by });
  const test = challenge && rollTest(log.dice, challenge);
  const success = test?.success ?? true;
  const flown = success ? manoeuvre : afterFailure(log, manoeuvre);
  record(log, {
    type: "manoeuvred",
    manoeuvre,
    test,
    flown,
    to: flown ? placementAfter(placement, flown) : placement,
    paid: flown ? costOf(flown, left) : FREE,
    ordered: costOf(manoeuvre, left).propulsion,
  });
  return success;
}
