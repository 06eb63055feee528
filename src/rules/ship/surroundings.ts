import { obstaclesTo, type Battle, type Ship } from "./battle.ts";

/** The squares within some distance of a ship, numbered row by row so that a search can keep them in flat arrays. */
export interface Surroundings {
  readonly left: number;
  readonly top: number;
  /** The number of rows, and of columns. */
  readonly span: number;
}

export function surroundingsOf({ placement }: Ship, radius: number): Surroundings {
  return { left: placement.x - radius, top: placement.y - radius, span: 2 * radius + 1 };
}

export function squareAt({ left, top, span }: Surroundings, x: number, y: number): number {
  return (y - top) * span + x - left;
}

/** A flag on each square where the ship may come to rest at an altitude (S17). */
export function restingSquares(battle: Battle, ship: Ship, area: Surroundings, altitude: number): Uint8Array {
  const { width, height } = ship.placement;
  const free = new Uint8Array(area.span ** 2);
  const mark = (flag: number, left: number, top: number, right: number, bottom: number) => {
    const [first, last] = [Math.max(left, area.left), Math.min(right, area.left + area.span - 1)];
    if (first > last) return;
    for (let y = Math.max(top, area.top); y <= Math.min(bottom, area.top + area.span - 1); y++) {
      free.fill(flag, squareAt(area, first, y), squareAt(area, last, y) + 1);
    }
  };
  mark(1, 0, 0, battle.space.width - width, battle.space.height - height);
  for (const other of obstaclesTo(battle, ship)) {
    if (other.altitude !== altitude) continue;
    mark(0, other.x - width + 1, other.y - height + 1, other.x + other.width - 1, other.y + other.height - 1);
  }
  return free;
}
