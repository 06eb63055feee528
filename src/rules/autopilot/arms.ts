import type { Ship } from "../ship/battle.ts";
import { bearingOf, depthInArc, FACINGS, stepOf, type Point } from "../ship/geometry.ts";
import { usesAmmunition } from "../ship/performance.ts";
import { weaponSchema, type Weapon } from "../ship/schema.ts";
import { damageOf } from "../ship/weapons.ts";

// What a ship has left to fight with.

const ORIGIN: Point = { x: 0, y: 0 };
/** What an unarmed ship supposes its enemies to carry. */
const PLAIN_WEAPON: Weapon = { ...weaponSchema.parse({}), id: "plain" };

export function isSpent(weapon: Weapon): boolean {
  return weapon.condition === "destroyed" || (usesAmmunition(weapon) && weapon.ammunition.value === 0);
}

/** Whether it is fired at a ship to damage it. */
export function isGun({ trait }: Weapon): boolean {
  return trait !== "mine" && trait !== "tractor";
}

export function gunsLeft({ weapons }: Ship): Weapon[] {
  return weapons.filter((weapon) => isGun(weapon) && !isSpent(weapon));
}

/** Whether the ship had guns, and all are destroyed or empty. */
export function isDisarmed(ship: Ship): boolean {
  return ship.weapons.some(isGun) && gunsLeft(ship).length === 0;
}

export function meanOf({ dice, sides }: Weapon["damage"]): number {
  return (dice * (sides + 1)) / 2;
}

export function meanDamage(ship: Ship, weapon: Weapon): number {
  return meanOf(damageOf(ship, weapon));
}

export function weightOf(ship: Ship, weapons: readonly Weapon[]): number {
  return weapons.reduce((sum, weapon) => sum + meanDamage(ship, weapon), 0);
}

/** Which way a weapon faces, in 45° steps from the nose, and whether it can swing. */
export interface Mount {
  readonly bearing: number;
  readonly turret: boolean;
}

export function mountOf({ mount, turret }: Weapon): Mount {
  return { bearing: bearingOf(mount), turret };
}

/** Whether a weapon so mounted covers a point, or could once re-aimed. */
export function canBear({ bearing, turret }: Mount, facing: number, from: Point, to: Point): boolean {
  const depth = depthInArc(facing + bearing + (turret ? FACINGS / 2 : 0), from, to);
  return turret ? depth <= 0 : depth >= 0;
}

/** The guns that together hit hardest in any one direction. */
export function batteryOf(ship: Ship, weapons: readonly Weapon[]): Weapon[] {
  let best: Weapon[] = [];
  for (let direction = 0; direction < FACINGS && best.length < weapons.length; direction++) {
    const battery = weapons.filter((weapon) => canBear(mountOf(weapon), 0, ORIGIN, stepOf(direction)));
    if (direction === 0 || weightOf(ship, battery) > weightOf(ship, best)) best = battery;
  }
  return best;
}

/** The ship's best battery when it is sound. A pilot weighs everything against one hit of all of it: a volley. */
export function fullBatteryOf(ship: Ship): Weapon[] {
  const mended = (gun: Weapon): Weapon => (gun.condition === "working" ? gun : { ...gun, condition: "working" });
  const guns = ship.weapons.filter(isGun).map(mended);
  return guns.length > 0 ? batteryOf(ship, guns) : [PLAIN_WEAPON];
}
