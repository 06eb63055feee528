import fc from "fast-check";
import { expect, it } from "vitest";
import { ship as rules } from "../../../src/rules/index.ts";
import { planFlight, reachOf } from "../../../src/rules/ship/flight-plan.ts";
import { bruteForce } from "../brute-force.ts";
import { codeOf, duel, play } from "../fixture.ts";

const between = (min, max) => fc.integer({ min, max });
const uniform = (min, max) => fc.noBias(between(min, max));

/** A small, crowded map, so that edges, other ships and terrain matter. */
const skies = fc.noBias(
  fc.record({
    map: fc.record({ width: between(6, 12), height: between(6, 12) }),
    start: fc.record({
      x: between(0, 4),
      y: between(0, 4),
      altitude: fc.constantFrom(-5, 0, 0, 0, 4),
      facing: between(0, 7),
      width: between(1, 2),
      height: between(1, 2),
    }),
    obstacles: fc.array(fc.record({ x: between(0, 6), y: between(0, 6), level: between(-2, 2), size: between(1, 3) }), {
      maxLength: 12,
      size: "max",
    }),
    terrain: fc.oneof(
      fc.constant([]),
      ...[4, 14].map((maxLength) =>
        fc.array(
          fc.record({
            kind: fc.constantFrom("solid", "solid", "solid", "debris", "cloud"),
            x: between(-1, 9),
            y: between(-1, 9),
            width: between(1, 3),
            height: between(1, 3),
            lowest: between(-2, 1),
            levels: between(0, 3),
          }),
          { maxLength, size: "max" },
        ),
      ),
    ),
    propulsion: between(0, 14),
    retro: between(0, 5),
    spent: fc.record({ helm: fc.constantFrom(0, 0, 0, 1, 2), propulsion: between(0, 2), retro: between(0, 1) }),
    stopped: fc.constantFrom(false, false, false, false, false, true),
    ground: fc.constantFrom(null, null, 0),
  }),
);

/** The same sky for the rules and for the brute force. */
function stage({ map, start, propulsion, retro, spent, stopped, ...sky }) {
  const obstacles = sky.obstacles.map(({ x, y, level, size }) => ({
    x,
    y,
    altitude: start.altitude + level,
    facing: 0,
    width: size,
    height: size,
  }));
  const ground = sky.ground === null ? null : start.altitude;
  const level = (above) => Math.max(-5, Math.min(5, start.altitude + above));
  const terrain = sky.terrain.map(({ lowest, levels, ...area }) => ({
    ...area,
    bottom: level(lowest),
    top: level(lowest + levels),
  }));
  const staged = duel({
    a: {
      placement: start,
      speed: stopped ? "stopped" : "slow",
      propulsion: { slow: propulsion + spent.propulsion },
      retro: { slow: retro + spent.retro },
      turn: spent,
    },
    space: { ...map, obstacles, ground, terrain },
  });
  const battle = { ...staged, ships: { a: staged.ships.a } };
  const altitudes = [-5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5].filter((altitude) => altitude >= (ground ?? -5));
  const arrivals = bruteForce({
    start,
    actions: 3 - spent.helm,
    propulsion,
    retro,
    stopped,
    altitudes,
    map,
    obstacles,
    terrain,
  });
  return { battle, ship: battle.ships.a, arrivals };
}

const byMerit = (one, other) => one.actions - other.actions || one.hazards - other.hazards || one.retro - other.retro;
const isAt = (to) => (arrival) =>
  Object.entries(to).every(([key, value]) => value === undefined || arrival[key] === value);

it("reach is every square of the brute-force search, each with its fewest actions", () => {
  const property = fc.property(skies, (sky) => {
    const { battle, ship, arrivals } = stage(sky);
    const fewest = {};
    for (const { x, y, altitude, actions, hazards } of arrivals.sort(byMerit)) {
      if (altitude === sky.start.altitude) fewest[`${x},${y}`] ??= { actions, isHazardous: hazards > 0 };
    }
    delete fewest[`${sky.start.x},${sky.start.y}`];
    expect(Object.fromEntries(reachOf(battle, ship).map(({ x, y, ...rest }) => [`${x},${y}`, rest]))).toEqual(fewest);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

it("a plan exists where the brute force arrives, with its fewest actions, then its least debris and retro", () => {
  const destination = fc.record({
    x: uniform(-1, 8),
    y: uniform(-1, 8),
    level: uniform(-2, 2),
    facing: fc.option(uniform(0, 7), { nil: undefined, freq: 2 }),
  });
  const property = fc.property(skies, fc.array(destination, { minLength: 15, maxLength: 15 }), (sky, anywhere) => {
    const { battle, ship, arrivals } = stage(sky);
    const stride = Math.ceil(arrivals.length / 25);
    const destinations = [
      ...anywhere.map(({ level, ...to }) => ({ ...to, altitude: sky.start.altitude + level })),
      ...arrivals
        .filter((_, index) => index % stride === 0)
        .map(({ x, y, altitude, facing }) => ({ x, y, altitude, facing })),
    ];
    for (const to of destinations) {
      const [best] = arrivals.filter(isAt(to)).sort(byMerit);
      const plan = planFlight(battle, ship, to);
      expect(plan && [plan.manoeuvres.length, plan.hazards.length, plan.cost.retro], JSON.stringify(to)).toEqual(
        best && [best.actions, best.hazards, best.retro],
      );
      expect(codeOf(battle, { type: "fly", to }) === undefined).toBe(best?.actions > 0);
    }
  });
  fc.assert(property, { seed: 2, numRuns: 150 });
});

it("with good dice a plan arrives at its cost, dragged or flown leg by leg", () => {
  const property = fc.property(skies, uniform(0, 1e6), (sky, choice) => {
    const { battle, ship, arrivals } = stage(sky);
    const { actions, hazards, retro, ...to } = arrivals[choice % arrivals.length];
    fc.pre(actions > 0 && hazards === 0);
    const plan = planFlight(battle, ship, to);
    let flown = battle;
    for (const [index, leg] of plan.manoeuvres.entries()) {
      flown = play(flown, { type: "manoeuvre", manoeuvre: leg }, "d100:100").battle;
      expect(flown.ships.a.placement).toEqual(plan.path[index + 1]);
    }
    expect(flown.ships.a).toMatchObject({
      placement: to,
      turn: { propulsion: sky.spent.propulsion + plan.cost.propulsion, retro: sky.spent.retro + retro },
    });
    expect(play(battle, { type: "fly", to }, "d100:100 ".repeat(actions)).battle).toEqual(flown);
  });
  fc.assert(property, { seed: 3, numRuns: 300 });
});

it("arcs turn with the ship", () => {
  const origin = { x: 0, y: 0 };
  const property = fc.property(between(0, 7), between(-20, 20), between(-20, 20), (facing, x, y) => {
    // (x − y, x + y) is the point turned 45° clockwise on a map whose y grows downward, and moved outward.
    expect(rules.arcsOf((facing + 1) % 8, origin, { x: x - y, y: x + y })).toEqual(
      rules.arcsOf(facing, origin, { x, y }),
    );
  });
  fc.assert(property, { seed: 4, numRuns: 1000 });
});
