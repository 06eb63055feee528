import { createBattle, shipIn } from "../src/rules/ship/battle.ts";
import { reachOf } from "../src/rules/ship/flight-plan.ts";
import { bruteForce, type Flight } from "../tests/rules/brute-force.ts";
import { race, type Benchmark } from "./benchmark.ts";

const MAP = { width: 60, height: 60 };
const PROPULSION = { slow: 4, medium: 8, fast: 12 };
const RETRO = { slow: 6, medium: 5, fast: 5 };

/** The interceptor at full speed. The brute force is spared climbs and obstacles, which would only slow it down. */
export const reach: Benchmark = {
  name: "Reach against a brute-force search",
  target: { atLeast: 10 },
  run() {
    const battle = createBattle({
      space: MAP,
      ships: [{ id: "interceptor", speed: "fast", propulsion: PROPULSION, retro: RETRO, placement: { x: 30, y: 30 } }],
    });
    const ship = shipIn(battle, "interceptor");
    if (!ship) throw new Error("The interceptor is missing");
    const flight: Flight = {
      start: ship.placement,
      actions: 3,
      propulsion: PROPULSION.fast,
      retro: RETRO.fast,
      stopped: false,
      altitudes: [],
      map: MAP,
      obstacles: [],
    };
    const otherSquares = new Set(bruteForce(flight).map(({ x, y }) => `${x},${y}`)).size - 1;
    if (reachOf(battle, ship).length !== otherSquares) throw new Error("The two searches disagree");
    return race(
      () => reachOf(battle, ship).length,
      () => bruteForce(flight).length,
      1,
    );
  },
};
