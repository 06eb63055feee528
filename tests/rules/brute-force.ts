// Every sequence of routine manoeuvres, tried one by one. Written from S6–S10, S16 and S17: it shares no code with
// the rules, so that it can judge their search, and it builds nothing per step, so that it is fair to race against.

interface Box {
  readonly x: number;
  readonly y: number;
  readonly altitude: number;
  readonly width: number;
  readonly height: number;
}

export interface Flight {
  readonly start: Box & { readonly facing: number };
  readonly actions: number;
  readonly propulsion: number;
  readonly retro: number;
  /** A stopped ship can only turn. */
  readonly stopped: boolean;
  /** The altitudes that the ship may climb or dive to. */
  readonly altitudes: readonly number[];
  readonly map: { readonly width: number; readonly height: number };
  readonly obstacles: readonly Box[];
}

export interface Arrival {
  readonly x: number;
  readonly y: number;
  readonly altitude: number;
  readonly facing: number;
  readonly actions: number;
  readonly retro: number;
}

const EAST = [0, 1, 1, 1, 0, -1, -1, -1];
const SOUTH = [-1, -1, 0, 1, 1, 1, 0, -1];

/** The fewest actions, then the least retro, for every square, altitude and facing that can be reached. */
export function bruteForce({ start, stopped, altitudes, map, obstacles, ...budget }: Flight): Arrival[] {
  const best = new Map<number, Arrival>();

  function isFree(x: number, y: number, altitude: number): boolean {
    if (x < 0 || y < 0 || x + start.width > map.width || y + start.height > map.height) return false;
    for (const other of obstacles) {
      const apart = x >= other.x + other.width || other.x >= x + start.width;
      if (other.altitude === altitude && !apart && y < other.y + other.height && other.y < y + start.height) {
        return false;
      }
    }
    return true;
  }

  function visit(
    x: number,
    y: number,
    altitude: number,
    facing: number,
    actions: number,
    ahead: number,
    retro: number,
  ) {
    const key = (((altitude + 5) * map.height + y) * map.width + x) * 8 + facing;
    const known = best.get(key);
    if (!known || actions < known.actions || (actions === known.actions && retro < known.retro)) {
      best.set(key, { x, y, altitude, facing, actions, retro });
    }
    if (actions === budget.actions) return;
    const propulsionLeft = budget.propulsion - ahead;
    const retroLeft = budget.retro - retro;

    for (let steps = -Math.min(4, retroLeft); steps <= Math.min(4, retroLeft); steps++) {
      if (steps !== 0) visit(x, y, altitude, (facing + steps + 8) % 8, actions + 1, ahead, retro + Math.abs(steps));
    }
    if (stopped) return;

    const [noseX, noseY] = [EAST[facing] ?? 0, SOUTH[facing] ?? 0];
    const [beamX, beamY] = [EAST[(facing + 2) % 8] ?? 0, SOUTH[(facing + 2) % 8] ?? 0];
    for (let forward = 0; forward <= propulsionLeft; forward++) {
      for (let slide = 0 - retroLeft; slide <= retroLeft; slide++) {
        const toX = x + forward * noseX + slide * beamX;
        const toY = y + forward * noseY + slide * beamY;
        if ((forward === 0 && slide === 0) || !isFree(toX, toY, altitude)) continue;
        visit(toX, toY, altitude, facing, actions + 1, ahead + forward, retro + Math.abs(slide));
      }
    }
    for (let back = 1; back <= retroLeft; back++) {
      const toX = x - back * noseX;
      const toY = y - back * noseY;
      if (isFree(toX, toY, altitude)) visit(toX, toY, altitude, facing, actions + 1, ahead, retro + back);
    }
    for (const level of altitudes) {
      const points = 5 * Math.abs(level - altitude);
      if (points === 0 || !isFree(x, y, level)) continue;
      for (let share = Math.max(0, points - retroLeft); share <= Math.min(points, propulsionLeft); share++) {
        visit(x, y, level, facing, actions + 1, ahead + share, retro + points - share);
      }
    }
  }

  visit(start.x, start.y, start.altitude, start.facing, 0, 0, 0);
  return [...best.values()];
}
