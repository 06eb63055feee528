import type { Refusal } from "../core/protocol.ts";
import { afloatWith, enemiesOf, engagedWith, fighterIn, isDestroyed, isEngaged, isStanding } from "./battle.ts";
import type { Battle, Fighter } from "./battle.ts";
import { shotsOf } from "./figures.ts";
import { isPursuing } from "./pursuit.ts";
import { refuse, refuseIf } from "./refusals.ts";

// What stands in the way of a unit's order. It is asked when the order is given, and again when its turn comes.

function isOffshore(battle: Battle, fighter: Fighter): boolean {
  return afloatWith(battle, fighter)?.nearLand === false;
}

export function checkTarget(battle: Battle, unit: Fighter, id: string): Refusal[] {
  const target = fighterIn(battle, id);
  if (!target) return refuse("massNoTarget");
  const isResolving = battle.phase === "manoeuvres";
  return [
    ...refuseIf(target.side === unit.side, "massFriend"),
    ...refuseIf(isDestroyed(target), "massTargetDestroyed"),
    ...refuseIf(target.routed, "massTargetRouted"),
    ...refuseIf(isResolving && target.report.result === "success", "massBlocked"),
    ...refuseIf(!isStanding(target), "massTargetLeft"),
    ...refuseIf(unit.order.manoeuvre === "offensive" && isOffshore(battle, target), "massTargetOffshore"),
  ];
}

function checkFree(battle: Battle, unit: Fighter): Refusal[] {
  return [...refuseIf(isEngaged(battle, unit), "massEngaged"), ...refuseIf(isPursuing(battle, unit), "massPursuing")];
}

function checkVolley(unit: Fighter): Refusal[] {
  const shots = shotsOf(unit);
  const isTooThin = shots.some(({ steps }) => steps < 1);
  return [
    ...refuseIf(unit.firepower.attack === 0, "massNoFirepower"),
    ...refuseIf(new Set(shots.map(({ target }) => target)).size < shots.length, "massSplitTwice"),
    ...refuseIf(isTooThin, "massSplitTooThin"),
  ];
}

/** What is wrong with the manoeuvre, whoever its targets are. */
export function checkManoeuvre(battle: Battle, unit: Fighter): Refusal[] {
  switch (unit.order.manoeuvre) {
    case "hold":
      return [];
    case "offensive":
      return [
        ...refuseIf(unit.vessel, "massTroopsOnly"),
        ...checkFree(battle, unit),
        ...refuseIf(isOffshore(battle, unit), "massOffshore"),
      ];
    case "ranged":
      return [...checkVolley(unit), ...checkFree(battle, unit)];
    case "retreat":
      return [
        ...refuseIf(enemiesOf(battle, unit).length === 0, "massNoEnemy"),
        ...refuseIf(unit.cutOffUntil >= battle.turn, "massCutOff"),
      ];
  }
}

function checkTargets(battle: Battle, unit: Fighter): Refusal[] {
  const { manoeuvre, target } = unit.order;
  if (manoeuvre === "offensive" || manoeuvre === "ranged") {
    const refusals = checkTarget(battle, unit, target);
    for (const shot of unit.order.split) refusals.push(...checkTarget(battle, unit, shot.target));
    return refusals;
  }
  return refuseIf(target && !engagedWith(battle, unit).some(({ id }) => id === target), "massNotInContact");
}

export function checkOrder(battle: Battle, unit: Fighter): Refusal[] {
  const { manoeuvre, split, march, commandTest } = unit.order;
  return [
    ...checkManoeuvre(battle, unit),
    ...refuseIf(split.length > 0 && manoeuvre !== "ranged", "massSplitNotRanged"),
    ...checkTargets(battle, unit),
    ...refuseIf(unit.vessel && (march || commandTest), "massTroopsOnly"),
    ...refuseIf(march && unit.carrier, "massMarchAboard"),
    ...refuseIf(commandTest && !unit.commander.present, "massNoCommander"),
    ...refuseIf(commandTest && unit.commandTested, "massCommandTested"),
  ];
}
