import { remembered } from "../core/memory.ts";
import type { Battle, Ship } from "../ship/battle.ts";
import { isScannedBy } from "../ship/scans.ts";
import { shipWith } from "../ship/copies.ts";
import { distanceBetween, type Placement } from "../ship/geometry.ts";
import { pointsAt } from "../ship/performance.ts";
import type { Turn, Weapon } from "../ship/schema.ts";
import { chanceWithAim } from "../ship/shots.ts";
import { sideKeyOf } from "../ship/standing.ts";
import { SPEEDS, STAGES, type Speed } from "../ship/vocabulary.ts";
import { batteryOf, gunsLeft, meanDamage, weightOf } from "./arms.ts";
import { BLOCKED, inOpenSpace } from "./cover.ts";
import { aimAtRange, lineUpsOf, nearShot } from "./firepower.ts";
import type { Situation } from "./situation.ts";

// A pilot's estimates of the fire that it will take.

/** An enemy could change speed to get a better shot, but that has its price, and it may not. */
const SPEED_CHANGE_DISCOUNT = 0.6;

/** The fire to expect before the ship's next turn, as a share of one full volley for each enemy. */
export type Threat = (at: Placement) => number;

/** The threat to the ship if it ends its turn at a speed. `turn` holds its stunts. */
export type Danger = (speed: Speed, turn: Turn) => Threat;

/** An enemy's guns, and the damage that counts as one volley of them. */
interface Armament {
  readonly battery: readonly Weapon[];
  readonly full: number;
}

/**
 * The share of a volley that lands on a ship in the open from one enemy, by their distance before that enemy moves.
 * A speed or a stunt changes every gun's aim alike, so one gun's shot tells by how much.
 */
function threatOf(battle: Battle, { battery, full }: Armament, enemy: Ship, ship: Ship) {
  const guns = battery.map((weapon) => ({
    weapon,
    odds: nearShot(battle, enemy, weapon, ship),
    damage: meanDamage(enemy, weapon),
  }));
  const [first] = guns;
  const aimGained = (shooter: Ship, victim: Ship) =>
    first ? nearShot(battle, shooter, first.weapon, victim).lead - first.odds.lead : 0;
  const options = STAGES.map((speed) => {
    const shooter = speed === enemy.speed ? enemy : shipWith(enemy, { speed });
    return {
      aim: (shooter === enemy ? 0 : aimGained(shooter, ship)) + (lineUpsOf(battle, shooter, ship, 1)[1] ?? 0),
      approach: pointsAt(enemy, speed).propulsion,
      share: (shooter === enemy ? 1 : SPEED_CHANGE_DISCOUNT) / full,
    };
  });
  function worstAt(distance: number, exposure: number): number {
    let worst = 0;
    for (const { aim, approach, share } of options) {
      let volley = 0;
      for (const { weapon, odds, damage } of guns) {
        const range = aimAtRange(weapon, distance - approach);
        if (range !== BLOCKED) volley += share * (damage * chanceWithAim(odds, aim + exposure + range));
      }
      worst = Math.max(worst, volley);
    }
    return worst;
  }
  return (victim: Ship) => {
    const [exposure, known] = [aimGained(enemy, victim), new Array<number>()];
    return (distance: number) => (known[distance] ??= worstAt(distance, exposure));
  };
}

/** An enemy is taken to have the ship's own battery, until a scan shows it to have less, or other ranges. */
export function armamentOf({ battle, ship }: Situation, own: readonly Weapon[], enemy: Ship): Armament {
  if (!isScannedBy(battle, sideKeyOf(ship), enemy)) return { battery: own, full: weightOf(enemy, own) };
  const battery = batteryOf(enemy, gunsLeft(enemy));
  return { battery, full: Math.max(weightOf(enemy, battery), weightOf(ship, own)) };
}

export function dangerTo(situation: Situation, own: readonly Weapon[]): Danger {
  const { ship, enemies, sights } = situation;
  const open = inOpenSpace(situation.battle);
  const threatsTo = enemies.map((enemy) => threatOf(open, armamentOf(situation, own, enemy), enemy, ship));
  function threatAt(speed: Speed, turn: Turn): Threat {
    const victim = shipWith(ship, { speed, turn });
    const threats = threatsTo.map((threatTo) => threatTo(victim));
    return (place) => {
      let sum = 0;
      for (let rank = 0; rank < enemies.length; rank++) {
        const enemy = enemies[rank];
        const threat = enemy && threats[rank]?.(distanceBetween(enemy.placement, place));
        // The others have other ships to shoot at, so each counts for less than the one before.
        if (threat) sum += (threat * (sights[rank]?.exposureAt(place) ?? 1)) / ((rank + 1) * (rank + 1));
      }
      return sum;
    };
  }
  const known = new Map<Turn, Threat[]>();
  return (speed, turn) => (remembered(known, turn, (): Threat[] => [])[SPEEDS.indexOf(speed)] ??= threatAt(speed, turn));
}
