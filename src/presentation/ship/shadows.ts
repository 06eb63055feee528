import { range } from "../../rules/core/numbers.ts";
import type { Battle, Ship } from "../../rules/ship/battle.ts";
import type { Area } from "../../rules/ship/battlefield.ts";
import { centreOf, distanceBetween, type Placement, type Point } from "../../rules/ship/geometry.ts";
import { areasOn, coverBetween, isInside } from "../../rules/ship/terrain.ts";
import { checkArc, longRangeOf } from "../../rules/ship/weapons.ts";
import type { ShipView } from "./stations.ts";

// What terrain hides from a ship's weapons.

export interface Shadow extends Point {
  /** A solid stops the shot. Otherwise a cloud or debris only makes it harder. */
  readonly isBlocked: boolean;
}

/** Shading is worked out again as the pointer moves, so it stops this many squares from the ship. */
const FURTHEST = 40;

function areasAround({ space }: Battle, at: Placement, reach: number): Area[] {
  const around = {
    ...at,
    x: at.x - reach,
    y: at.y - reach,
    width: at.width + 2 * reach,
    height: at.height + 2 * reach,
  };
  return areasOn(space).filter((area) => isInside(area, { ...around, altitude: area.top }));
}

/**
 * The squares in the arcs and range of a ship, or of its ghost, that terrain covers. They are taken at the altitude of
 * the viewer's target, or with no target at the ship's own. With `singled`, only that weapon counts.
 */
export function shadowsOf({ battle, target }: Pick<ShipView, "battle" | "target">, ship: Ship, singled?: string) {
  const { placement } = ship;
  const weapons = ship.weapons.filter(
    ({ id, condition, trait }) => (singled ?? id) === id && condition !== "destroyed" && trait !== "mine",
  );
  const reach = Math.min(Math.max(0, ...weapons.map(longRangeOf)), FURTHEST);
  const terrain = areasAround(battle, placement, reach);
  if (terrain.length === 0) return [];
  const { altitude } = "placement" in target ? target.placement : placement;
  const along = (start: number, size: number, limit: number) =>
    range(Math.max(0, start - reach), Math.min(limit, start + size + reach) - 1);
  const shadows: Shadow[] = [];
  for (const y of along(placement.y, placement.height, battle.space.height)) {
    for (const x of along(placement.x, placement.width, battle.space.width)) {
      const square = { x, y, altitude, facing: 0, width: 1, height: 1 };
      const distance = distanceBetween(placement, square);
      const isAimedAt = weapons.some(
        (weapon) => distance <= longRangeOf(weapon) && checkArc(ship, weapon, centreOf(square)).length === 0,
      );
      const { solid, cloud, debris } = isAimedAt ? coverBetween({ terrain }, placement, square) : {};
      if (solid ?? cloud ?? debris) shadows.push({ x, y, isBlocked: !!solid });
    }
  }
  return shadows;
}
