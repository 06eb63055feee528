import { centreOf, type Box, type Point } from "../core/geometry.ts";
import { ARCS, type Arc } from "./vocabulary.ts";

export { centreOf, type Point };

/** Where a ship is, in squares. `x` and `y` are its top-left square; a facing is 0–7, clockwise from the top of the map. */
export interface Placement extends Box {
  readonly altitude: number;
  readonly facing: number;
}

export const FACINGS = 8;
export const DEGREES_PER_FACING = 360 / FACINGS;

const STEP_X = [0, 1, 1, 1, 0, -1, -1, -1];
const STEP_Y = [-1, -1, 0, 1, 1, 1, 0, -1];

/** The same ship somewhere else. The autopilot makes millions, and naming the fields is far faster than a spread. */
export function placedAt({ width, height }: Box, x: number, y: number, altitude: number, facing: number): Placement {
  return { x, y, width, height, altitude, facing };
}

/** The facing reached by turning some 45° steps clockwise. */
export function turned(facing: number, steps: number): number {
  return (((facing + steps) % FACINGS) + FACINGS) % FACINGS;
}

/** The shortest turn between two facings, from −3 to +4 steps. */
export function turnBetween(from: number, to: number): number {
  return turned(to - from, 3) - 3;
}

/** One square's step in a direction. */
export function stepOf(direction: number): Point {
  const index = turned(direction, 0);
  return { x: STEP_X[index] ?? 0, y: STEP_Y[index] ?? 0 };
}

/** The placement some squares ahead and to starboard. Sideways is at right angles to the facing (S16). */
export function shifted(from: Placement, ahead: number, sideways: number): Placement {
  const step = stepOf(from.facing);
  // A product can be −0, which would make the engine box the coordinates of every placement.
  const x = (ahead * step.x - sideways * step.y) | 0;
  const y = (ahead * step.y + sideways * step.x) | 0;
  return placedAt(from, from.x + x, from.y + y, from.altitude, from.facing);
}

/** Positive inside the 90° about a direction, zero on its edges and at its tip, negative outside. */
export function depthInArc(direction: number, from: Point, to: Point): number {
  const step = stepOf(direction);
  const x = to.x - from.x;
  const y = to.y - from.y;
  return x * step.x + y * step.y - Math.abs(y * step.x - x * step.y);
}

/** An arc's middle, in 45° steps from the nose. */
export function bearingOf(arc: Arc): number {
  return 2 * ARCS.indexOf(arc);
}

/** The arcs in which a point lies: two on an edge, all four in the same square (S20). */
export function arcsOf(facing: number, from: Point, to: Point): Arc[] {
  if (!Number.isInteger(facing) || facing < 0 || facing >= FACINGS) {
    throw new RangeError(`A facing is a whole number from 0 to 7, not ${facing}`);
  }
  return ARCS.filter((arc) => depthInArc(facing + bearingOf(arc), from, to) >= 0);
}

/** S23, centre to centre. The half square between ships of unlike size counts as a whole one. */
export function distanceBetween(from: Placement, to: Placement): number {
  const across = Math.abs(to.x + to.width / 2 - (from.x + from.width / 2));
  const along = Math.abs(to.y + to.height / 2 - (from.y + from.height / 2));
  return Math.ceil(Math.max(across, along, Math.abs(to.altitude - from.altitude)));
}

export function overlap(one: Placement, other: Placement): boolean {
  return (
    one.altitude === other.altitude &&
    one.x < other.x + other.width &&
    other.x < one.x + one.width &&
    one.y < other.y + other.height &&
    other.y < one.y + one.height
  );
}

/** For a ship that is on no map. */
export const NOWHERE: Placement = { x: 0, y: 0, width: 1, height: 1, altitude: 0, facing: 0 };
