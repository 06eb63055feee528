import { describe, expect, it } from "vitest";
import { codeOf, conditions, duel, effects, fire, hit, play, pool, row } from "../fixture.ts";

const noFaults = { faults: "off" };

describe("S25 layers", () => {
  it.each([
    [30, 0, 40, 60],
    [31, 0, 39, 60],
    [75, 0, 0, 55],
  ])("%i damage leaves shield %i, armour %i, hull %i", (damage, ...left) => {
    const { b } = hit(duel({ house: noFaults }), damage);
    expect([b.shield.value, b.armour.value, b.hull.value]).toEqual(left);
  });

  it.each([true, false])("at 0 hull, a ship is a hulk if it is the players' (%s)", (player) => {
    const { b, all } = hit(duel({ b: { player, hull: pool(5, 60) } }), 100);
    expect([b.hull.value, all("wrecked")]).toEqual([0, [{ type: "wrecked", ship: "b", hulk: player }]]);
  });
});

it("S26 a hit past the shield brings a fault on 3+", () => {
  const battle = duel({ b: { equipment: [{ id: "radio" }] } });
  const after = (damage, script) => conditions(hit(battle, damage, script).b).radio;
  expect([after(30, ""), after(31, "d6:2"), after(31, "d6:3 d12:1")]).toEqual(["working", "working", "weakened"]);
});

describe("S27 heavy hits", () => {
  it("start at half the hull past the shield, and bring two faults at +2", () => {
    expect(hit(duel(), 59, "d6:1").all("faulted")).toEqual([]);
    expect(effects(hit(duel(), 60, "d12:6,7").b)).toEqual(["fire main", "short main"]);
  });

  it("let the GM swap a result, which gives back what it took", () => {
    const struck = hit(duel({ b: { equipment: [{ id: "radio" }] } }), 31, "d6:3 d12:10");
    const swap = { type: "swapFault", ship: "b", aftermath: struck.event("faulted").aftermath, result: "fire" };
    const { b, battle } = play(struck.battle, swap);
    expect([struck.b.armour.value, b.armour.value]).toEqual([35, 39]);
    expect([effects(b), conditions(b)]).toEqual([["fire main"], { radio: "weakened" }]);
    expect(codeOf(battle, swap)).toBe("faultChanged");
  });

  it("never swap a later fault in place of one that was put out", () => {
    const ignite = (battle, compartment) => play(battle, { type: "addFault", compartment, result: "fire" });
    const first = ignite(duel({ a: { compartments: row(), weapons: [] } }), "bow");
    const cleared = play(first.battle, {
      type: "clearFault",
      fault: { kind: "effect", effect: first.a.effects[0].id },
    });
    const swap = { type: "swapFault", aftermath: first.event("faulted").aftermath, result: "nothing" };
    expect(codeOf(ignite(cleared.battle, "stern").battle, swap)).toBe("faultChanged");
  });
});

describe("S28 a third of the hull", () => {
  it("makes faults automatic", () => {
    const battle = duel({ b: { shield: pool(0), armour: pool(0), hull: pool(22, 60) } });
    expect(hit(battle, 1, "d6:1").all("faulted")).toHaveLength(0);
    expect(hit(battle, 2, "d12:1").all("faulted")).toHaveLength(1);
  });

  it("costs 1d10 hull at the end of the turn, which can wreck the ship", () => {
    const end = (hull, script) => play(duel({ a: { hull: pool(hull, 60) } }), { type: "endTurn" }, script);
    expect([end(21, "").a.hull.value, end(20, "d10:7").a.hull.value]).toEqual([21, 13]);
    expect(end(3, "d10:7").all("wrecked")).toHaveLength(1);
  });
});

describe("S32 squadrons", () => {
  it.each([
    [6, 0, 14, 6, 14],
    [6, 0, 15, 5, 0],
    [6, 14, 1, 5, 0],
    [6, 0, 37, 4, 7],
    [6, 0, 100, 4, 14],
  ])("%i craft carrying %i, hit for %i, leave %i carrying %i, with no fault", (craft, carried, damage, ...left) => {
    const { b } = hit(duel({ b: { squadron: true, craft: pool(craft, 6), carried } }), damage);
    expect([b.craft.value, b.carried]).toEqual(left);
  });

  it("end with their last craft", () => {
    const { b, all } = hit(duel({ b: { squadron: true, craft: pool(1, 6) } }), 40);
    expect([b.craft.value, all("wrecked").length]).toEqual([0, 1]);
  });

  it.each([
    [6, "1,1,1,1", 26],
    [5, "1,1,1,1", 26],
    [4, "1,1,1", 27],
    [1, "1,1", 28],
  ])("of %i craft fire the d10s %s, with no energy", (craft, faces, shield) => {
    const battle = duel({ a: { squadron: true, craft: pool(craft, 6), energy: pool(0) } });
    expect(play(battle, fire(), `d100:100,1 d10:${faces}`).b.shield.value).toBe(shield);
  });
});
