import type { Ship } from "../ship/battle.ts";
import { usesAmmunition } from "../ship/performance.ts";
import type { Weapon } from "../ship/schema.ts";

// What a ship has left to fight with.

export function isSpent(weapon: Weapon): boolean {
  return weapon.condition === "destroyed" || (usesAmmunition(weapon) && weapon.ammunition.value === 0);
}

/** Whether it is fired at a ship to damage it. */
export function isGun({ trait }: Weapon): boolean {
  return trait !== "mine" && trait !== "tractor";
}

/** Whether the ship had guns, and all are destroyed or empty. */
export function isDisarmed({ weapons }: Ship): boolean {
  return weapons.some(isGun) && weapons.every((weapon) => !isGun(weapon) || isSpent(weapon));
}
