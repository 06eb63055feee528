import { distance } from "../boarding/geometry.ts";
import type { Dice } from "../core/dice.ts";
import { tenths } from "../core/numbers.ts";
import { shuffled, within } from "./chance.ts";
import type { Plan } from "./plan.ts";
import type { Space } from "./rooms.ts";

/** The share of the floor that is overgrown, by infestation. */
const SHARES = [0, 0.05, 0.14, 0.32];

/** Growth spreads from as many nests as the infestation, and is thickest at them. It spares the airlock. */
export function growthIn(dice: Dice, spaces: readonly Space[], infestation: number): Plan["growth"] {
  const open = spaces.filter(({ purpose }) => purpose !== "airlock");
  const floor = shuffled(
    dice,
    open.flatMap(({ id, tiles }) => [...tiles].map(({ x, y }) => ({ room: id, x, y }))),
  );
  const nests = floor.slice(0, infestation);
  const count = Math.ceil(floor.length * (SHARES[infestation] ?? 0));
  return floor
    .map((spot) => ({ spot, far: Math.min(...nests.map((nest) => distance(nest, spot))) * (1 + dice(8) / 10) }))
    .sort((one, other) => one.far - other.far)
    .slice(0, count)
    .map(({ spot: { room, x, y } }, index) => ({
      room,
      x: tenths(x + within(dice, -8, 8) / 10),
      y: tenths(y + within(dice, -8, 8) / 10),
      radius: tenths(2.6 - (1.6 * index) / count),
    }));
}
