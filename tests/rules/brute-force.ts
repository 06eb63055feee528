// Every sequence of routine manoeuvres, tried one by one. Written from S6–S10, S16, S17, T2, T3 and T5: it shares no code with
// the rules, so that it can judge their search, and it builds nothing per step, so that it is fair to race against.

interface Box {
  readonly x: number;
  readonly y: number;
  readonly altitude: number;
  readonly width: number;
  readonly height: number;
}

interface Area extends Omit<Box, "altitude"> {
  readonly kind: string;
  readonly bottom: number;
  readonly top: number;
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
  readonly terrain?: readonly Area[];
}

export interface Arrival {
  readonly x: number;
  readonly y: number;
  readonly altitude: number;
  readonly facing: number;
  readonly actions: number;
  /** The manoeuvres that went through debris. */
  readonly hazards: number;
  readonly retro: number;
}

const EAST = [0, 1, 1, 1, 0, -1, -1, -1];
const SOUTH = [-1, -1, 0, 1, 1, 1, 0, -1];

/** The squares and levels on a straight way after its first, found by sampling it. No sample falls on an edge. */
function sampledWay(dx: number, dy: number, dz: number): number[][] {
  const samples = 8 * Math.max(1, Math.abs(dx)) * Math.max(1, Math.abs(dy)) * Math.max(1, Math.abs(dz));
  const way = new Map<string, number[]>();
  for (let sample = 0.5; sample < samples; sample++) {
    const cell = [dx, dy, dz].map((length) => Math.floor(0.5 + (length * sample) / samples));
    way.set(String(cell), cell);
  }
  return [...way.values()].slice(1);
}

/** The fewest actions, then the fewest hazards, then the least retro, for every square, altitude and facing that can be reached. */
export function bruteForce({ start, stopped, altitudes, map, obstacles, terrain = [], ...budget }: Flight): Arrival[] {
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

  const isIn = (kind: string, x: number, y: number, altitude: number) =>
    terrain.some(
      (area) =>
        area.kind === kind &&
        area.bottom <= altitude &&
        altitude <= area.top &&
        x < area.x + area.width &&
        area.x < x + start.width &&
        y < area.y + area.height &&
        area.y < y + start.height,
    );
  const knownWays = new Map<string, number>();

  /** 1 for a way through debris, 0 for a clear one, and NaN for one that a solid bars. */
  function hazardOf(x: number, y: number, altitude: number, dx: number, dy: number, dz: number): number {
    if (terrain.length === 0) return 0;
    const key = String([x, y, altitude, dx, dy, dz]);
    let hazard = knownWays.get(key);
    if (hazard !== undefined) return hazard;
    let isOut = !isIn("solid", x, y, altitude);
    hazard = 0;
    for (const [across = 0, down = 0, up = 0] of sampledWay(dx, dy, dz)) {
      const isSolid = isIn("solid", x + across, y + down, altitude + up);
      if (isSolid && isOut) hazard = NaN;
      if (isIn("debris", x + across, y + down, altitude + up)) hazard = Math.max(hazard, 1);
      isOut ||= !isSolid;
    }
    knownWays.set(key, hazard);
    return hazard;
  }

  function visit(
    x: number,
    y: number,
    altitude: number,
    facing: number,
    actions: number,
    ahead: number,
    retro: number,
    hazards: number,
  ) {
    if (Number.isNaN(hazards)) return;
    const key = (((altitude + 5) * map.height + y) * map.width + x) * 8 + facing;
    const known = best.get(key);
    if (!known || (actions - known.actions || hazards - known.hazards || retro - known.retro) < 0) {
      best.set(key, { x, y, altitude, facing, actions, hazards, retro });
    }
    if (actions === budget.actions) return;
    const propulsionLeft = budget.propulsion - ahead;
    const retroLeft = budget.retro - retro;

    for (let steps = -Math.min(4, retroLeft); steps <= Math.min(4, retroLeft); steps++) {
      if (steps !== 0)
        visit(x, y, altitude, (facing + steps + 8) % 8, actions + 1, ahead, retro + Math.abs(steps), hazards);
    }
    if (stopped) return;

    const [noseX, noseY] = [EAST[facing] ?? 0, SOUTH[facing] ?? 0];
    const [beamX, beamY] = [EAST[(facing + 2) % 8] ?? 0, SOUTH[(facing + 2) % 8] ?? 0];
    for (let forward = 0; forward <= propulsionLeft; forward++) {
      for (let slide = 0 - retroLeft; slide <= retroLeft; slide++) {
        const toX = x + forward * noseX + slide * beamX;
        const toY = y + forward * noseY + slide * beamY;
        if ((forward === 0 && slide === 0) || !isFree(toX, toY, altitude)) continue;
        const met = hazards + hazardOf(x, y, altitude, toX - x, toY - y, 0);
        visit(toX, toY, altitude, facing, actions + 1, ahead + forward, retro + Math.abs(slide), met);
      }
    }
    for (let back = 1; back <= retroLeft; back++) {
      const toX = x - back * noseX;
      const toY = y - back * noseY;
      const met = hazards + hazardOf(x, y, altitude, toX - x, toY - y, 0);
      if (isFree(toX, toY, altitude)) visit(toX, toY, altitude, facing, actions + 1, ahead, retro + back, met);
    }
    for (const level of altitudes) {
      const points = 5 * Math.abs(level - altitude);
      if (points === 0 || !isFree(x, y, level)) continue;
      for (let share = Math.max(0, points - retroLeft); share <= Math.min(points, propulsionLeft); share++) {
        const met = hazards + hazardOf(x, y, altitude, 0, 0, level - altitude);
        visit(x, y, level, facing, actions + 1, ahead + share, retro + points - share, met);
      }
    }
  }

  visit(start.x, start.y, start.altitude, start.facing, 0, 0, 0, 0);
  return [...best.values()];
}
