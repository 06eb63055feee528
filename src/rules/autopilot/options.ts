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
  readonly propulsion: number;
  /** For each facing in turn, what it adds to x, y and altitude, and the facing that it leaves. */
  readonly shifts: readonly number[];
}

const SQUARE = { x: 0, y: 0, width: 1, height: 1 };

export function optionOf(manoeuvre: Manoeuvre, left: Cost): Option {
  const shifts: number[] = [];
  for (const from of range(0, FACINGS - 1)) {
    const { x, y, altitude, facing } = placementAfter(placedAt(SQUARE, 0, 0, 0, from), manoeuvre);
    shifts.push(x, y, altitude, facing);
  }
  const cost = costOf(manoeuvre, left);
  return { manoeuvre, kind: manoeuvre.kind, cost, propulsion: cost.propulsion, shifts };
}

/** As `placementAfter`, and several times faster. */
export function arrivalOf(from: Placement, { shifts }: Option): Placement {
  const first = 4 * from.facing;
  const x = from.x + (shifts[first] ?? 0);
  const y = from.y + (shifts[first + 1] ?? 0);
  return placedAt(from, x, y, from.altitude + (shifts[first + 2] ?? 0), shifts[first + 3] ?? 0);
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
