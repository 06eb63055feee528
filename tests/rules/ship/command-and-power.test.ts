import { describe, expect, it } from "vitest";
import { planFlight } from "../../../src/rules/ship/flight-plan.ts";
import { pointsLeft } from "../../../src/rules/ship/performance.ts";
import { shipRules } from "../../../src/rules/ship/rules.ts";
import { shotAt } from "../../../src/rules/ship/shots.ts";
import { bySource, climb, codeOf, conditions, duel, fire, gun, lineUp, move } from "../fixture.ts";
import { nextTurn, play, pool, row } from "../fixture.ts";

const commanded = (a = {}, b = {}) => duel({ a: { skills: { command: 30 }, side: "blue", ...a }, b });
const [scan, jam] = ["scan", "jam"].map((type) => ({ type, target: "b" }));
const encourage = (station) => ({ type: "encourage", station });
const aimOf = (battle, ship = battle.ships.a, target = battle.ships.b) =>
  bySource(shotAt(battle, ship, gun({ trait: "none" }), target).attack);

describe("T11 Command", () => {
  it("exists with the skill or with someone seated, and has 2 actions", () => {
    expect(codeOf(duel({ a: { seats: [{ character: "sol", station: "command" }] } }), scan)).toBeUndefined();
    const spent = play(play(commanded(), scan, "d100:1").battle, scan, "d100:1").battle;
    expect(codeOf(spent, scan)).toBe("noActions");
  });

  it("a scan against 60 gives its side +10 until the ship's next turn, and called shots for the fight", () => {
    expect(aimOf(play(commanded(), scan, "d100:29").battle).scan).toBeUndefined();
    const { battle, a } = play(commanded(), scan, "d100:30");
    const other = (side, initiative, round) => ({ ...a, id: "c", side, initiative, turn: { ...a.turn, round } });
    const others = [other("blue", -1, 1), other("blue", 9, 2), other("blue", -1, 2), other("red", -1, 1)];
    expect([a, ...others].map((ship) => aimOf(battle, ship).scan)).toEqual([10, 10, 10, undefined, undefined]);
    const later = nextTurn(battle).battle;
    expect([aimOf(later).scan, codeOf(later, { ...fire(), compartment: "main" })]).toEqual([undefined, undefined]);
  });

  it("a jam costs the target 20 of aim in its next turn, and no longer", () => {
    let { battle } = play(commanded(), jam, "d100:30");
    const aims = [2, 3].map((round) => {
      const started = { ...battle, fight: { ...battle.fight, round, acting: "b" } };
      battle = play(started, { type: "startTurn", ship: "b" }).battle;
      return aimOf(battle, battle.ships.b, battle.ships.a).jammed;
    });
    expect(aims).toEqual([-20, undefined]);
  });

  it("an encouraged station keeps the better of two dice, once", () => {
    const { battle } = play(commanded(), encourage("helm"), "d100:30");
    const first = play(battle, lineUp, "d100:12,77");
    expect([first.event("linedUp").test.total, first.event("rolledTwice").dropped.faces]).toEqual([107, [12]]);
    expect(play(first.battle, lineUp, "d100:12").event("linedUp").test.total).toBe(42);
  });

  it("the odds of an encouraged shot are those of every three dice", () => {
    const { battle, a, b } = play(commanded(), encourage("gun"), "d100:30");
    let hits = 0;
    for (let ways = 0; ways < 1e6; ways++) {
      const face = 1 + Math.max(ways % 100, Math.floor(ways / 100) % 100);
      if (face >= 81 || (face > 5 && face + 30 >= 1 + Math.floor(ways / 1e4) + 60)) hits++;
    }
    expect(shotAt(battle, a, a.weapons[0], b).chance).toBe(hits / 1e6);
  });

  it("only the first roll of a flight is encouraged", () => {
    const battle = duel({ a: { skills: { piloting: 0 }, turn: { encouraged: ["helm"] } } });
    expect(planFlight(battle, battle.ships.a, { y: 18, facing: 1 }).chance).toBeCloseTo((1 - 0.19 ** 2) * 0.81);
  });
});

describe("T12 diverted power", () => {
  const powered = (a = {}) => duel({ a: { divertsPower: true, ...a } });
  const divert = (use, weapon?) => ({ type: "divert", use, weapon });

  it("adds 2 points for an action and 1 energy, which may pay for a climb", () => {
    const slow = powered({ speed: "slow" });
    const { a, battle } = play(slow, divert("retro"));
    expect([pointsLeft(a), a.energy.value, a.turn.engineering]).toEqual([{ propulsion: 3, retro: 7 }, 2, 1]);
    expect([codeOf(slow, climb(2)), codeOf(battle, climb(2))]).toEqual(["noClimbPoints", undefined]);
    expect(pointsLeft(nextTurn(battle).a).retro).toBe(5);
  });

  it("recharges the shield again", () => {
    expect(play(powered({ shield: pool(10, 30) }), divert("shield")).a.shield.value).toBe(15);
  });

  it("adds two dice to one weapon's next shot, even in a later turn", () => {
    const { battle } = nextTurn(play(powered(), divert("weapon", "gun")).battle);
    const shot = play(battle, fire(), "d100:100,1,1,2,3");
    expect(shot.b.shield.value).toBe(24);
    expect(play(nextTurn(shot.battle).battle, fire(), "d100:100,1,4").b.shield.value).toBe(20);
  });
});

describe("T13 a called shot", () => {
  const weapons = [gun({ compartment: "bow" }), gun({ id: "tail", compartment: "stern" })];
  const scanned = { compartments: row(), weapons, turn: { scans: [{ side: "blue", round: 0, initiative: 999 }] } };
  const called = { ...fire(), compartment: "stern" };

  it("is at −20 for half damage", () => {
    const { event, b } = play(commanded({}, scanned), called, "d100:100,1,40");
    expect([bySource(event("fired").attack), b.shield.value]).toEqual([{ gunnery: 30, calledShot: -20 }, 10]);
  });

  it("causes a fault there, with no roll for it, if it passes the shield", () => {
    const { b } = play(commanded({}, scanned), called, "d100:100,1,62 d12:1");
    expect([b.armour.value, conditions(b)]).toEqual([39, { gun: "working", tail: "weakened" }]);
  });
});

describe("T6 the GM's modifiers", () => {
  const add = (changes) => ({ type: "addModifier", modifier: { name: "Glare", value: -15, ...changes } });
  const named = ({ modifiers }) => modifiers.filter(({ source }) => source === "gm").map(({ of }) => of);

  it("of the scene and of a ship are named in the rolls that they concern", () => {
    const scene = duel({ space: { modifiers: [{ name: "Storm", value: -5, on: "helm" }] } });
    const { battle } = play(scene, add({}));
    expect(named(play(battle, move(1), "d100:99").event("manoeuvred").test)).toEqual(["Storm", "Glare"]);
    const { attack, defence } = play(battle, fire(), "d100:1,1").event("fired");
    expect([attack.total, named(attack), named(defence)]).toEqual([16, ["Glare"], []]);
  });

  it("for one roll waits for it, and is then gone", () => {
    const moved = play(play(duel(), add({ on: "gun", once: true })).battle, move(1), "d100:99");
    const shot = play(moved.battle, fire(), "d100:1,1");
    expect([named(shot.event("fired").attack), shot.a.modifiers]).toEqual([["Glare"], []]);
  });

  it("are the GM's alone", () => {
    const owner = { id: "player", isGm: false, owns: () => true, sees: () => true };
    expect(shipRules.checkRights(duel(), { ship: "a", ...add({}) }, owner)).toEqual({ code: "gmOnly" });
  });
});
