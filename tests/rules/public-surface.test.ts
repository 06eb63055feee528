import { describe, expect, it } from "vitest";
import { boarding, crew, mass, seededDice, ship } from "../../src/rules/index.ts";
import { pool } from "./fixture.ts";

describe("ship.arcsOf", () => {
  it.each([
    [0, 0, -3, ["fore"]],
    [0, 3, 1, ["starboard"]],
    [0, -1, 3, ["aft"]],
    [0, -3, 0, ["port"]],
    [0, 3, -3, ["fore", "starboard"]],
    [0, -3, -3, ["fore", "port"]],
    [1, 3, -1, ["fore"]],
    [1, 3, 0, ["fore", "starboard"]],
    [2, 0, 3, ["starboard"]],
    [5, 0, 0, ["fore", "starboard", "aft", "port"]],
  ])("S20 facing %i sees (%i, %i) in %j", (facing, x, y, arcs) => {
    expect(ship.arcsOf(facing, { x: 7, y: 9 }, { x: 7 + x, y: 9 + y })).toEqual(arcs);
  });

  it.each([-1, 8, 0.5, NaN])("rejects the facing %d", (facing) => {
    expect(() => ship.arcsOf(facing, { x: 0, y: 0 }, { x: 1, y: 1 })).toThrow(/0 to 7/);
  });
});

describe("ship.hitChance", () => {
  it("S24 equals a count of all 100 × 100 pairs of dice", () => {
    for (const attack of [-150, -51, -1, 0, 0.5, 1, 30, 59, 60, 93, 94, 95, 154, 300]) {
      for (const defence of [-5, 0, 60, 130]) {
        let hits = 0;
        for (let own = 1; own <= 100; own++) {
          for (let other = 1; other <= 100; other++) {
            if (own >= 81 || (own > 5 && own + attack >= other + defence)) hits++;
          }
        }
        expect(ship.hitChance(attack, defence), `${attack} against ${defence}`).toBe(hits / 10_000);
      }
    }
  });

  it("stays between 20% and 95%, and rejects what is not a number", () => {
    expect([ship.hitChance(-999, 0), ship.hitChance(999, 0)]).toEqual([0.2, 0.95]);
    expect(() => ship.hitChance(NaN, 0)).toThrow(RangeError);
  });
});

it.each([
  [40, 60, 0],
  [39, 60, 1],
  [40, 59, 1],
  [15, 60, 1],
  [14, 60, 2],
  [0, 50, 2],
  [0, 49, 3],
  [0, 21, 3],
  [0, 20, 4],
  [40, 20, 4],
  [0, 11, 4],
  [0, 10, 5],
  [0, 0, 5],
])("S33 armour %i/40 and hull %i/60 show damage %i", (armour, hull, marker) => {
  expect(ship.damageMarker({ armour: pool(armour, 40), hull: pool(hull, 60) })).toBe(marker);
});

it.each([
  [30, 30, 0],
  [29, 30, 1],
  [24, 30, 1],
  [23, 30, 2],
  [12, 30, 3],
  [6, 30, 4],
  [5, 30, 5],
  [0, 30, 5],
  [0, 0, 0],
  [35, 30, 0],
])("S34 a shield of %i/%i shows %i", (value, max, marker) => {
  expect(ship.shieldMarker({ value, max })).toBe(marker);
});

it("plays a fight with nothing but the public names", () => {
  let battle = ship.createBattle({
    ships: [{ id: "one", placement: { x: 2, y: 8 } }],
    space: { width: 10, height: 10 },
    fight: { id: "fight", round: 1, acting: "one" },
  });
  for (const command of [{ type: "joinFight" }, { type: "startTurn" }, { type: "fly", to: { x: 2, y: 4 } }]) {
    battle = ship.apply(battle, ship.decide(battle, { ship: "one", ...command }, seededDice(1)).events);
  }
  expect(battle.ships.one.placement).toMatchObject({ x: 2, y: 4 });
});

it("names the field of an invalid ship, and rejects an event for an unknown one", () => {
  const space = { width: 10, height: 10 };
  expect(() => ship.createBattle({ ships: [{ id: "one", recharge: -1 }], space })).toThrow(/recharge/);
  const empty = ship.createBattle({ ships: [], space });
  expect(() => ship.apply(empty, [{ type: "turnEnded", ship: "ghost", round: 1 }])).toThrow(/ghost/);
});

describe.each([
  [
    "ship",
    (ships) => ship.createBattle({ ships, space: { width: 9, height: 9 } }),
    { placement: { facing: 8 } },
    /facing/,
  ],
  ["crew", (characters) => crew.createStory({ characters }), { wounds: -1 }, /wounds/],
  ["boarding", (squads) => boarding.createBattle({ squads }), { side: "us" }, /side/],
  ["mass", (units) => mass.createBattle({ units }), { morale: 0 }, /morale/],
])("a draft of the %s game", (_, create, slip, field) => {
  const one = { id: "one", at: { x: 0, y: 0 } };

  it("is refused with a RangeError that names its invalid field", () => {
    expect(() => create([one])).not.toThrow();
    expect(() => create([{ ...one, ...slip }])).toThrow(RangeError);
    expect(() => create([{ ...one, ...slip }])).toThrow(field);
  });

  it("is refused if two have one id", () => {
    expect(() => create([one, one])).toThrow(/"one" is used twice/);
  });
});
