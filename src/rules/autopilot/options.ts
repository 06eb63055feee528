import { costOf, POINTS_PER_LEVEL, shortlistOf, type Manoeuvre } from "../ship/manoeuvre-table.ts";
import { checkPoints } from "../ship/manoeuvres.ts";
import { SPEEDS, type Cost, type Speed } from "../ship/vocabulary.ts";

// The manoeuvres that a pilot weighs with some points left.

export interface Option {
  readonly manoeuvre: Manoeuvre;
  readonly cost: Cost;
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
    .map((manoeuvre) => ({ manoeuvre, cost: costOf(manoeuvre, left) }));
  knownOptions.set(key, options);
  return options;
}
