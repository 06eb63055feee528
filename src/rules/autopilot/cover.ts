import { clamp } from "../core/numbers.ts";
import { isOnMap, lowestAltitude, type Battle, type Ship, type Space } from "../ship/battle.ts";
import type { Battlefield } from "../ship/battlefield.ts";
import { FACINGS, stepOf, type Placement } from "../ship/geometry.ts";
import { POINTS_PER_LEVEL } from "../ship/manoeuvre-table.ts";
import { pointsAt } from "../ship/performance.ts";
import { AIM } from "../ship/aim.ts";
import { areasOn, coverBetween, solidInTheWay } from "../ship/terrain.ts";
import { HIGHEST_ALTITUDE } from "../ship/vocabulary.ts";

// What terrain does to the fire between an enemy and each place that a pilot weighs.

/** Below any penalty. A whole number keeps the search's sums in the engine's fastest kind. */
export const BLOCKED = -1_000_000;

/** The share of its fire that an enemy keeps when it must first move for a line: a little, far, or further than it can. */
const EXPOSURE = { slow: 0.85, medium: 0.4, hidden: 0.15 };
/** The share of a volley that a point of aim is worth, at usual odds. */
const SHARE_PER_POINT = 0.0125;

export interface Sight {
  /** What terrain takes from the aim of a shot either way: 0, a penalty or `BLOCKED`. */
  readonly aimFrom: (at: Placement) => number;
  /** The share of the enemy's next volley that a ship there would still take. */
  readonly exposureAt: (at: Placement) => number;
}

export const OPEN: Sight = { aimFrom: () => 0, exposureAt: () => 1 };

export function hasTerrain({ terrain, mines }: Battlefield): boolean {
  return !!terrain?.length || !!mines?.length;
}

function aimBetween(field: Battlefield, from: Placement, to: Placement): number {
  const { solid, cloud, debris } = coverBetween(field, from, to);
  return solid ? BLOCKED : (cloud ? AIM.cloud : 0) + (debris ? AIM.debris : 0);
}

/** A search comes to each square many times, on one facing or another. */
function bySquare(work: (at: Placement) => number): (at: Placement) => number {
  const known = new Map<number, number>();
  return (at) => {
    const key = (at.x * 4096 + at.y) * 32 + at.altitude;
    let value = known.get(key);
    if (value === undefined) known.set(key, (value = work(at)));
    return value;
  };
}

/** A spread of the places from which an enemy could fire after one manoeuvre at a speed. */
function vantagesOf(space: Space, enemy: Ship, speed: "slow" | "medium"): Placement[] {
  const { placement } = enemy;
  const { propulsion, retro } = pointsAt(enemy, speed);
  const [squares, levels] = [Math.max(propulsion, retro), Math.floor((propulsion + retro) / POINTS_PER_LEVEL)];
  const level = Array.from({ length: FACINGS }, (_, direction) => {
    const { x, y } = stepOf(direction);
    return { ...placement, x: placement.x + squares * x, y: placement.y + squares * y };
  });
  const upright = (enemy.grounded ? [] : [levels, -levels]).map((change) => ({
    ...placement,
    altitude: clamp(placement.altitude + change, lowestAltitude(space), HIGHEST_ALTITUDE),
  }));
  return [...upright, ...level].filter((at) => isOnMap(space, at) && !solidInTheWay(space, placement, at));
}

export function sightOf({ space }: Battle, enemy: Ship): Sight {
  if (!hasTerrain(space)) return OPEN;
  const field = { terrain: areasOn(space) };
  const solids = { terrain: field.terrain.filter(({ kind }) => kind === "solid") };
  const aimFrom = bySquare((at) => aimBetween(field, at, enemy.placement));
  const vantages: Partial<Record<"slow" | "medium", Placement[]>> = {};
  const isSeenAt = (speed: "slow" | "medium", at: Placement) =>
    (vantages[speed] ??= vantagesOf(space, enemy, speed)).some((from) => !coverBetween(solids, from, at).solid);
  const exposureAt = bySquare((at) => {
    const aim = aimFrom(at);
    if (aim !== BLOCKED) return 1 + SHARE_PER_POINT * aim;
    return isSeenAt("slow", at) ? EXPOSURE.slow : isSeenAt("medium", at) ? EXPOSURE.medium : EXPOSURE.hidden;
  });
  return { aimFrom, exposureAt };
}

/** The battle with no terrain. A pilot adds what cover takes from each shot itself. */
export function inOpenSpace(battle: Battle): Battle {
  const { space } = battle;
  return hasTerrain(space) ? { ...battle, space: { ...space, terrain: undefined, mines: undefined } } : battle;
}
