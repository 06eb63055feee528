import { describe, expect, it } from "vitest";
import { pointsAt } from "../../../src/rules/ship/performance.ts";
import { codeOf, conditions, duel, effects, fire, gun, hit, move, nextTurn, play, pool, row } from "../fixture.ts";

const radio = { id: "radio", compartment: "bow" };
const generator = { id: "generator", serves: "energy", grade: "vital", compartment: "stern" };
const ship = (changes = {}) => duel({ a: { compartments: row(), weapons: [], equipment: [radio], ...changes } });
/** A fault in the bow, with this d12. */
const fault = (face, changes = {}, script = "") =>
  play(ship(changes), { type: "addFault" }, `d3:1 d12:${face} ${script}`);
const end = (battle, script = "") => play(battle, { type: "endTurn" }, script);

describe("every fault", () => {
  it.each([
    ["working", "weakened"],
    ["weakened", "malfunctioning"],
    ["malfunctioning", "destroyed"],
  ])("makes a %s piece %s", (condition, worse) => {
    expect(conditions(fault(1, { equipment: [{ ...radio, condition }] }).a)).toEqual({ radio: worse });
  });

  it("picks among the compartment's weapons and equipment", () => {
    const { a } = fault(1, { weapons: [gun({ compartment: "bow" })], equipment: [radio, generator] }, "d2:1");
    expect(conditions(a)).toEqual({ gun: "weakened", radio: "working", generator: "working" });
  });

  it("goes to the nearest compartment when its own has nothing left", () => {
    const equipment = [{ ...radio, condition: "destroyed" }, generator, { id: "galley", compartment: "waist" }];
    expect(conditions(fault(1, { equipment }).a)).toMatchObject({ galley: "weakened", generator: "working" });
  });
});

describe("the d12", () => {
  it.each([1, 2, 3, 4])("%i adds nothing", (face) => {
    const { a } = fault(face);
    expect([conditions(a), a.effects]).toEqual([{ radio: "weakened" }, []]);
  });

  it.each([
    ["minor", "destroyed"],
    ["major", "destroyed"],
    ["vital", "weakened"],
  ])("5 leaves a %s piece %s", (grade, condition) => {
    expect(conditions(fault(5, { equipment: [{ ...radio, grade }] }).a).radio).toBe(condition);
  });

  it.each([
    [1, [2, 5, 8], [5, 4, 4]],
    [2, [3, 6, 9], [4, 3, 3]],
  ])("6 with a d2 of %i leaves propulsion %j and retro %j", (face, propulsion, retro) => {
    const { a } = fault(6, {}, `d2:${face}`);
    const points = ["slow", "medium", "fast"].map((speed) => pointsAt(a, speed));
    expect([points.map((each) => each.propulsion), points.map((each) => each.retro)]).toEqual([propulsion, retro]);
  });

  it("7 takes 1 from the maximum energy", () => {
    const { a, battle } = fault(7);
    expect([a.energy.value, nextTurn(battle).a.energy.value]).toEqual([2, 2]);
  });

  it("8 burns 1d6 hull and the crew each turn, and spreads on 5+", () => {
    const { battle } = fault(8);
    const { a } = end(battle, "d6:3,4");
    expect([a.hull.value, a.armour.value, a.crew.value, effects(a)]).toEqual([57, 40, 19, ["fire bow"]]);
    expect(effects(end(battle, "d6:3,5").a)).toEqual(["fire bow", "fire waist"]);
  });

  it("8 stops with the ship that it wrecks", () => {
    const { events } = end(fault(8, { hull: pool(2, 3) }).battle, "d6:6");
    expect(events.slice(-2).map(({ type }) => type)).toEqual(["damaged", "wrecked"]);
  });

  it("9 makes the compartment's equipment malfunction, and spreads on 5+", () => {
    const { battle } = fault(9, { equipment: [radio, generator] });
    expect(nextTurn(battle, "d6:3").a.turn.stalled).toEqual(["radio"]);
    expect(effects(end(battle, "d6:4").a)).toEqual(["short bow"]);
    expect(effects(end(battle, "d6:5").a)).toEqual(["short bow", "short waist"]);
  });

  it("10 takes 5 from the maximum armour, and hurts the crew each turn", () => {
    const { a, battle } = fault(10);
    expect([a.armour.value, end(battle).a.crew.value]).toEqual([35, 19]);
    expect(codeOf(battle, { type: "repair", job: { kind: "armour" } })).toBe("nothingToDo");
  });

  it("11 destroys a weapon or major equipment", () => {
    const weapon = fault(11, { weapons: [gun({ compartment: "stern" })] });
    const major = fault(11, { equipment: [radio, generator, { id: "crane", grade: "major", compartment: "stern" }] });
    expect(conditions(weapon.a)).toEqual({ gun: "destroyed", radio: "weakened" });
    expect(conditions(major.a)).toEqual({ crane: "destroyed", radio: "weakened", generator: "working" });
  });

  it("12 makes life support or the generator a state worse", () => {
    const equipment = [radio, generator, { ...generator, id: "air", serves: "air" }];
    expect(conditions(fault(12, { equipment }, "d2:1").a)).toMatchObject({ generator: "weakened", air: "working" });
    expect(conditions(fault(12, { equipment }, "d2:2").a)).toMatchObject({ generator: "working", air: "weakened" });
  });

  it("14, from a heavy hit, is a vital system too", () => {
    expect(
      hit(duel(), 60, "d12:12,11")
        .all("faulted")
        .map(({ result }) => result),
    ).toEqual(["vital", "vital"]);
  });

  it("12 implodes a destroyed generator for 3d10, again in a neighbour on each 4+", () => {
    const failing = { equipment: [radio, { ...generator, condition: "malfunctioning" }] };
    expect(fault(12, failing, "d10:1,2,3 d6:3").a.hull.value).toBe(54);
    const chain = fault(12, failing, "d10:1,2,3 d6:4 d10:1,1,1 d6:6 d10:2,2,2");
    expect(chain.all("damaged").map(({ compartment }) => compartment)).toEqual(["stern", "waist", "bow"]);
    expect(chain.a.hull.value).toBe(45);
  });
});

describe("damaged pieces", () => {
  const serving = (serves, condition, changes = {}) =>
    duel({ a: { equipment: [{ id: "piece", serves, condition }], ...changes } });

  it("work on 4+ when they malfunction", () => {
    const battle = duel({ a: { weapons: [gun({ condition: "malfunctioning" })] } });
    expect(["d6:3", "d6:4"].map((script) => codeOf(nextTurn(battle, script).battle, fire()))).toEqual([
      "weaponStalled",
      undefined,
    ]);
  });

  it.each([
    ["weakened", 5, 2],
    ["destroyed", 0, 0],
  ])("when %s, recharge %i of 10 and give %i energy of 4", (condition, shield, energy) => {
    expect(nextTurn(serving("recharge", condition, { shield: pool(0, 30), recharge: 10 })).a.shield.value).toBe(shield);
    expect(nextTurn(serving("energy", condition, { energy: pool(4) })).a.energy.value).toBe(energy);
  });

  it.each([
    ["weakened", -10],
    ["destroyed", -20],
  ])("when %s, show as %i on the roll that they serve", (condition, value) => {
    const penalty = { source: "piece", value, of: "piece" };
    expect(play(serving("aim", condition), fire(), "d100:1,1").event("fired").attack.modifiers).toContainEqual(penalty);
    expect(play(serving("piloting", condition), move(1), "d100:50").event("manoeuvred").test.modifiers).toContainEqual(
      penalty,
    );
  });

  it("hurt every compartment's crew once life support is lost", () => {
    expect(end(serving("air", "destroyed", { compartments: row("bow"), crew: pool(100) })).a.crew.value).toBe(85);
  });
});

describe("the crew", () => {
  it.each([
    [16, 30],
    [15, 20],
    [10, 10],
    [5, 0],
    [0, -10],
  ])("at %i of 20 has its skill of 30 at %i", (left, skill) => {
    expect(play(duel({ a: { crew: pool(left, 20) } }), fire(), "d100:1,1").event("fired").attack.total).toBe(1 + skill);
  });

  it("of 4 loses someone 4 times in 20", () => {
    const { battle } = fault(10, { crew: pool(4) });
    expect(["d20:4", "d20:5"].map((script) => end(battle, script).a.crew.value)).toEqual([3, 4]);
    expect(end(battle, "d20:4").event("crewHurt").roll).toEqual({ sides: 20, faces: [4] });
  });
});
