import { range } from "../../rules/core/numbers.ts";
import { centreOf, stepOf, type Placement } from "../../rules/ship/geometry.ts";
import { longRangeOf } from "../../rules/ship/gunnery.ts";
import type { Weapon } from "../../rules/ship/schema.ts";
import { coverOf } from "../../rules/ship/turrets.ts";
import { weaponColour } from "../palette.ts";

/** The far edge of an arc. Distance counts diagonals as one, so it follows a square, not a circle. */
function rimOf(size: number, from: Placement, weapon: Weapon, distance: number): [number, number][] {
  const centre = centreOf(from);
  const cover = coverOf(weapon);
  return range(cover.from, cover.to).map((bearing) => {
    const step = stepOf(from.facing + bearing);
    return [(centre.x + step.x * distance) * size, (centre.y + step.y * distance) * size];
  });
}

/** Each weapon's arc: bold out to its range, faint to double. A `singled` weapon is shown alone, and filled. */
export function drawArcs(
  pen: PIXI.Graphics,
  size: number,
  from: Placement,
  weapons: readonly Weapon[],
  singled?: string,
) {
  const centre = centreOf(from);
  for (const [index, weapon] of weapons.entries()) {
    if (weapon.condition === "destroyed" || (singled !== undefined && singled !== weapon.id)) continue;
    const colour = weaponColour(index);
    // Just past the centres of the last squares in range, and apart from the next weapon's line.
    const margin = 0.45 - 0.07 * (index % 5);
    const outline = (distance: number) => [
      centre.x * size,
      centre.y * size,
      ...rimOf(size, from, weapon, distance + margin).flat(),
    ];
    pen.lineStyle(0.025 * size, colour, 0.35).beginFill(colour, singled ? 0.08 : 0);
    pen.drawPolygon(outline(longRangeOf(weapon))).endFill();
    pen.lineStyle(0.04 * size, colour, 0.85).beginFill(colour, singled ? 0.16 : 0.03);
    pen.drawPolygon(outline(weapon.range)).endFill();
  }
  pen.lineStyle(0);
}
