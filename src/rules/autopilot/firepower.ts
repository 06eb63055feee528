import { range } from "../core/numbers.ts";
import type { Battle, Ship } from "../ship/battle.ts";
import { shipWith } from "../ship/copies.ts";
import { bearingOf, centreOf, depthInArc, distanceBetween, FACINGS, stepOf } from "../ship/geometry.ts";
import type { Placement, Point } from "../ship/geometry.ts";
import { damageOf, longRangeOf } from "../ship/weapons.ts";
import { shotAt } from "../ship/shots.ts";
import { isLinedUp, lineUp } from "../ship/helm.ts";
import { logFor } from "../ship/log.ts";
import { outputOf, pointsAt } from "../ship/performance.ts";
import { weaponSchema, type Turn, type Weapon } from "../ship/schema.ts";
import { postFor } from "../ship/stations.ts";
import { STAGES, type Speed } from "../ship/vocabulary.ts";
import type { Situation } from "./situation.ts";

// A pilot's estimates of fire. They only rank its options: the rules judge every command that comes of them.

const ORIGIN: Point = { x: 0, y: 0 };

type Band = "near" | "far";

function bandOf(weapon: Weapon, distance: number): Band | undefined {
  if (distance <= weapon.range) return "near";
  return distance <= longRangeOf(weapon) ? "far" : undefined;
}

function meanDamage(ship: Ship, weapon: Weapon): number {
  const { dice, sides } = damageOf(ship, weapon);
  return (dice * (sides + 1)) / 2;
}

/** Whether the weapon covers a point, or could once re-aimed. */
function canBear(weapon: Weapon, facing: number, from: Point, to: Point): boolean {
  const mount = facing + bearingOf(weapon.mount);
  return weapon.turret ? depthInArc(mount + FACINGS / 2, from, to) <= 0 : depthInArc(mount, from, to) >= 0;
}

/** The weapons that together hit hardest in any one direction. */
function batteryOf(ship: Ship, weapons: readonly Weapon[]): Weapon[] {
  return range(0, FACINGS - 1)
    .map((direction) => weapons.filter((weapon) => canBear(weapon, 0, ORIGIN, stepOf(direction))))
    .reduce((best, battery) => (weightOf(ship, battery) > weightOf(ship, best) ? battery : best));
}

function weightOf(ship: Ship, weapons: readonly Weapon[]): number {
  return weapons.reduce((sum, weapon) => sum + meanDamage(ship, weapon), 0);
}

/** The ship once it has lined up some number of times, with the best roll that it can expect of them. */
function linedUp(battle: Battle, ship: Ship, target: Ship, tries: number): Ship {
  if (tries === 0) return ship;
  const bestOfTries = (sides: number) => Math.round((sides * tries) / (tries + 1));
  const log = logFor({ ...battle, ships: { [ship.id]: ship } }, ship.id, bestOfTries);
  lineUp.resolve(log, { type: "lineUp", ship: ship.id, target: target.id });
  return log.ship;
}

/** The damage to expect of a weapon, within its range and beyond. */
function yieldOf(battle: Battle, ship: Ship, weapon: Weapon, target: Ship): Record<Band, number> {
  const at = (distance: number) => {
    const placement = { ...ship.placement, x: ship.placement.x + distance };
    return meanDamage(ship, weapon) * shotAt(battle, ship, weapon, shipWith(target, { placement })).chance;
  };
  return { near: at(weapon.range), far: at(longRangeOf(weapon)) };
}

/** A shot can come between manoeuvres (S2), so each weapon fires from the best stop of the whole flight. */
interface Opening {
  readonly band: Band;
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

interface Volley {
  /** The openings once the ship has also stopped at a place. */
  readonly passing: (openings: Openings, at: Placement, after: number) => Openings;
  /** The damage to expect, as a share of the ship's best battery. */
  readonly worthOf: (openings: Openings, lineUps: number) => number;
}

/** What a ship can do to its target at its present speed. */
export function volleyOf({ battle, enemies: [target] }: Situation, ship: Ship): Volley {
  const weapons = readyWeapons(ship);
  if (!target || weapons.length === 0) return { passing: () => [], worthOf: () => 0 };
  const centre = centreOf(target.placement);
  const full = weightOf(ship, batteryOf(ship, ship.weapons));
  const shooters = range(0, postFor(ship, "helm", {}).actions).map((tries) => linedUp(battle, ship, target, tries));
  const firesAcross = shooters.map((shooter) => isLinedUp(battle, shooter, target.id));
  const yields = shooters.map((shooter) => weapons.map((weapon) => yieldOf(battle, shooter, weapon, target)));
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
        if (!opening || (opening.isAcross && !firesAcross[lineUps])) return sum;
        return sum + (yields[lineUps]?.[index]?.[opening.band] ?? 0) / full;
      }, 0),
  };
}

/** What an unarmed ship supposes its enemies to carry. */
const PLAIN_WEAPON: Weapon = { ...weaponSchema.parse({}), id: "plain" };
/** An enemy could change speed to get a better shot, but that has its price, and it may not. */
const SPEED_CHANGE_DISCOUNT = 0.6;

/** The fire to expect before the ship's next turn, as a share of one full volley for each enemy. `turn` holds its stunts. */
export type Danger = (at: Placement, speed: Speed, turn: Turn) => number;

/** The share of a volley that lands on a ship from one enemy, by their distance before that enemy moves. */
function threatOf({ battle }: Situation, battery: readonly Weapon[], enemy: Ship, victim: Ship) {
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

export function dangerTo(situation: Situation): Danger {
  const { ship, enemies } = situation;
  const guns = ship.weapons.map((weapon): Weapon => ({ ...weapon, condition: "working" }));
  const battery = guns.length > 0 ? batteryOf(ship, guns) : [PLAIN_WEAPON];
  const threatsAt = (speed: Speed, turn: Turn) => {
    const victim = shipWith(ship, { speed, turn });
    return enemies.map((enemy) => ({ from: enemy.placement, at: threatOf(situation, battery, enemy, victim) }));
  };
  const known = new Map<Turn, Partial<Record<Speed, ReturnType<typeof threatsAt>>>>();
  return (place, speed, turn) => {
    let bySpeed = known.get(turn);
    if (!bySpeed) known.set(turn, (bySpeed = {}));
    const threats = (bySpeed[speed] ??= threatsAt(speed, turn));
    // The others have other ships to shoot at, so each counts for less than the one before.
    return threats.reduce((sum, { from, at }, rank) => sum + at(distanceBetween(from, place)) / (rank + 1) ** 2, 0);
  };
}
