import { costOf, POINTS_PER_LEVEL, shortlistOf, type Manoeuvre } from "../ship/manoeuvre-table.ts";
import { checkPoints } from "../ship/manoeuvres.ts";
import { SPEEDS, type Cost, type Speed } from "../ship/vocabulary.ts";

// The manoeuvres that a pilot weighs with some points left.

export interface Option {
  readonly manoeuvre: Manoeuvre;
  readonly cost: Cost;
}

/** Terrain gives a use to climbs of several levels, and to one that spends retro so as to keep the propulsion. */
function climbsAmongTerrain({ propulsion, retro }: Cost): Manoeuvre[] {
  const steep = [2, -2, 3, -3].map((levels): Manoeuvre => ({ kind: "climb", levels }));
  const least = Math.max(0, POINTS_PER_LEVEL - retro);
  const sparing = [1, -1].map((levels): Manoeuvre => ({ kind: "climb", levels, propulsion: least }));
  return least < Math.min(propulsion, POINTS_PER_LEVEL) ? [...steep, ...sparing] : steep;
}

const knownOptions = new Map<number, readonly Option[]>();

/** Those that the points allow. Searches ask for the same few lists thousands of times. */
export function optionsWith(speed: Speed, left: Cost, isAmongTerrain: boolean): readonly Option[] {
  const key = ((left.propulsion * 1000 + left.retro) * SPEEDS.length + SPEEDS.indexOf(speed)) * 2 + +isAmongTerrain;
  const known = knownOptions.get(key);
  if (known) return known;
  const options = [...shortlistOf(left), ...(isAmongTerrain ? climbsAmongTerrain(left) : [])]
    .filter((manoeuvre) => checkPoints(speed, manoeuvre, left).length === 0)
    .map((manoeuvre) => ({ manoeuvre, cost: costOf(manoeuvre, left) }));
  knownOptions.set(key, options);
  return options;
}
