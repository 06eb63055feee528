import { range } from "../core/numbers.ts";
import type { Battle, Ship } from "../ship/battle.ts";
import { shipWith } from "../ship/copies.ts";
import { centreOf, distanceBetween, type Placement } from "../ship/geometry.ts";
import { isLinedUp, lineUp } from "../ship/helm.ts";
import { logFor } from "../ship/log.ts";
import { outputOf } from "../ship/performance.ts";
import type { Weapon } from "../ship/schema.ts";
import { AIM } from "../ship/aim.ts";
import { shotAt } from "../ship/shots.ts";
import { postFor } from "../ship/stations.ts";
import { longRangeOf } from "../ship/weapons.ts";
import { canBear, isSpent } from "./arms.ts";
import { BLOCKED, withAim } from "./cover.ts";
import type { Situation } from "./situation.ts";
import { hitWorth, isHeld, isWorthFiring } from "./traits.ts";

// A pilot's estimates of its own fire. They only rank its options: the rules judge every command that comes of them.

export type Band = "near" | "far";

export function bandOf(weapon: Weapon, distance: number): Band | undefined {
  if (distance <= weapon.range) return "near";
  return distance <= longRangeOf(weapon) ? "far" : undefined;
}

/** The ship once it has lined up some number of times, with the best roll that it can expect of them. */
export function linedUp(battle: Battle, ship: Ship, target: Ship, tries: number): Ship {
  if (tries === 0) return ship;
  const bestOfTries = (sides: number) => Math.round((sides * tries) / (tries + 1));
  const log = logFor({ ...battle, ships: { [ship.id]: ship } }, ship.id, bestOfTries);
  lineUp.resolve(log, { type: "lineUp", ship: ship.id, target: target.id });
  return log.ship;
}

/** The chance to hit within the weapon's range, or beyond. The battle must be one in open space. */
export function chanceIn(band: Band, battle: Battle, ship: Ship, weapon: Weapon, target: Ship): number {
  const placement = { ...ship.placement, x: ship.placement.x + (band === "near" ? weapon.range : longRangeOf(weapon)) };
  return shotAt(battle, ship, weapon, shipWith(target, { placement })).chance;
}

/** A shot can come between manoeuvres (S2), so each weapon fires from the best stop of the whole flight. */
interface Opening {
  readonly band: Band;
  /** What terrain takes from the aim, and what terrain and range take together. */
  readonly cover: number;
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
  /** The openings once the ship has also stopped at a place. */
  readonly passing: (openings: Openings, at: Placement, after: number) => Openings;
  /** The damage to expect, as a share of the ship's best battery. */
  readonly worthOf: (openings: Openings, lineUps: number) => number;
  readonly shotsOf: (openings: Openings, lineUps: number) => Shot[];
}

const NO_VOLLEY: Volley = { passing: () => [], worthOf: () => 0, shotsOf: () => [] };

/** What a ship can do to its target at its present speed. `full` is the damage of one volley. */
export function volleyOf(situation: Situation, ship: Ship, full: number): Volley {
  const { battle } = situation;
  const [[target], [sight]] = [situation.enemies, situation.sights];
  const weapons = target ? readyWeapons(situation, ship, target) : [];
  if (!target || !sight || weapons.length === 0) return NO_VOLLEY;
  const centre = centreOf(target.placement);
  const shooters = range(0, postFor(ship, "helm", {}).actions).map((tries) => linedUp(battle, ship, target, tries));
  const firesAcross = shooters.map((shooter) => isLinedUp(battle, shooter, target.id));
  const worths = weapons.map((weapon) => hitWorth(situation, weapon, target));
  const longest = Math.max(...weapons.map(longRangeOf));
  const known = new Map<number, number>();
  const chanceOf = ({ band, cover, aim, isAcross }: Opening, index: number, lineUps: number) => {
    const weapon = weapons[index];
    const shooter = shooters[lineUps];
    if (!weapon || !shooter || (isAcross && !firesAcross[lineUps])) return 0;
    const key = (-aim * shooters.length + lineUps) * weapons.length + index;
    let chance = known.get(key);
    if (chance === undefined) {
      chance = chanceIn(band, withAim(battle, cover), shooter, weapon, target);
      known.set(key, (chance = isWorthFiring(situation, weapon, chance) ? chance : 0));
    }
    return chance;
  };
  return {
    passing(openings, at, after) {
      const distance = distanceBetween(at, target.placement);
      const cover = distance > longest ? BLOCKED : sight.aimFrom(at);
      if (cover === BLOCKED) return openings;
      const from = centreOf(at);
      const isLevel = at.altitude === target.placement.altitude;
      return weapons.map((weapon, index) => {
        const best = openings[index];
        const band = bandOf(weapon, distance);
        const aim = cover + (band === "far" ? AIM.longRange : 0);
        const isAcross = !isLevel && weapon.trait !== "missile";
        const isBetter = !best || (aim === best.aim ? best.isAcross && !isAcross : aim > best.aim);
        const isOpen = band && isBetter && canBear(weapon, at.facing, from, centre);
        return isOpen ? { band, cover, aim, after, isAcross } : best;
      });
    },
    worthOf: (openings, lineUps) =>
      openings.reduce(
        (sum, opening, index) =>
          opening ? sum + ((worths[index] ?? 0) * chanceOf(opening, index, lineUps)) / full : sum,
        0,
      ),
    shotsOf: (openings, lineUps) =>
      weapons.flatMap((weapon, index) => {
        const opening = openings[index];
        if (!opening) return [];
        const chance = chanceOf(opening, index, lineUps);
        return { weapon, after: opening.after, chance, worth: chance * (worths[index] ?? 0) };
      }),
  };
}
