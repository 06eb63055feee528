import { range } from "../core/numbers.ts";
import type { Refusal } from "../core/protocol.ts";
import type { Ship } from "./battle.ts";
import { bearingOf, centreOf, depthInArc, turned, type Point } from "./geometry.ts";
import { outputOf, usesAmmunition } from "./performance.ts";
import { refuse } from "./refusals.ts";
import type { Weapon } from "./schema.ts";

// A weapon by itself: where it points, how far and how hard it hits, and whether it is ready.

export const WIDEST_TRAVERSE = 3;
const FLIGHTS_PER_SQUADRON = 2;
export const OVERCHARGE_DICE = 2;

export function weaponNamed(ship: Ship, id: string): Weapon | undefined {
  return ship.weapons.find((weapon) => weapon.id === id);
}

function traverseOf(weapon: Weapon): number {
  return weapon.turret ? weapon.traverse : 0;
}

/** Where the weapon points, in 45° steps clockwise from the nose. */
export function aimOf(weapon: Weapon): number {
  return turned(bearingOf(weapon.mount), traverseOf(weapon));
}

/** The edges of what the weapon covers, in 45° steps clockwise from the nose: 90°, less the blind arc (S20–S22). */
export function coverOf(weapon: Weapon): { readonly from: number; readonly to: number } {
  const [mount, traverse] = [bearingOf(weapon.mount), traverseOf(weapon)];
  return {
    from: mount + Math.max(traverse - 1, -WIDEST_TRAVERSE),
    to: mount + Math.min(traverse + 1, WIDEST_TRAVERSE),
  };
}

/** Whether the weapon bears on a point. If not, the refusal says whether to re-aim or to turn the ship. */
export function checkArc(ship: Ship, weapon: Weapon, point: Point): Refusal[] {
  const mount = bearingOf(weapon.mount);
  const centre = centreOf(ship.placement);
  const depthAt = (traverse: number) => depthInArc(ship.placement.facing + mount + traverse, centre, point);
  if (!weapon.turret) return depthAt(0) >= 0 ? [] : refuse("outOfArc", { arc: weapon.mount });
  if (depthAt(4) > 0) return refuse("blindArc");
  if (depthAt(weapon.traverse) >= 0) return [];
  const [best = 0] = range(-WIDEST_TRAVERSE, WIDEST_TRAVERSE)
    .filter((traverse) => depthAt(traverse) >= 0)
    .sort((one, other) => depthAt(other) - depthAt(one));
  return refuse("turretAway", { bearing: turned(mount, best) });
}

/** The distance past which the weapon cannot fire at all (S23). */
export function longRangeOf(weapon: Weapon): number {
  return 2 * weapon.range;
}

/** A squadron's weapons are its flights, whose dice follow its numbers (S32). */
export function damageOf(ship: Ship, weapon: Weapon): Weapon["damage"] {
  if (ship.squadron) return { dice: Math.ceil(ship.craft.value / 2) + 1, sides: 10 };
  const { dice, sides } = weapon.damage;
  return ship.turn.overcharged === weapon.id ? { dice: dice + OVERCHARGE_DICE, sides } : weapon.damage;
}

export function energyOf(ship: Ship, weapon: Weapon): number {
  return ship.squadron || weapon.trait === "missile" ? 0 : weapon.energy;
}

export function checkWeapon(ship: Ship, weapon: Weapon): Refusal[] {
  const { fired } = ship.turn;
  if (weapon.condition === "destroyed") return refuse("weaponDestroyed");
  if (outputOf(ship, weapon) === 0) return refuse("weaponStalled");
  if (fired.includes(weapon.id)) return refuse("alreadyFired");
  if (ship.squadron && fired.length >= FLIGHTS_PER_SQUADRON) return refuse("flightsSpent");
  if (usesAmmunition(weapon) && weapon.ammunition.value === 0) return refuse("noAmmunition");
  const [needed, left] = [energyOf(ship, weapon), ship.energy.value];
  return needed > left ? refuse("noEnergy", { needed, left }) : [];
}
