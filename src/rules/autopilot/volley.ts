import { range } from "../core/numbers.ts";
import type { Ship } from "../ship/battle.ts";
import { centreOf, distanceBetween, type Placement } from "../ship/geometry.ts";
import { lineUpBonus } from "../ship/helm.ts";
import { outputOf } from "../ship/performance.ts";
import type { Weapon } from "../ship/schema.ts";
import { postFor } from "../ship/stations.ts";
import { bandOf, batteryOf, canBear, linedUp, meanDamage, weightOf, yieldOf } from "./guns.ts";
import type { Sight } from "./sight.ts";

/** A shot can come between manoeuvres (S2), so each weapon fires from the best stop of the whole flight. */
export interface Opening {
  readonly band: "near" | "far";
  /** How many manoeuvres come before the shot. */
  readonly after: number;
  /** Whether the target is then at another altitude, which takes lining up (S11). */
  readonly isAcross: boolean;
}

/** The best opening so far of each of `readyWeapons`. */
export type Openings = readonly (Opening | undefined)[];

/** Those that have yet to fire, the heaviest first, since energy and actions may not stretch to all. */
export function readyWeapons(ship: Ship): Weapon[] {
  return ship.weapons
    .filter((weapon) => outputOf(ship, weapon) > 0 && !ship.turn.fired.includes(weapon.id))
    .sort((one, other) => meanDamage(ship, other) - meanDamage(ship, one));
}

export interface Volley {
  /** The openings once the ship has also stopped at a place. */
  readonly passing: (openings: Openings, at: Placement, after: number) => Openings;
  /** The damage to expect, as a share of the ship's best battery. */
  readonly worthOf: (openings: Openings, lineUps: number) => number;
}

/** What a ship can do to its target at its present speed. */
export function volleyOf({ battle, enemies: [target] }: Sight, ship: Ship): Volley {
  const weapons = readyWeapons(ship);
  if (!target || weapons.length === 0) return { passing: () => [], worthOf: () => 0 };
  const centre = centreOf(target.placement);
  const full = weightOf(ship, batteryOf(ship, ship.weapons));
  const isLinedUp = lineUpBonus(ship, target.id) !== undefined;
  const yields = range(0, postFor(ship, "helm", {}).actions).map((tries) => {
    const shooter = linedUp(battle, ship, target, tries);
    return weapons.map((weapon) => yieldOf(battle, shooter, weapon, target));
  });
  return {
    passing(openings, at, after) {
      const [from, distance] = [centreOf(at), distanceBetween(at, target.placement)];
      const isAcross = at.altitude !== target.placement.altitude;
      return weapons.map((weapon, index) => {
        const [best, band] = [openings[index], bandOf(weapon, distance)];
        const isBetter = !best || (band === best.band ? best.isAcross && !isAcross : band === "near");
        return band && isBetter && canBear(weapon, at.facing, from, centre) ? { band, after, isAcross } : best;
      });
    },
    worthOf: (openings, lineUps) =>
      openings.reduce((sum, opening, index) => {
        if (!opening || (opening.isAcross && lineUps === 0 && !isLinedUp)) return sum;
        return sum + (yields[lineUps]?.[index]?.[opening.band] ?? 0) / full;
      }, 0),
  };
}
