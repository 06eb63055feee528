import { roll, sumOf } from "../core/dice.ts";
import { range } from "../core/numbers.ts";
import type { Refusal } from "../core/protocol.ts";
import { isFighting, shipIn, type Battle, type Ship } from "./battle.ts";
import { lookOf } from "./battlefield.ts";
import { isScannedBy } from "./scans.ts";
import { compartmentNamed } from "./compartments.ts";
import type { Happening } from "./events.ts";
import { bearingOf, centreOf, distanceBetween, turnBetween } from "./geometry.ts";
import { checkTarget, isLinedUp } from "./helm.ts";
import { sufferHit } from "./hits.ts";
import { Log, record, type Rule } from "./log.ts";
import { checkWay } from "./manoeuvres.ts";
import { refuse, refuseIf } from "./refusals.ts";
import type { Weapon } from "./schema.ts";
import { ALWAYS_HITS_FROM, ALWAYS_MISSES_UP_TO, INTERCEPTS_FROM, pointDefenceOf, shotAt } from "./shots.ts";
import { sideKeyOf } from "./standing.ts";
import { act, byStation, checkAction, checkChore, rollAttempt } from "./stations.ts";
import { coverBetween } from "./terrain.ts";
import { HIGHEST_ALTITUDE, LOWEST_ALTITUDE } from "./vocabulary.ts";
import { aimOf, checkArc, checkWeapon, damageOf, energyOf, longRangeOf } from "./weapons.ts";
import { weaponNamed, WIDEST_TRAVERSE } from "./weapons.ts";

function traverseTo(weapon: Weapon, bearing: number): number {
  return turnBetween(bearingOf(weapon.mount), bearing);
}

/** S22. */
export const reaim: Rule<"reaim"> = {
  givenBy: byStation,
  check(battle, ship, command) {
    const weapon = weaponNamed(ship, command.weapon);
    if (!weapon) return refuse("noWeapon");
    if (!weapon.turret) return refuse("notTurret");
    if (weapon.condition === "destroyed") return refuse("weaponDestroyed");
    if (traverseTo(weapon, command.bearing) > WIDEST_TRAVERSE) return refuse("blindBearing");
    return command.bearing === aimOf(weapon) ? refuse("nothingToDo") : checkChore(battle, ship, "gun", command);
  },
  resolve(log, { weapon: id, bearing, by }) {
    const weapon = weaponNamed(log.ship, id);
    if (!weapon) return;
    act(log, "gun", { by });
    record(log, { type: "reaimed", weapon: id, bearing, traverse: traverseTo(weapon, bearing) });
  },
};

/** A solid blocks the shot (T4). The refusal gives the fewest levels that the ship could climb or dive to clear it. */
function checkCover(battle: Battle, ship: Ship, target: Ship): Refusal[] {
  const { solid } = coverBetween(battle.space, ship.placement, target.placement);
  if (!solid) return [];
  const clears = (levels: number) => {
    const at = { ...ship.placement, altitude: ship.placement.altitude + levels };
    return !coverBetween(battle.space, at, target.placement).solid && checkWay(battle, ship, at).length === 0;
  };
  const changes = range(1, HIGHEST_ALTITUDE - LOWEST_ALTITUDE).flatMap((count) => [count, -count]);
  const [levels, terrain] = [changes.find(clears), lookOf(solid)];
  if (levels === undefined) return refuse("behindSolid", { terrain });
  return refuse(levels > 0 ? "climbToFire" : "diveToFire", { terrain, count: Math.abs(levels) });
}

function checkLineOfFire(battle: Battle, ship: Ship, weapon: Weapon, target: Ship): Refusal[] {
  const distance = distanceBetween(ship.placement, target.placement);
  const gap = target.placement.altitude - ship.placement.altitude;
  const needsLineUp = gap !== 0 && weapon.trait !== "missile" && !isLinedUp(battle, ship, target.id);
  return [
    ...(distance > longRangeOf(weapon) ? refuse("outOfRange", { distance, range: longRangeOf(weapon) }) : []),
    ...checkCover(battle, ship, target),
    ...checkArc(ship, weapon, centreOf(target.placement)),
    ...(needsLineUp ? refuse(gap > 0 ? "targetAbove" : "targetBelow", { count: Math.abs(gap) }) : []),
  ];
}

/** T13. */
function checkCalledShot(battle: Battle, ship: Ship, weapon: Weapon, target: Ship, compartment: string): Refusal[] {
  if (target.squadron || weapon.trait === "tractor") return refuse("cannotCallShot");
  if (!isScannedBy(battle, sideKeyOf(ship), target)) return refuse("notScanned");
  return refuseIf(!compartmentNamed(target, compartment), "noCompartment");
}

const squaresOf = ({ placement }: Ship) => placement.width * placement.height;

/** Each point defence weapon tries in turn, until one stops the missile. */
function interceptionsOf({ state, dice, ship }: Log, target: Ship) {
  const tries: (Happening & { readonly type: "interceptionTried" })[] = [];
  for (const { id } of pointDefenceOf(state, target, ship)) {
    const test = roll(dice, 1, 6);
    const stopped = sumOf(test) >= INTERCEPTS_FROM;
    tries.push({ type: "interceptionTried", weapon: id, from: ship.id, roll: test, stopped });
    if (stopped) break;
  }
  return tries;
}

export const fire: Rule<"fire"> = {
  givenBy: byStation,
  check(battle, ship, command) {
    const [weapon, target] = [weaponNamed(ship, command.weapon), shipIn(battle, command.target)];
    if (!weapon) return refuse("noWeapon");
    if (weapon.trait === "mine") return refuse("laysMines");
    const { compartment } = command;
    return [
      ...checkTarget(battle, ship, command.target),
      ...checkAction(battle, ship, "gun", command),
      ...checkWeapon(ship, weapon),
      ...refuseIf(weapon.trait === "tractor" && target && squaresOf(target) > squaresOf(ship), "targetTooLarge"),
      ...(target ? checkLineOfFire(battle, ship, weapon, target) : []),
      ...(target && compartment !== undefined ? checkCalledShot(battle, ship, weapon, target, compartment) : []),
    ];
  },
  resolve(log, command) {
    const { state: battle, dice, ship } = log;
    const [weapon, target] = [weaponNamed(ship, command.weapon), shipIn(battle, command.target)];
    if (!weapon || !target) return;
    const [{ trait }, { compartment }, struck] = [weapon, command, new Log(log.whole, target.id)];
    const shot = shotAt(battle, ship, weapon, target, command);
    act(log, "gun", command);
    const [attack, defence] = [rollAttempt(log, shot.attack), rollAttempt(struck, shot.defence)];
    const face = sumOf(attack.roll);
    const isOnTarget = face >= ALWAYS_HITS_FROM || (face > ALWAYS_MISSES_UP_TO && attack.total >= defence.total);
    const interceptions = isOnTarget && trait === "missile" ? interceptionsOf(log, target) : [];
    const isStopped = interceptions.some(({ stopped }) => stopped);
    const hit = isOnTarget && !isStopped;
    record(log, {
      type: "fired",
      weapon: weapon.id,
      target: target.id,
      energy: energyOf(ship, weapon),
      attack,
      defence,
      chance: shot.chance,
      hit,
      ...(isStopped && { stopped: true }),
      ...(trait !== "none" && { trait }),
      ...(compartment !== undefined && { compartment }),
      ...(ship.turn.overcharged === weapon.id && { overcharged: true }),
    });
    for (const interception of interceptions) record(struck, interception);
    if (!hit) return;
    const damage = damageOf(ship, weapon);
    if (trait !== "tractor") {
      sufferHit(struck, roll(dice, damage.dice, damage.sides), { trait, compartment, isHalved: !!compartment });
    } else if (isFighting(battle, target)) record(struck, { type: "hindered", hindrance: "held" });
  },
};
