import { remembered } from "../core/memory.ts";
import { totalOf } from "../core/modifiers.ts";
import type { Battle, Ship } from "../ship/battle.ts";
import { shipWith } from "../ship/copies.ts";
import { distanceBetween, type Placement } from "../ship/geometry.ts";
import { pointsAt } from "../ship/performance.ts";
import { isScannedBy } from "../ship/scans.ts";
import type { Turn, Weapon } from "../ship/schema.ts";
import { chanceWithAim, defenceOf, type Odds } from "../ship/shots.ts";
import { sideKeyOf } from "../ship/standing.ts";
import { SPEEDS, STAGES, type Speed } from "../ship/vocabulary.ts";
import { longRangeOf } from "../ship/weapons.ts";
import { batteryOf, gunsLeft, meanDamage, weightOf } from "./arms.ts";
import { BLOCKED, inOpenSpace, OPEN, type Sight } from "./cover.ts";
import { aimAtRange, lineUpsOf, nearShot } from "./firepower.ts";
import type { Situation } from "./situation.ts";

// A pilot's estimates of the fire that it will take.

/** An enemy could change speed to get a better shot, but that has its price, and it may not. */
const SPEED_CHANGE_DISCOUNT = 0.6;

const UNKNOWN = -1;

/** An enemy's guns, and the damage that counts as one volley of them. */
interface Armament {
  readonly battery: readonly Weapon[];
  readonly full: number;
}

/** An enemy is taken to have the ship's own battery, until a scan shows it to have less, or other ranges. */
export function armamentOf({ battle, ship }: Situation, own: readonly Weapon[], enemy: Ship): Armament {
  if (!isScannedBy(battle, sideKeyOf(ship), enemy)) return { battery: own, full: weightOf(enemy, own) };
  const battery = batteryOf(enemy, gunsLeft(enemy));
  return { battery, full: Math.max(weightOf(enemy, battery), weightOf(ship, own)) };
}

/** What an enemy could do in its next turn to the ship as it is now. */
interface Menace {
  readonly from: Placement;
  readonly sight: Sight;
  readonly guns: readonly { readonly weapon: Weapon; readonly odds: Odds; readonly damage: number }[];
  /** For each speed that it could choose: the aim that it gains once lined up, and how far it can close. */
  readonly runs: readonly { readonly aim: number; readonly approach: number; readonly share: number }[];
  /** The distance past which it can do nothing. */
  readonly reach: number;
}

function menaceOf(battle: Battle, { battery, full }: Armament, enemy: Ship, ship: Ship, sight: Sight): Menace {
  const { speeds } = battle.rules;
  const guns = battery.map((weapon) => ({
    weapon,
    odds: nearShot(battle, enemy, weapon, ship),
    damage: meanDamage(enemy, weapon),
  }));
  const runs = STAGES.map((speed) => ({
    aim: speeds[speed].aim - speeds[enemy.speed].aim + (lineUpsOf(battle, shipWith(enemy, { speed }), ship, 1)[1] ?? 0),
    approach: pointsAt(enemy, speed).propulsion,
    share: (speed === enemy.speed ? 1 : SPEED_CHANGE_DISCOUNT) / full,
  }));
  const reach = Math.max(...runs.map(({ approach }) => approach)) + Math.max(0, ...battery.map(longRangeOf));
  return { from: enemy.placement, sight, guns, runs, reach };
}

/** The share of its volley that lands in the open, by the distance before it moves. `ease` is added to its aim. */
function worstAt({ guns, runs }: Menace, distance: number, ease: number): number {
  let worst = 0;
  for (const { aim, approach, share } of runs) {
    let volley = 0;
    for (const { weapon, odds, damage } of guns) {
      const range = aimAtRange(weapon, distance - approach);
      if (range !== BLOCKED) volley += share * (damage * chanceWithAim(odds, aim + ease + range));
    }
    worst = Math.max(worst, volley);
  }
  return worst;
}

/** Each enemy's menace to a ship that ends its turn in one way, with what is known so far of `worstAt`. */
export type Threat = readonly { readonly menace: Menace; readonly ease: number; readonly known: number[] }[];

/** The fire to expect before the ship's next turn, as a share of one full volley for each enemy. */
export function fireAt(threat: Threat, place: Placement): number {
  let sum = 0;
  let rank = 0;
  for (const { menace, ease, known } of threat) {
    rank++;
    const distance = distanceBetween(menace.from, place);
    if (distance > menace.reach) continue;
    let fire = known[distance] ?? UNKNOWN;
    if (fire === UNKNOWN) fire = known[distance] = worstAt(menace, distance, ease);
    if (menace.sight !== OPEN && fire > 0) fire *= menace.sight.exposureAt(place);
    // The others have other ships to shoot at, so each counts for less than the one before.
    sum += fire / (rank * rank);
  }
  return sum;
}

/** The threat to the ship if it ends its turn at a speed. `turn` holds its stunts. */
export type Danger = (speed: Speed, turn: Turn) => Threat;

export function dangerTo(situation: Situation, own: readonly Weapon[]): Danger {
  const { ship, enemies, sights } = situation;
  const open = inOpenSpace(situation.battle);
  const menaces = enemies.map((enemy, rank) =>
    menaceOf(open, armamentOf(situation, own, enemy), enemy, ship, sights[rank] ?? OPEN),
  );
  const easeOf = (victim: Ship) => open.rules.speeds[victim.speed].aimAt - totalOf(defenceOf(open, victim));
  const present = easeOf(ship);
  function threatTo(victim: Ship): Threat {
    const ease = easeOf(victim) - present;
    return menaces.map((menace) => ({ menace, ease, known: Array<number>(menace.reach + 1).fill(UNKNOWN) }));
  }
  const known = new Map<Turn, Threat[]>();
  return (speed, turn) =>
    (remembered(known, turn, (): Threat[] => [])[SPEEDS.indexOf(speed)] ??= threatTo(shipWith(ship, { speed, turn })));
}
