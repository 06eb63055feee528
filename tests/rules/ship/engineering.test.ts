import { describe, expect, it } from "vitest";
import { codeOf, conditions, duel, effects, nextTurn, play, pool, refusal, row } from "../fixture.ts";

const effect = (kind, id = 1) => ({ id, kind, compartment: "bow" });
const ship = (changes = {}, setting = {}) => duel({ a: { compartments: row(), weapons: [], ...changes }, ...setting });
const repair = (job) => ({ type: "repair", job });
const [mendEffect, mendRadio, mendArmour] = [
  { kind: "effect", effect: 1 },
  { kind: "piece", piece: "radio" },
  { kind: "armour" },
].map(repair);
const seal = (compartment) => ({ type: "seal", compartment, sealed: true });
const endTurn = { type: "endTurn" };

describe("S29 lasting wear", () => {
  it("resists repairs and docks, until the GM clears it", () => {
    const wear = { type: "addFault", compartment: "bow", result: "retro", wear: true };
    const { battle } = play(ship({ equipment: [{ id: "radio" }] }, { fight: null }), wear);
    expect([codeOf(battle, mendEffect), codeOf(battle, mendRadio)]).toEqual(["lastingWear", "lastingWear"]);
    const { a } = play(battle, { type: "dock" });
    expect([effects(a), conditions(a)]).toEqual([["retro bow"], { radio: "weakened" }]);
    const cleared = play(battle, { type: "clearFault", fault: mendRadio.job });
    expect(cleared.a.equipment[0]).toMatchObject({ condition: "working", wear: "working" });
  });

  it("is the best that a dock can reach, and a dock breaks nothing", () => {
    const equipment = ["destroyed", "working"].map((condition) => ({ id: condition, condition, wear: "weakened" }));
    const { a } = play(ship({ equipment }, { fight: null }), { type: "dock" });
    expect(conditions(a)).toEqual({ destroyed: "weakened", working: "working" });
  });
});

describe("S30 sealing", () => {
  it.each(["bow", "waist"])("the %s takes one action, and keeps the bow's fire and short in", (compartment) => {
    const sealed = play(ship({ effects: [effect("fire"), effect("short", 2)] }), seal(compartment));
    expect(sealed.a.turn.engineering).toBe(1);
    expect(effects(play(sealed.battle, endTurn, "d6:6").a)).toEqual(["fire bow", "short bow"]);
  });

  it("kills a fire without pressure, and spares the crew the breach", () => {
    const { a, battle } = play(ship({ effects: [effect("fire"), effect("breach", 2)] }), seal("bow"));
    expect([effects(a), play(battle, endTurn).a.crew.value]).toEqual([["breach bow"], 20]);
  });

  it("stops a chain of implosions", () => {
    const equipment = [{ id: "generator", serves: "energy", condition: "malfunctioning" }];
    const fault = { type: "addFault", compartment: "bow", result: "nothing" };
    expect(play(ship({ compartments: row("waist"), equipment }), fault, "d10:1,1,1").a.hull.value).toBe(57);
  });
});

describe("S31 repairs", () => {
  it("test against 60 to mend one effect", () => {
    const after = (face) => effects(play(ship({ effects: [effect("fire")] }), mendEffect, `d100:${face}`).a);
    expect([after(29), after(30)]).toEqual([["fire bow"], []]);
  });

  it("mend one state of a piece", () => {
    const battle = ship({ equipment: [{ id: "radio", condition: "malfunctioning" }] });
    expect(conditions(play(battle, mendRadio, "d100:30").a)).toEqual({ radio: "weakened" });
  });

  it.each([
    [[], 1],
    [["working"], 2],
    [["destroyed"], 1],
    [["working", "weakened"], 3],
  ])("with the modules %j come %i a turn", (modules, tries) => {
    const equipment = modules.map((condition, index) => ({ id: `module${index}`, serves: "repairs", condition }));
    let battle = ship({ effects: [effect("fire")], equipment });
    for (let tried = 0; tried < tries; tried++) ({ battle } = play(battle, mendEffect, "d100:1"));
    expect(refusal(battle, mendEffect)).toMatchObject({ limit: "actions" });
  });

  it("restore 2d10 armour, three times a fight", () => {
    let battle = ship({ armour: pool(0, 40) });
    for (const armour of [11, 22, 33]) {
      ({ battle } = nextTurn(play(battle, mendArmour, "d100:30 d10:5,6").battle));
      expect(battle.ships.a.armour.value).toBe(armour);
    }
    expect(codeOf(battle, mendArmour)).toBe("noArmourRepairs");
  });

  it("close a breach, but leave its armour lost", () => {
    const { battle } = play(ship({ effects: [effect("breach")], armour: pool(30, 40) }), mendEffect, "d100:30");
    expect(play(battle, endTurn).a.crew.value).toBe(20);
    expect(play(nextTurn(battle).battle, mendArmour, "d100:30 d10:10,10").a.armour.value).toBe(35);
  });

  it("leave the hull, destroyed equipment and lost maximums to a dock", () => {
    const damage = {
      hull: pool(9, 60),
      armour: pool(0, 40),
      effects: [effect("generator"), effect("patch", 2)],
      equipment: [{ id: "radio", condition: "destroyed" }],
    };
    const battle = ship(damage, { fight: null });
    expect([codeOf(battle, mendEffect), codeOf(battle, mendRadio)]).toEqual(["needsDock", "needsDock"]);
    expect(play(battle, { type: "dock" }).a).toEqual(ship({ equipment: [{ id: "radio" }] }).ships.a);
  });
});
