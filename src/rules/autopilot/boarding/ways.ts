import { distance, type Point } from "../../boarding/geometry.ts";
import { remembered } from "../../core/memory.ts";
import { BLOCKED, cellAt, entersDanger, isOpen, pointOf, STRAIGHT, survey, WALL, type Floor } from "./floor.ts";

const UNREACHED = 0xffff;

/** How far every cell is from one of them. */
export interface Field {
  readonly floor: Floor;
  readonly costs: Uint16Array;
  /** What going through a wall costs, or 0 if it cannot be done. */
  readonly breach: number;
}

interface Limits {
  readonly most?: number;
  readonly breach?: number;
  /** Asked once for each cell that is reached. The search goes no further through one that it refuses. */
  readonly admits?: (cell: number) => boolean;
}

/** Dijkstra's search. Costs are whole numbers, so the priority queue is a list of cells for each cost. */
function spread(floor: Floor, start: number | undefined, { most = UNREACHED - 1, breach = 0, admits }: Limits): Field {
  const costs = new Uint16Array(floor.columns * floor.rows).fill(UNREACHED);
  if (start === undefined) return { floor, costs, breach };
  const { offsets, costs: steps } = floor;
  const byCost: (number[] | undefined)[] = [[start]];
  costs[start] = 0;
  for (let cost = 0; cost < byCost.length; cost++) {
    const cells = byCost[cost];
    if (!cells) continue;
    for (const cell of cells) {
      if (costs[cell] !== cost) continue;
      if (admits && !admits(cell)) {
        // No way is to lead through it, and it is not to be asked about again.
        costs[cell] = 0;
        continue;
      }
      survey(floor, cell);
      for (let direction = 0; direction < 8; direction++) {
        const step = steps[8 * cell + direction] ?? BLOCKED;
        if (step === BLOCKED || (step === WALL && breach === 0)) continue;
        const next = cell + (offsets[direction] ?? 0);
        const total = cost + (step === WALL ? breach : step);
        if (total > most || total >= (costs[next] ?? 0)) continue;
        costs[next] = total;
        (byCost[total] ??= []).push(next);
      }
    }
  }
  return { floor, costs, breach };
}

const fields = new WeakMap<Floor, Map<string, Field>>();
/** About 8 MB for a floor. */
const MOST_REMEMBERED_CELLS = 4_000_000;

/** The distances to a point. A wall counts as `breachInches` of walking, if that is given. */
export function fieldTo(floor: Floor, goal: Point, breachInches = 0): Field {
  const known = remembered(fields, floor, () => new Map<string, Field>());
  if (known.size * floor.columns * floor.rows > MOST_REMEMBERED_CELLS) known.clear();
  const [cell, breach] = [cellAt(floor, goal), Math.ceil((STRAIGHT * breachInches) / floor.step)];
  return remembered(known, `${cell} ${breach}`, () => spread(floor, cell, { breach }));
}

/** Infinity where there is no way. */
export function inchesAt({ floor, costs }: Field, cell: number | undefined): number {
  const cost = cell === undefined ? UNREACHED : (costs[cell] ?? UNREACHED);
  return cost === UNREACHED ? Infinity : (cost * floor.step) / STRAIGHT;
}

export function inchesFrom(field: Field, point: Point): number {
  return inchesAt(field, cellAt(field.floor, point));
}

/** The cells within a walk of a point, nearest first, and the way back from each. */
export function surroundings(floor: Floor, from: Point, inches: number, isFree: (at: Point) => boolean) {
  const start = cellAt(floor, from);
  const [cells, refused]: [number[], number[]] = [[], []];
  const admits = (cell: number) => {
    const isAdmitted = cell === start || isFree(pointOf(floor, cell));
    (isAdmitted ? cells : refused).push(cell);
    return isAdmitted;
  };
  const field = spread(floor, start, { most: (STRAIGHT * inches) / floor.step, admits });
  for (const cell of refused) field.costs[cell] = UNREACHED;
  return { cells, field };
}

/** A way down a field. `beyond` is the far side of the wall at which it stops, if it does. */
interface Way {
  readonly points: Point[];
  readonly beyond?: Point;
}

/** The cells from one towards the field's source, for a number of inches at most. */
export function wayDown({ floor, costs, breach }: Field, start: number | undefined, inches = Infinity): Way {
  if (start === undefined || costs[start] === UNREACHED) return { points: [] };
  const points = [pointOf(floor, start)];
  for (let cell = start, walked = 0; costs[cell] !== 0 && walked < inches;) {
    const from = cell;
    const stepTo = (direction: number) => floor.costs[8 * from + direction] ?? BLOCKED;
    const direction = floor.offsets.findIndex((offset, each) => {
      const step = stepTo(each);
      const cost = step === BLOCKED ? 0 : step === WALL ? breach : step;
      return cost > 0 && (costs[from + offset] ?? UNREACHED) + cost === costs[from];
    });
    if (direction < 0) break;
    cell += floor.offsets[direction] ?? 0;
    const point = pointOf(floor, cell);
    if (stepTo(direction) === WALL) return { points, beyond: point };
    walked += distance(points.at(-1) ?? point, point);
    points.push(point);
  }
  return { points };
}

/** Keeps only the corners that a straight line cannot cut. None is cut across dangerous ground. */
export function straightened(floor: Floor, from: Point, points: readonly Point[]): Point[] {
  const corners: Point[] = [];
  for (let at = from, next = 0; next < points.length;) {
    const start = at;
    const farthest = points.findLastIndex(
      (point, index) => index <= next || (isOpen(floor, start, point) && !entersDanger(floor, start, point)),
    );
    at = points[farthest] ?? at;
    corners.push(at);
    next = farthest + 1;
  }
  return corners;
}
