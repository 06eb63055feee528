import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { declarationsOf, massMatchup } from "../../src/rules/autopilot/commander.ts";
import { simulate } from "../../src/rules/autopilot/simulation.ts";
import { mass, ship } from "../../src/rules/index.ts";

const ARCHERS = { firepower: { attack: 12, damage: 12 }, skill: 4 };
const SWORDS = { firepower: { attack: 0, damage: 0 }, skill: 12 };

const battleOf = (blue, ...reds) =>
  mass.createBattle({
    units: [
      { id: "blue", side: "blue", ...blue },
      ...reds.map((red, index) => ({ id: `red${index}`, side: "red", ...red })),
    ],
  });
const ordersOf = (battle, sees?) =>
  declarationsOf(battle, "blue", sees).map(({ order }) => `${order.manoeuvre} ${order.target}`);

function reportOn(battle, runs, seed = 1) {
  const combined = {
    battle,
    fleet: ship.createBattle({ ships: [], space: { width: 1, height: 1 } }),
    story: { characters: {}, threats: {} },
  };
  return simulate(massMatchup(combined), runs, seed);
}

test("archers shoot and swordsmen charge", () => {
  expect(ordersOf(battleOf(ARCHERS, SWORDS))).toEqual(["ranged red0"]);
  expect(ordersOf(battleOf(SWORDS, ARCHERS))).toEqual(["offensive red0"]);
});

test("it picks the weakened enemy, but never one that it cannot see", () => {
  const battle = battleOf(ARCHERS, {}, { damage: 20 });
  expect(ordersOf(battle)).toEqual(["ranged red1"]);
  expect(ordersOf(battle, (id) => id !== "red1")).toEqual(["ranged red0"]);
});

test("it leaves alone a unit that has its order", () => {
  const battle = battleOf(ARCHERS, {});
  const { events } = mass.decide(battle, { type: "declare", unit: "blue", order: { manoeuvre: "retreat" } }, () => 1);
  expect(ordersOf(mass.apply(battle, events))).toEqual([]);
});

const orderOf = (battle, sees?) => declarationsOf(battle, "blue", sees)[0].order;
const GUNS = { firepower: { attack: 16, damage: 16 }, skill: 1 };

test("it splits its fire when half of it would still hit and destroy each of two targets, and not otherwise", () => {
  // Step 8 is 2d6, which misses a difficulty of 2 only on two 1s. Any damage destroys these.
  const wreck = { maneuverability: 2, armour: 0, damage: 29 };
  const { manoeuvre, target, split } = orderOf(battleOf(GUNS, wreck, wreck));
  expect([manoeuvre, target, ...split.map((shot) => shot.target)]).toEqual(["ranged", "red0", "red1"]);
  // Against 16, step 16 hits about half of the time, and 2d6 less than once in ten.
  const nimble = { maneuverability: 16 };
  expect(orderOf(battleOf(GUNS, nimble, nimble))).toMatchObject({ manoeuvre: "ranged", split: [] });
  expect(orderOf(battleOf(GUNS, wreck, wreck), (id) => id !== "red1").split).toEqual([]);
});

describe("a unit with 2 points of damage left, against three fresh ones", () => {
  const lost = (blue = {}, red = {}) => battleOf({ damage: 28, ...blue }, red, red, red);

  test("retreats, where a fresh one fights its equal", () => {
    expect(orderOf(lost()).manoeuvre).toBe("retreat");
    expect(orderOf(battleOf({}, {})).manoeuvre).not.toBe("retreat");
  });

  test("marches if it needs the speed, and not if that only makes it easier to hit", () => {
    // Against a Speed of 7, a d6 passes 1 time in 6, and the d10 of a march 4 times in 10 (M16).
    expect(orderOf(lost({ speed: 4 }, { speed: 7 }))).toMatchObject({ manoeuvre: "retreat", march: true });
    expect(orderOf(lost({ speed: 20 }, { speed: 2 }))).toMatchObject({ manoeuvre: "retreat", march: false });
  });

  test("fights on if it cannot outrun them, cannot see them, is cut off or wins by lasting", () => {
    const battle = lost();
    const cutOff = { ...battle, forces: battle.forces.map((force) => ({ ...force, cutOffUntil: 1 })) };
    const lasting = { ...battle, lastTurn: 6, lastingSide: "blue" };
    const orders = [lost({ speed: 1 }, { speed: 15 }), cutOff, lasting].flatMap((each) => ordersOf(each));
    expect(orders).toHaveLength(3);
    expect([...orders, ...ordersOf(battle, () => false)].join()).not.toContain("retreat");
  });
});

test("equal armies win about as often, and three beat one", async () => {
  const { wins } = await reportOn(battleOf({}, {}), 300);
  expect(wins.blue / (wins.blue + wins.red)).toBeCloseTo(0.5, 1);
  expect((await reportOn(battleOf({}, {}, {}, {}), 50)).wins.red).toBeGreaterThanOrEqual(45);
});

test("no order is refused, whatever the armies", async () => {
  const step = fc.integer({ min: 1, max: 15 });
  const firepower = fc.record({ attack: fc.nat(12), damage: fc.nat(12) });
  const unit = fc.record({
    speed: step,
    maneuverability: step,
    skill: step,
    morale: step,
    firepower,
    commander: fc.record({ present: fc.boolean() }),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(unit, { minLength: 2, maxLength: 5 }), fc.nat(), async (units, seed) => {
      const { wins, draws } = await reportOn(battleOf(...units), 2, seed);
      expect(wins.blue + wins.red + draws).toBe(2);
    }),
    { numRuns: 40 },
  );
});
