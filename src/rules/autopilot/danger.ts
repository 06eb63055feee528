import type { Ship } from "../ship/battle.ts";
import { shipWith, turnWith } from "../ship/copies.ts";
import { distanceBetween, type Placement } from "../ship/geometry.ts";
import { pointsAt } from "../ship/performance.ts";
import { weaponSchema, type Weapon } from "../ship/schema.ts";
import { STAGES, type Speed } from "../ship/vocabulary.ts";
import { bandOf, batteryOf, linedUp, weightOf, yieldOf } from "./guns.ts";
import type { Sight } from "./sight.ts";

/** What an unarmed ship supposes its enemies to carry. */
const PLAIN_WEAPON: Weapon = { ...weaponSchema.parse({}), id: "plain" };
/** An enemy could change speed to get a better shot, but that has its price, and it may not. */
const SPEED_CHANGE_DISCOUNT = 0.6;

/** The fire to expect before the ship's next turn, as a share of one full volley for each enemy. */
export type Danger = (at: Placement, speed: Speed, weaving: boolean) => number;

/** The share of a volley that lands on a ship from one enemy, by their distance before that enemy moves. */
function threatOf({ battle }: Sight, battery: readonly Weapon[], enemy: Ship, victim: Ship) {
  const options = STAGES.map((speed) => {
    const shooter = linedUp(battle, shipWith(enemy, { speed }), victim, 1);
    return {
      approach: pointsAt(enemy, speed).propulsion,
      share: (speed === enemy.speed ? 1 : SPEED_CHANGE_DISCOUNT) / weightOf(enemy, battery),
      shots: battery.map((weapon) => ({ weapon, damage: yieldOf(battle, shooter, weapon, victim) })),
    };
  });
  const known: number[] = [];
  const volleyAt = (distance: number, { approach, share, shots }: (typeof options)[number]) =>
    shots.reduce((sum, { weapon, damage }) => {
      const band = bandOf(weapon, distance - approach);
      return band ? sum + share * damage[band] : sum;
    }, 0);
  return (distance: number) => (known[distance] ??= Math.max(...options.map((option) => volleyAt(distance, option))));
}

export function dangerTo(sight: Sight): Danger {
  const { ship, enemies } = sight;
  const guns = ship.weapons.map((weapon): Weapon => ({ ...weapon, condition: "working" }));
  const battery = guns.length > 0 ? batteryOf(ship, guns) : [PLAIN_WEAPON];
  const threatsAt = (speed: Speed, weaving: boolean) => {
    const victim = shipWith(ship, { speed, turn: turnWith(ship.turn, { weaving }) });
    return enemies.map((enemy) => ({ from: enemy.placement, at: threatOf(sight, battery, enemy, victim) }));
  };
  type Known = Partial<Record<Speed, ReturnType<typeof threatsAt>>>;
  const [straight, evading]: [Known, Known] = [{}, {}];
  return (place, speed, weaving) => {
    const threats = ((weaving ? evading : straight)[speed] ??= threatsAt(speed, weaving));
    // The others have other ships to shoot at, so each counts for less than the one before.
    return threats.reduce((sum, { from, at }, rank) => sum + at(distanceBetween(from, place)) / (rank + 1) ** 2, 0);
  };
}
