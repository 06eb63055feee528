import { describe, expect, test } from "vitest";
import { fleetView } from "../../src/presentation/ship/fleet.ts";
import { helmView } from "../../src/presentation/ship/helm.ts";
import { sheetView } from "../../src/presentation/ship/sheet.ts";
import { postsView } from "../../src/presentation/ship/stations.ts";
import { duel, gun, play, pool, row } from "../rules/fixture.ts";
import { GM, viewer, written } from "./viewers.ts";

const officer = (id, station) => ({ id, station, skill: 50, resources: 2 });
const CREW = [officer("ilka", "helm"), officer("osei", "gun"), officer("nour", "engineering")];
const WITH_COMMAND = [...CREW, officer("tam", "command")];

function crewed({ officers = WITH_COMMAND, ...a } = {}, { b = {}, ...more } = {}) {
  const seats = officers.map(({ id, station }) => ({ character: id, station }));
  return duel({ a: { officers, seats, side: "us", ...a }, b: { compartments: row(), ...b }, ...more });
}

const playing = (...owns) => viewer({ owns, crews: ["a"] });

function viewOf(battle, who, more = {}) {
  const { a: ship, b: target } = battle.ships;
  const nameOf = (id) => id.toUpperCase();
  return { viewer: who, battle, ship, target, boosted: new Set(), nameOf, checkHost: () => undefined, ...more };
}

const helmOf = (battle, who, more = {}, code = "en") => written(helmView(viewOf(battle, who, more)), code);
const scanned = (battle) => play(battle, { type: "scan", target: "b" }, "d100:100").battle;

test("a plain ship has no Command, power, trait or notice, even for the GM", () => {
  const battle = crewed({ officers: CREW });
  const { command, engineering, guns, situation, scanned, tabs } = helmOf(battle, GM);
  const extras = [command, engineering.power, guns.calledShot, guns.weapons[0].trait, scanned];
  expect(extras.filter(Boolean)).toEqual([]);
  expect([situation.notices, tabs.length, postsView(viewOf(battle, GM)).length]).toEqual([[], 3, 3]);
});

describe("Command", () => {
  test("opens first for its player, with two actions and the odds of the roll", () => {
    const { firstTab, command } = helmOf(crewed(), playing("a", "tam"));
    // d100 + 50 must reach 60.
    expect([firstTab, command.actions[0].pips]).toEqual(["command", [true, true]]);
    expect(command.orders.map(({ choice }) => choice.label)).toEqual(["Scan · 91%", "Jam · 91%"]);
    const tried = (face) => play(crewed(), command.orders[0].choice.command, `d100:${face}`).event("commandTried");
    expect([tried(9).test.success, tried(10).test.success]).toEqual([false, true]);
  });

  test("says why it cannot scan twice, and can encourage with no target", () => {
    expect(helmOf(scanned(crewed()), playing("tam")).command.orders[0].reason).toMatch(/already scanned/);
    const { orders, encourage } = helmOf(crewed(), playing("tam"), { target: { code: "noTarget" } }).command;
    expect([orders[0].choice, orders[0].withoutTarget.label]).toEqual([undefined, "Scan · 91%"]);
    expect(encourage.filter(({ refusal }) => !refusal).map(({ label }) => label)).toEqual([
      "Helm",
      "Guns",
      "Engineering",
    ]);
  });
});

describe("a scan", () => {
  const b = { shield: pool(9, 99), weapons: [gun({ id: "lance", compartment: "stern" })] };
  const effects = [{ id: 1, kind: "fire", compartment: "waist" }];
  const battle = () => scanned(crewed({}, { b: { ...b, effects } }));

  test("shows the target to all the crew, with nothing to press, and not to a stranger", () => {
    const { pools, plan, figures } = helmOf(battle(), playing("ilka")).scanned;
    expect(pools[0]).toMatchObject({ value: 9, max: 99 });
    expect(figures).toContain("Defence 60");
    expect(plan.compartments.map(({ faults }) => faults.length)).toEqual([0, 1, 0]);
    expect(JSON.stringify(plan)).not.toContain('"command"');
    expect(helmOf(battle(), viewer({ owns: ["c"] })).scanned).toBeUndefined();
  });

  test("does not open the ship's sheet, its posts or its situation to the side that made it", () => {
    const view = viewOf(crewed(), { ...viewer({ owns: ["b"] }), hasScanned: () => true });
    expect([sheetView(view), postsView(view), helmView(view).situation]).toEqual([undefined, [], undefined]);
  });

  test("lets the gunner call shots at −20, on that ship only and never before it", () => {
    const calledShot = { target: "b", compartment: "stern" };
    const { weapons, calledShot: picker } = helmOf(battle(), playing("osei"), { calledShot }).guns;
    expect(picker.options.find(({ selected }) => selected).label).toBe("Compartment 3 — LANCE");
    // 50 + 10 − 20 against 60: faces 21 to 80 win 1 to 60 ways, and 81 to 100 always.
    expect(weapons[0].fire).toMatchObject({ label: "Fire · 38%", command: { compartment: "stern" } });
    const calledIn = (state, call) => helmOf(state, playing("osei"), { calledShot: call }).guns.weapons[0].fire.command;
    expect(calledIn(crewed(), calledShot)).not.toHaveProperty("compartment");
    expect(calledIn(battle(), { ...calledShot, target: "c" })).not.toHaveProperty("compartment");
    expect(calledIn(battle(), { ...calledShot, compartment: "gone" })).not.toHaveProperty("compartment");
  });
});

describe("diverted power", () => {
  const weapons = [gun({ energy: 2 }), gun({ id: "beam", trait: "tractor" }), gun({ id: "rack", trait: "missile" })];
  const battle = () => crewed({ divertsPower: true, shield: pool(27, 30), weapons });

  test("is offered where it can go, with what it leaves the guns", () => {
    const { uses, note, starvesGuns } = helmOf(battle(), playing("nour")).engineering.power;
    const labels = ["Propulsion +2", "Retro +2", "Shield +3", "GUN +2d100", "RACK +2d100"];
    expect(uses.map(({ choice }) => choice.label)).toEqual(labels);
    expect([note, starvesGuns]).toEqual(["Each takes 1 energy, and leaves 2 for the guns, which can use 3.", true]);
  });

  test("reaches the pilot's gauge and buttons, and the gunner's weapon", () => {
    const faster = play(battle(), { type: "divert", use: "propulsion" }).battle;
    const { pilot, guns } = helmOf(play(faster, { type: "divert", use: "weapon", weapon: "gun" }).battle, GM);
    expect(pilot.points[0]).toMatchObject({ value: 8, max: 8 });
    expect(pilot.routine.rows.find(({ id }) => id === "advance").choices).toHaveLength(8);
    expect(guns.weapons[0]).toMatchObject({ figures: "3d100 · range 8", trait: { label: "Overcharged" } });
  });
});

test("a manoeuvre warns of the debris on its way", () => {
  const battle = crewed({}, { space: { terrain: [{ kind: "debris", x: 20, y: 17 }] } });
  const { choices } = helmOf(battle, playing("ilka")).pilot.routine.rows.find(({ id }) => id === "advance");
  expect(choices.slice(0, 4).map(({ isHazardous }) => !!isHazardous)).toEqual([false, false, true, true]);
  expect(choices[2].name).toMatch(/Through the wreckage: 2d10 damage$/);
});

describe("weapon traits", () => {
  const TRAITS = ["ion", "piercing", "incendiary", "radiation", "missile", "pointDefence", "mine", "tractor"];
  const armed = (...traits) =>
    crewed({ gunners: 3, energy: pool(9), weapons: traits.map((trait) => gun({ id: trait, trait })) });

  test.each(["en", "fr"])("each has its own line, in %s", (code) => {
    const { weapons } = helmOf(armed(...TRAITS), GM, {}, code).guns;
    expect(new Set(weapons.map(({ trait }) => trait.hint)).size).toBe(8);
  });

  test("a mine is laid with no target, and counts down", () => {
    const layerIn = (battle) => helmOf(battle, playing("osei"), { target: { code: "noTarget" } }).guns.weapons[0];
    const { battle } = play(armed("mine"), layerIn(armed("mine")).fire.command);
    expect([layerIn(battle).trait.label, battle.space.mines.length]).toEqual(["Mine 3/4", 1]);
  });

  test("a group's fire spares point defence, mines and tractors", () => {
    const battle = armed(...TRAITS);
    const { commands } = fleetView({ ...viewOf(battle, GM), ships: [battle.ships.a] }).fire;
    expect(commands.map(({ weapon }) => weapon)).toEqual(TRAITS.slice(0, 5));
  });
});

describe("the situation", () => {
  const situationOf = (turn, who = playing("nour"), more = {}) => helmOf(crewed({ turn }), who, more).situation;

  test("tells everyone aboard what hinders or helps, until it is over", () => {
    const turn = { hindered: ["jammed"], hinderedNext: ["held"], encouraged: ["gun"] };
    expect(situationOf(turn).summary.split(" / ")).toEqual([
      "Jammed — −20 to hit",
      "Held — half its propulsion, next turn",
      "Encouraged — the next d100 for the guns is rolled twice",
    ]);
    expect(situationOf({ ...turn, ended: true }).notices).toEqual([{ icon: "held", label: "Held" }]);
    expect(situationOf(turn, viewer({ owns: ["c"] }))).toBeUndefined();
  });

  test("lets the helm or Command give up only where there are objectives, and the GM recall", () => {
    const offered = (standing, who, hasOpenObjectives) =>
      Object.keys(situationOf({ standing }, who, { hasOpenObjectives }).standings);
    expect(offered("fighting", playing("ilka"), false)).toEqual([]);
    expect(offered("fighting", playing("osei"), true)).toEqual([]);
    expect(offered("fighting", playing("tam"), true)).toEqual(["withdraw", "surrender"]);
    expect(offered("withdrawing", playing("ilka"), true)).toEqual(["surrender"]);
    expect(offered("surrendered", playing("ilka"), true)).toEqual([]);
    expect(offered("surrendered", GM, false)).toEqual(["recall"]);
  });

  test("shows the GM's modifier in the GM's words, and only the GM can add or remove one", () => {
    const battle = crewed({ modifiers: [{ name: "Sun glare", value: -15, on: "gun", once: true }] });
    const { guns, situation } = helmOf(battle, playing("osei"));
    expect(guns.weapons[0].modifiers).toBe("OSEI +50 · Sun glare −15");
    expect(situation.modifiers).toEqual({ list: [{ label: "Sun glare −15 · Guns · Next roll only" }] });
    const [{ remove }] = helmOf(battle, GM).situation.modifiers.list;
    expect(play(battle, remove.command).a.modifiers).toEqual([]);
  });
});
