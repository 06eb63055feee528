import { shipFight, shipMatchup, type ShipMatchup } from "../autopilot/ship-matchup.ts";
import { SIDES, type Side, type StandingOrder } from "../autopilot/orders.ts";
import type { Matchup } from "../autopilot/simulation.ts";
import type { Dice } from "../core/dice.ts";
import type { Battle, Ship } from "../ship/battle.ts";
import { houseRulesSchema, type HouseRules } from "../ship/house-rules.ts";
import { asNew } from "./refit.ts";

/** Each line starts up to this many squares from its edge of the map, and from the middle of that edge. */
const START = { margin: 4, depth: 9, offset: 5 };
const OPEN_SPACE = { width: 40, height: 30 };

/** Two lines face each other across open space, each the other's image through the middle of the map. */
function startOf(forces: Readonly<Record<Side, readonly Ship[]>>, rules: HouseRules, dice: Dice): Battle {
  const sizes = SIDES.flatMap((side) =>
    forces[side].map(({ placement }) => Math.max(placement.width, placement.height)),
  );
  const step = Math.max(...sizes) + 1;
  const [width, height] = [OPEN_SPACE.width + 2 * step, OPEN_SPACE.height + step * sizes.length];
  const [x, offset] = [START.margin + dice(START.depth), dice(2 * START.offset) - START.offset];
  const ships = SIDES.flatMap((side) =>
    forces[side].map((ship, index, line): Ship => {
      const { placement } = ship;
      const y = Math.floor((height - step * line.length) / 2) + offset + step * index;
      const mirrored = { x: width - placement.width - x, y: height - placement.height - y, facing: 6 };
      const at = side === "friendly" ? { x, y, facing: 2 } : mirrored;
      return { ...asNew(ship), id: `${side}${index}`, side, placement: { ...placement, ...at, altitude: 0 } };
    }),
  );
  const space = { width, height, ground: null, obstacles: [] };
  return { ships: Object.fromEntries(ships.map((ship) => [ship.id, ship])), space, fight: null, rules };
}

export interface TrialSetup {
  readonly game: "trial";
  readonly friendly: readonly Ship[];
  readonly hostile: readonly Ship[];
  readonly rules: HouseRules;
}

/** Designs against designs, as new, from a different start each time. */
export function trialOf(
  friendly: readonly Ship[],
  hostile: readonly Ship[],
  rules: HouseRules = houseRulesSchema.parse({}),
): Matchup & { readonly setup: TrialSetup } {
  return {
    setup: { game: "trial", friendly, hostile, rules },
    sides: SIDES,
    play(dice) {
      const battle = startOf({ friendly, hostile }, rules, dice);
      const entries = Object.values(battle.ships).map(({ id, side }) => ({ ship: id, side }));
      return shipFight(battle, entries, dice);
    },
  };
}

/** Some ships, as and where they are on a map, in a fight to the last: a rating knows nothing of objectives. */
export function rehearsalOf(
  { space, rules }: Battle,
  ships: readonly Ship[],
  orders: ReadonlyMap<string, StandingOrder>,
): ShipMatchup {
  const battle = { ships: Object.fromEntries(ships.map((ship) => [ship.id, ship])), space, fight: null, rules };
  const entries = ships.map(({ id, side }) => ({ ship: id, side, order: orders.get(id) }));
  return { ...shipMatchup(battle, entries), sides: SIDES };
}
