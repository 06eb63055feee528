import { range } from "../core/numbers.ts";
import { FACINGS, placedAt, type Placement } from "../ship/geometry.ts";
import { costOf, placementAfter, POINTS_PER_LEVEL, shortlistOf, type Manoeuvre } from "../ship/manoeuvre-table.ts";
import { checkPoints } from "../ship/manoeuvres.ts";
import { SPEEDS, type Cost, type Speed } from "../ship/vocabulary.ts";

// The manoeuvres that a pilot weighs with some points left.

export interface Option {
  readonly manoeuvre: Manoeuvre;
  readonly kind: Manoeuvre["kind"];
  readonly cost: Cost;
  /** For each facing, where it takes a ship that starts from the origin. */
  readonly shifts: readonly Placement[];
}

const SQUARE = { x: 0, y: 0, width: 1, height: 1 };

export function optionOf(manoeuvre: Manoeuvre, left: Cost): Option {
  const shifts = range(0, FACINGS - 1).map((facing) => placementAfter(placedAt(SQUARE, 0, 0, 0, facing), manoeuvre));
  return { manoeuvre, kind: manoeuvre.kind, cost: costOf(manoeuvre, left), shifts };
}

/** As `placementAfter`, and several times faster. */
export function arrivalOf(from: Placement, { shifts }: Option): Placement {
  const shift = shifts[from.facing];
  return shift ? placedAt(from, from.x + shift.x, from.y + shift.y, from.altitude + shift.altitude, shift.facing) : from;
}

/** Terrain gives a use to short slides, to climbs of several levels, and to a climb that keeps the propulsion. */
function extrasAmongTerrain({ propulsion, retro }: Cost): Manoeuvre[] {
  const steep = [2, -2, 3, -3].map((levels): Manoeuvre => ({ kind: "climb", levels }));
  const least = Math.max(0, POINTS_PER_LEVEL - retro);
  const sparing = [1, -1].map((levels): Manoeuvre => ({ kind: "climb", levels, propulsion: least }));
  const half = Math.floor(retro / 2);
  const slides = [half, -half].map((sideways): Manoeuvre => ({ kind: "move", ahead: 0, sideways }));
  return [...slides, ...steep, ...(least < Math.min(propulsion, POINTS_PER_LEVEL) ? sparing : [])];
}

const knownOptions = new Map<number, readonly Option[]>();

/** Those that the points allow. Searches ask for the same few lists thousands of times. */
export function optionsWith(speed: Speed, left: Cost, isAmongTerrain: boolean): readonly Option[] {
  const key = ((left.propulsion * 1000 + left.retro) * SPEEDS.length + SPEEDS.indexOf(speed)) * 2 + +isAmongTerrain;
  const known = knownOptions.get(key);
  if (known) return known;
  const options = [...shortlistOf(left), ...(isAmongTerrain ? extrasAmongTerrain(left) : [])]
    .filter((manoeuvre) => checkPoints(speed, manoeuvre, left).length === 0)
    .map((manoeuvre) => optionOf(manoeuvre, left));
  knownOptions.set(key, options);
  return options;
}
