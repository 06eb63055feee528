import { seededDice } from "../src/rules/core/dice.ts";
import { createBattle, requireShip } from "../src/rules/ship/battle.ts";
import type { Area } from "../src/rules/ship/battlefield.ts";
import { reachOf } from "../src/rules/ship/flight-plan.ts";
import { bruteForce, type Flight } from "../tests/rules/brute-force.ts";
import { race, type Benchmark } from "./benchmark.ts";

const MAP = { width: 60, height: 60 };
const PROPULSION = { slow: 4, medium: 8, fast: 12 };
const RETRO = { slow: 6, medium: 5, fast: 5 };

function interceptorAmong(terrain: readonly Area[]) {
  const battle = createBattle({
    space: { ...MAP, terrain },
    ships: [{ id: "interceptor", speed: "fast", propulsion: PROPULSION, retro: RETRO, placement: { x: 30, y: 30 } }],
  });
  return { battle, ship: requireShip(battle, "interceptor") };
}

/** The interceptor at full speed. The brute force is spared climbs and obstacles, which would only slow it down. */
export const reach: Benchmark = {
  name: "Reach against a brute-force search",
  target: { atLeast: 10 },
  run() {
    const { battle, ship } = interceptorAmong([]);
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

/** Up to 3 squares a side, half of them solid, each with a band that holds the ship's altitude. */
function scatteredAreas(seed: number): Area[] {
  const dice = seededDice(seed);
  return Array.from({ length: 200 }, (_, index) => ({
    kind: index % 2 === 0 ? "solid" : index % 4 === 1 ? "debris" : "cloud",
    x: dice(MAP.width) - 1,
    y: dice(MAP.height) - 1,
    width: dice(3),
    height: dice(3),
    bottom: 1 - dice(3),
    top: dice(3) - 1,
  }));
}

export const reachAmongTerrain: Benchmark = {
  name: "Reach among 200 areas, against open space",
  target: { atMost: 2 },
  run() {
    const fields = Array.from({ length: 20 }, (_, seed) => interceptorAmong(scatteredAreas(1001 + seed)));
    const open = interceptorAmong([]);
    const reachIn = (skies: typeof fields) => () =>
      skies.reduce((squares, { battle, ship }) => squares + reachOf(battle, ship).length, 0);
    return race(reachIn(fields.map(() => open)), reachIn(fields), fields.length);
  },
};
