import { range } from "../../rules/core/numbers.ts";
import { centreOf, stepOf, type Placement, type Point } from "../../rules/ship/geometry.ts";
import type { Weapon } from "../../rules/ship/schema.ts";
import { coverOf, longRangeOf } from "../../rules/ship/weapons.ts";
import { weaponColour } from "./weapon-colours.ts";

/** From the ship's middle, round the far edge. Distance counts diagonals as one, so it follows a square, not a circle. */
function outlineOf(from: Placement, weapon: Weapon, distance: number): Point[] {
  const [centre, cover] = [centreOf(from), coverOf(weapon)];
  const rim = range(cover.from, cover.to).map((bearing) => {
    const step = stepOf(from.facing + bearing);
    return { x: centre.x + step.x * distance, y: centre.y + step.y * distance };
  });
  return [centre, ...rim];
}

/** The outline of each weapon's arc, in squares: `near` out to its range, and `far` to its long range. */
export function arcsOf(from: Placement, weapons: readonly Weapon[]) {
  return weapons.flatMap((weapon, index) => {
    if (weapon.condition === "destroyed" || weapon.trait === "mine") return [];
    // Just past the centres of the last squares in range, and apart from the next weapon's line.
    const margin = 0.45 - 0.07 * (index % 5);
    return {
      id: weapon.id,
      colour: weaponColour(index),
      near: outlineOf(from, weapon, weapon.range + margin),
      far: outlineOf(from, weapon, longRangeOf(weapon) + margin),
    };
  });
}
