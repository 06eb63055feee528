import type { Battle, Ship } from "../ship/battle.ts";
import { isScannedBy } from "../ship/scans.ts";
import { shipWith } from "../ship/copies.ts";
import { distanceBetween, type Placement } from "../ship/geometry.ts";
import { pointsAt } from "../ship/performance.ts";
import type { Turn, Weapon } from "../ship/schema.ts";
import { sideKeyOf } from "../ship/standing.ts";
import { STAGES, type Speed } from "../ship/vocabulary.ts";
import { batteryOf, gunsLeft, meanDamage, weightOf } from "./arms.ts";
import { withAim } from "./cover.ts";
import { bandOf, chanceIn, linedUp } from "./firepower.ts";
import type { Situation } from "./situation.ts";

// A pilot's estimates of the fire that it will take.

/** An enemy could change speed to get a better shot, but that has its price, and it may not. */
const SPEED_CHANGE_DISCOUNT = 0.6;

/** The fire to expect before the ship's next turn, as a share of one full volley for each enemy. `turn` holds its stunts. */
export type Danger = (at: Placement, speed: Speed, turn: Turn) => number;

/** An enemy's guns, and the damage that counts as one volley of them. */
interface Armament {
  readonly battery: readonly Weapon[];
  readonly full: number;
}

/** The share of a volley that lands on a ship in the open from one enemy, by their distance before that enemy moves. */
function threatOf(battle: Battle, { battery, full }: Armament, enemy: Ship, victim: Ship) {
  const options = STAGES.map((speed) => {
    const shooter = linedUp(battle, shipWith(enemy, { speed }), victim, 1);
    const shots = battery.map((weapon) => {
      const [near, far] = [
        chanceIn("near", battle, shooter, weapon, victim),
        chanceIn("far", battle, shooter, weapon, victim),
      ];
      const damage = meanDamage(shooter, weapon);
      return { weapon, damage: { near: damage * near, far: damage * far } };
    });
    const share = (speed === enemy.speed ? 1 : SPEED_CHANGE_DISCOUNT) / full;
    return { approach: pointsAt(enemy, speed).propulsion, share, shots };
  });
  const known: number[] = [];
  const volleyAt = (distance: number, { approach, share, shots }: (typeof options)[number]) =>
    shots.reduce((sum, { weapon, damage }) => {
      const band = bandOf(weapon, distance - approach);
      return band ? sum + share * damage[band] : sum;
    }, 0);
  return (distance: number) => (known[distance] ??= Math.max(...options.map((option) => volleyAt(distance, option))));
}

/** An enemy is taken to have the ship's own battery, until a scan shows it to have less, or other ranges. */
export function armamentOf({ battle, ship }: Situation, own: readonly Weapon[], enemy: Ship): Armament {
  if (!isScannedBy(battle, sideKeyOf(ship), enemy)) return { battery: own, full: weightOf(enemy, own) };
  const battery = batteryOf(enemy, gunsLeft(enemy));
  return { battery, full: Math.max(weightOf(enemy, battery), weightOf(ship, own)) };
}

export function dangerTo(situation: Situation, own: readonly Weapon[]): Danger {
  const { ship, enemies, sights } = situation;
  const open = withAim(situation.battle, 0);
  const threatsAt = (speed: Speed, turn: Turn) => {
    const victim = shipWith(ship, { speed, turn });
    return enemies.map((enemy) => ({
      from: enemy.placement,
      at: threatOf(open, armamentOf(situation, own, enemy), enemy, victim),
    }));
  };
  const known = new Map<Turn, Partial<Record<Speed, ReturnType<typeof threatsAt>>>>();
  return (place, speed, turn) => {
    let bySpeed = known.get(turn);
    if (!bySpeed) known.set(turn, (bySpeed = {}));
    const threats = (bySpeed[speed] ??= threatsAt(speed, turn));
    // The others have other ships to shoot at, so each counts for less than the one before.
    return threats.reduce((sum, { from, at }, rank) => {
      const threat = at(distanceBetween(from, place));
      return threat === 0 ? sum : sum + (threat * (sights[rank]?.exposureAt(place) ?? 1)) / (rank + 1) ** 2;
    }, 0);
  };
}
