import { totalOf } from "../core/modifiers.ts";
import { range } from "../core/numbers.ts";
import { AIM } from "../ship/aim.ts";
import type { Battle, Ship } from "../ship/battle.ts";
import { shipWith } from "../ship/copies.ts";
import { centreOf, distanceBetween, placedAt, type Placement } from "../ship/geometry.ts";
import { bonusAfterLineUp, lineUpBonus, lineUpChallenge, opensFire } from "../ship/helm.ts";
import { outputOf } from "../ship/performance.ts";
import type { Weapon } from "../ship/schema.ts";
import { chanceWithAim, shotAt, type Odds } from "../ship/shots.ts";
import { postFor } from "../ship/stations.ts";
import { longRangeOf } from "../ship/weapons.ts";
import { canBear, isSpent } from "./arms.ts";
import { BLOCKED, inOpenSpace } from "./cover.ts";
import type { Situation } from "./situation.ts";
import { hitWorth, isHeld, isWorthFiring } from "./traits.ts";

// A pilot's estimates of its own fire. They only rank its options: the rules judge every command that comes of them.

/** What range takes from a weapon's aim: nothing, a penalty or `BLOCKED`. */
export function aimAtRange(weapon: Weapon, distance: number): number {
  if (distance <= weapon.range) return 0;
  return distance <= longRangeOf(weapon) ? AIM.longRange : BLOCKED;
}

/** The ship's bonus once it has lined up 0, 1… `most` more times, with the best roll that it can expect of them. */
export function lineUpsOf(battle: Battle, ship: Ship, target: Ship, most: number): (number | undefined)[] {
  const { modifiers, difficulty } = lineUpChallenge(battle, ship, {});
  const margin = totalOf(modifiers) - difficulty;
  return range(0, most).map((tries) =>
    tries === 0
      ? lineUpBonus(ship, target.id)
      : bonusAfterLineUp(ship, target.id, margin + Math.round((100 * tries) / (tries + 1))),
  );
}

/** A shot from within the weapon's range. The battle must be one in open space. */
export function nearShot(battle: Battle, ship: Ship, weapon: Weapon, target: Ship): Odds {
  const { x, y, altitude, facing } = ship.placement;
  const placement = placedAt(ship.placement, x + weapon.range, y, altitude, facing);
  return shotAt(battle, ship, weapon, shipWith(target, { placement }));
}

/** A shot can come between manoeuvres (S2), so each weapon fires from the best stop of the whole flight. */
interface Opening {
  /** What terrain and range take from the aim. */
  readonly aim: number;
  /** How many manoeuvres come before the shot. */
  readonly after: number;
  /** Whether the target is then at another altitude, which takes lining up (S11). */
  readonly isAcross: boolean;
}

/** The best opening so far of each of `readyWeapons`. */
export type Openings = readonly (Opening | undefined)[];

/** Those that have yet to fire, the most telling first, since energy and actions may not stretch to all. */
export function readyWeapons(situation: Situation, ship: Ship, target: Ship): Weapon[] {
  const isReady = (weapon: Weapon) =>
    outputOf(ship, weapon) > 0 &&
    !ship.turn.fired.includes(weapon.id) &&
    !isSpent(weapon) &&
    !isHeld(situation, weapon);
  const worthOf = (weapon: Weapon) => hitWorth(situation, weapon, target);
  return ship.weapons.filter(isReady).sort((one, other) => worthOf(other) - worthOf(one));
}

/** A shot that a flight allows. `worth` is the damage to expect of it. */
export interface Shot {
  readonly weapon: Weapon;
  readonly after: number;
  readonly chance: number;
  readonly worth: number;
}

export interface Volley {
  readonly none: Openings;
  /** The openings once the ship has also stopped at a place. */
  readonly passing: (openings: Openings, at: Placement, after: number) => Openings;
  /** The damage to expect, as a share of the ship's best battery. */
  readonly worthOf: (openings: Openings, lineUps: number) => number;
  readonly shotsOf: (openings: Openings, lineUps: number) => Shot[];
}

const NO_VOLLEY: Volley = { none: [], passing: (openings) => openings, worthOf: () => 0, shotsOf: () => [] };

/** What a ship can do to its target at its present speed. `full` is the damage of one volley. */
export function volleyOf(situation: Situation, ship: Ship, full: number): Volley {
  const { battle } = situation;
  const [[target], [sight]] = [situation.enemies, situation.sights];
  const weapons = target ? readyWeapons(situation, ship, target) : [];
  if (!target || !sight || weapons.length === 0) return NO_VOLLEY;
  const centre = centreOf(target.placement);
  const open = inOpenSpace(battle);
  const lineUps = lineUpsOf(battle, ship, target, postFor(ship, "helm", {}).actions);
  const gains = lineUps.map((bonus) => (bonus ?? 0) - (lineUps[0] ?? 0));
  const firesAcross = lineUps.map((bonus) => opensFire(battle, bonus));
  const worths = weapons.map((weapon) => hitWorth(situation, weapon, target));
  const longest = Math.max(...weapons.map(longRangeOf));
  const odds: Odds[] = [];
  function chanceOf({ aim, isAcross }: Opening, index: number, tries: number): number {
    const weapon = weapons[index];
    if (!weapon || !target || (isAcross && !firesAcross[tries])) return 0;
    const chance = chanceWithAim((odds[index] ??= nearShot(open, ship, weapon, target)), aim + (gains[tries] ?? 0));
    return isWorthFiring(situation, weapon, chance) ? chance : 0;
  }
  // The search calls these two for every flight, hence the plain loops.
  return {
    passing(openings, at, after) {
      const distance = distanceBetween(at, target.placement);
      const cover = distance > longest ? BLOCKED : sight.aimFrom(at);
      if (cover === BLOCKED) return openings;
      const isLevel = at.altitude === target.placement.altitude;
      let improved: (Opening | undefined)[] | undefined;
      for (let index = 0; index < weapons.length; index++) {
        const weapon = weapons[index];
        if (!weapon) continue;
        const best = openings[index];
        const aim = cover + aimAtRange(weapon, distance);
        const isAcross = !isLevel && weapon.trait !== "missile";
        const isBetter = best ? (aim === best.aim ? best.isAcross && !isAcross : aim > best.aim) : aim !== BLOCKED;
        if (!isBetter || !canBear(weapon, at.facing, centreOf(at), centre)) continue;
        (improved ??= openings.slice())[index] = { aim, after, isAcross };
      }
      return improved ?? openings;
    },
    worthOf(openings, tries) {
      let worth = 0;
      for (let index = 0; index < openings.length; index++) {
        const opening = openings[index];
        if (opening) worth += ((worths[index] ?? 0) * chanceOf(opening, index, tries)) / full;
      }
      return worth;
    },
    shotsOf: (openings, tries) =>
      weapons.flatMap((weapon, index) => {
        const opening = openings[index];
        if (!opening) return [];
        const chance = chanceOf(opening, index, tries);
        return { weapon, after: opening.after, chance, worth: chance * (worths[index] ?? 0) };
      }),
    none: weapons.map(() => undefined),
  };
}
