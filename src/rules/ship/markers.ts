import type { Pool } from "../core/fields.ts";
import { clamp } from "../core/numbers.ts";
import type { Ship } from "./battle.ts";
import { isFailing, isWreck, piecesOf } from "./performance.ts";
import { HIGHEST_MARKER, type Speed } from "./vocabulary.ts";

/** All that everyone may read of a ship. */
export interface Markers {
  readonly facing: number;
  readonly speed: Speed;
  readonly altitude: number;
  readonly damage: number;
  readonly shield: number;
  readonly faults: number;
  readonly wreck: boolean;
}

/** 0 to 5 (S33). */
export function damageMarker({ armour, hull }: { readonly armour: Pool; readonly hull: Pool }): number {
  const whole = armour.max + hull.max;
  const lost = Math.max(0, armour.max - armour.value) + Math.max(0, hull.max - hull.value);
  if (lost === 0) return 0;
  if (hull.value < hull.max && isFailing({ hull })) return hull.value * 6 <= hull.max ? 5 : 4;
  if (lost * 2 > whole) return 3;
  return lost * 4 > whole ? 2 : 1;
}

export function fifthsLost({ value, max }: Pool): number {
  return max > 0 ? clamp(Math.ceil(((max - value) * HIGHEST_MARKER) / max), 0, HIGHEST_MARKER) : 0;
}

/** 0 to 5: the shield that is lost (S34). */
export function shieldMarker(shield: Pool): number {
  return fifthsLost(shield);
}

export function faultCount(ship: Ship): number {
  return ship.effects.length + piecesOf(ship).filter(({ condition }) => condition !== "working").length;
}

export function markersOf(ship: Ship): Markers {
  return {
    facing: ship.placement.facing,
    speed: ship.speed,
    altitude: ship.placement.altitude,
    damage: ship.squadron ? fifthsLost(ship.craft) : damageMarker(ship),
    shield: ship.squadron ? 0 : shieldMarker(ship.shield),
    faults: ship.squadron ? 0 : Math.min(faultCount(ship), HIGHEST_MARKER),
    wreck: isWreck(ship),
  };
}
