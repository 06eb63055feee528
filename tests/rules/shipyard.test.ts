import { describe, expect, it } from "vitest";
import { SAMPLE_NAMES, sampleShip } from "../../bench/autopilot/duels.ts";
import { fights, fitted, HULLS, randomDesign, WEAPONS } from "../../bench/shipyard/designs.ts";
import { seededDice } from "../../src/rules/core/dice.ts";
import { range } from "../../src/rules/core/numbers.ts";
import { createBattle, createShip, isOnMap } from "../../src/rules/ship/battle.ts";
import { distanceBetween, overlap } from "../../src/rules/ship/geometry.ts";
import { solidAt } from "../../src/rules/ship/terrain.ts";
import { deploy } from "../../src/rules/shipyard/deployment.ts";
import { DIFFICULTIES, proposeEncounter, shipsOf } from "../../src/rules/shipyard/encounter.ts";
import { ratingOf, strengthOf } from "../../src/rules/shipyard/rating.ts";
import { onHull } from "../../src/rules/shipyard/refit.ts";
import { heavySlotsOf, hullOf, loadOf } from "../../src/rules/shipyard/slots.ts";

const sample = (name, change = {}) => createShip({ ...sampleShip(name, name), ...change });
const gun = (id, dice = 3, rest = {}) => ({ id, damage: { dice, sides: 10 }, ...rest });
const armed = (weapons, rest = {}) => createShip({ id: "ship", weapons, ...rest });
const corvette = sample("Corvette");

describe("slots (T17)", () => {
  it.each(SAMPLE_NAMES)("holds the gear of the compendium's %s", (name) => {
    expect(["weapons", "equipment"].map((kind) => loadOf(sample(name), kind).over)).toEqual([0, 0]);
  });

  it("sizes a hull by its hull and armour together", () => {
    const sizes = [79, 80, 119, 120, 200, 300].map(
      (sum) => hullOf({ hull: { max: 40 }, armour: { max: sum - 40 } }).size,
    );
    expect(sizes).toEqual(["tiny", "small", "small", "medium", "large", "huge"]);
  });

  it("weighs a weapon by its highest roll, and equipment by its grade and bonus", () => {
    const bonus = (amount) => ({ id: `plus${amount}`, bonus: { figure: "gunnery", amount } });
    const ship = armed([gun("a", 4), gun("b", 5), gun("c", 10)], {
      equipment: [bonus(10), bonus(11), { id: "core", grade: "vital" }],
    });
    expect([...ship.weapons, ...ship.equipment].map(heavySlotsOf)).toEqual([0, 1, 2, 0, 1, 1]);
  });

  it("puts a light piece in a spare heavy slot, and never a heavy one in a light slot", () => {
    expect(loadOf(armed([gun("a"), gun("b"), gun("c")]), "weapons")).toMatchObject({
      used: { light: 2, heavy: 1 },
      over: 0,
    });
    expect(loadOf(armed([gun("a", 10), gun("b", 10)]), "weapons")).toMatchObject({
      used: { light: 0, heavy: 4 },
      over: 3,
    });
  });
});

describe("the rating (T18)", () => {
  it("is about 100 for a corvette, whatever its damage", () => {
    const weapons = corvette.weapons.map((weapon) => ({ ...weapon, condition: "destroyed" }));
    expect(Math.abs(ratingOf(corvette) - 100)).toBeLessThanOrEqual(5);
    expect(ratingOf({ ...corvette, weapons, hull: { value: 1, max: 60 } })).toBe(ratingOf(corvette));
  });

  it("is 0 for a ship that can wreck nothing", () => {
    const harmless = [
      armed([]),
      armed(["ion", "radiation", "tractor", "mine"].map((trait) => gun(trait, 5, { trait }))),
      armed([gun("hungry", 5, { energy: 4 })]),
      armed([gun("empty", 5, { trait: "missile", ammunition: { max: 0 } })]),
    ];
    expect(harmless.map(ratingOf)).toEqual([0, 0, 0, 0]);
  });

  it("never falls when a weapon is added", () => {
    const dice = seededDice(1);
    for (const ship of range(1, 40).map(() => randomDesign(dice))) {
      for (const weapon of WEAPONS) expect(ratingOf(fitted(ship, weapon))).toBeGreaterThanOrEqual(ratingOf(ship));
    }
  });

  it("gives little for a gun that nobody is free to fire, or that has no energy", () => {
    const gain = (rest) => {
      const guns = (count) =>
        armed(
          range(1, count).map((id) => gun(`gun${id}`)),
          rest,
        );
      return ratingOf(guns(6)) / ratingOf(guns(3));
    };
    expect(gain({ gunners: 2, energy: { max: 9 } })).toBeGreaterThan(1.35);
    expect(gain({ gunners: 1, energy: { max: 9 } })).toBeLessThan(1.1);
    expect(gain({ gunners: 2, energy: { max: 3 } })).toBeLessThan(1.1);
  });

  it.each([
    ["Command", { skills: { ...corvette.skills, command: 50 } }],
    ["diverted power", { divertsPower: true }],
    ["a seated gunner", { officers: [{ id: "ace", station: "gun", skill: 80, resources: 0 }] }],
    ["a bonus to Defence", { equipment: [{ ...corvette.equipment[0], bonus: { figure: "defence", amount: 20 } }] }],
  ])("rises with %s", (_name, change) => {
    const plain = {
      ...corvette,
      divertsPower: false,
      skills: { ...corvette.skills, command: 0 },
      energy: { value: 5, max: 5 },
    };
    expect(ratingOf({ ...plain, ...change })).toBeGreaterThan(ratingOf(plain));
  });

  it("makes a force stronger than its best ship, and no stronger than their sum", () => {
    expect([strengthOf([]), strengthOf([100])]).toEqual([0, 100]);
    expect(strengthOf([100, 100])).toBeGreaterThan(150);
    expect(strengthOf([100, 100])).toBeLessThanOrEqual(200);
  });
});

describe("a refit", () => {
  it("takes the hull's figures whole, and keeps the seats and notes", () => {
    const own = { seats: [{ character: "Actor.a", station: "gun", approach: "" }], notes: "Ours" };
    const damaged = { ...corvette, ...own, effects: [{ id: 1, kind: "fire", compartment: "hold", wear: true }] };
    const rebuilt = onHull(damaged, sample("Frigate", { hull: { value: 5, max: 100 } }));
    expect(rebuilt).toMatchObject({ ...own, hull: { value: 100, max: 100 }, effects: [] });
    expect(rebuilt).not.toHaveProperty("weapons");
  });

  it("is tested whole, even against a ship of the same id", () => {
    const wreck = sample("Cruiser", { id: "same", hull: { value: 0, max: 200 } });
    expect(fights([wreck], [sample("Interceptor", { id: "same" })], 3, seededDice(1)).wins).toBe(3);
  });
});

describe("an encounter", () => {
  const players = [corvette, sample("Frigate")];
  const request = { players, present: [], samples: HULLS, space: { ground: null }, difficulty: "hard", seed: 0 };
  const propose = (change) => proposeEncounter({ ...request, ...change });
  const firstForces = (change) => range(0, 7).map((seed) => propose({ ...change, seed }).force);

  it("grows with the difficulty, and matches the players when it is hard", () => {
    const [easy, fair, hard, deadly] = DIFFICULTIES.map((difficulty) =>
      strengthOf(shipsOf(propose({ difficulty }).force).map(ratingOf)),
    );
    expect([easy < fair, fair < hard, hard < deadly]).toEqual([true, true, true]);
    expect(Math.abs(hard / strengthOf(players.map(ratingOf)) - 1)).toBeLessThanOrEqual(0.08);
  });

  it("gives another force for each seed, with no station, no freighter, and no crawler in space", () => {
    const forces = firstForces({});
    expect(
      new Set(forces.map((force) => String(shipsOf(force).map(({ id, skills }) => id + skills.gunnery)))).size,
    ).toBe(forces.length);
    expect(forces.flatMap(shipsOf).filter(({ grounded, kind }) => grounded || kind === "structure")).toEqual([]);
    expect(propose({ samples: ["Space station", "Freighter", "Mega-bot"].map((name) => sample(name)) }).force).toEqual(
      [],
    );
    expect(propose({ samples: [sample("Mega-bot")], space: { ground: 0 } }).force).toHaveLength(1);
  });

  it.each(DIFFICULTIES)("has several forces that are %s for a lone corvette", (difficulty) => {
    expect(propose({ players: [corvette], difficulty }).choices).toBeGreaterThan(1);
  });

  it("takes 15 from each skill of a green crew, which gains no Command station", () => {
    const plain = sample("Corvette", { skills: { piloting: 40, gunnery: 40, engineering: 10 } });
    const [{ crew, ship }] = propose({ players: [plain], samples: [plain], difficulty: "easy" }).force;
    expect([crew, ship.skills]).toEqual(["green", { piloting: 25, gunnery: 25, engineering: 1, command: 0 }]);
  });

  it("adds nothing to enemies that are enough, and says when nothing is weak enough", () => {
    expect(propose({ present: players }).force).toEqual([]);
    expect(propose({ present: [...players, ...players] }).force).toEqual([]);
    const mismatch = propose({ samples: [sample("Cruiser")], players: [corvette], difficulty: "easy" });
    expect(mismatch).toMatchObject({ isOnTarget: false, force: [{ count: 1 }] });
  });
});

describe("placing a force", () => {
  const force = ["Cruiser", "Corvette", "Corvette", "Interceptor"].map((name) => sample(name));
  function placed(space, newcomers = force, at = { x: 2, y: 14 }) {
    const battle = createBattle({ ships: [sampleShip("Corvette", "ours", at)], space });
    return { battle, ours: battle.ships.ours, ships: deploy(battle, [battle.ships.ours], newcomers) };
  }

  it("keeps out of range, of solids and of each other, and faces the players", () => {
    const terrain = [{ kind: "solid", x: 17, y: 8, width: 8, height: 14 }];
    const { battle, ours, ships } = placed({ width: 40, height: 30, terrain });
    expect(ships).toHaveLength(4);
    for (const { placement, id } of ships) {
      // The siege battery's range is 14.
      expect(distanceBetween(placement, ours.placement)).toBeGreaterThanOrEqual(18);
      expect(isOnMap(battle.space, placement) && !solidAt(battle.space, placement)).toBe(true);
      expect(ships.filter((other) => other.id !== id && overlap(other.placement, placement))).toEqual([]);
      expect([5, 6, 7]).toContain(placement.facing);
    }
  });

  it("goes as far as a small map allows, and puts a crawler on the ground", () => {
    const { ships } = placed({ width: 6, height: 1, ground: -2 }, [sample("Assault crawler")], { x: 0, y: 0 });
    expect(ships[0].placement).toMatchObject({ x: 5, y: 0, altitude: -2, facing: 6 });
  });

  it("places none where all do not fit", () => {
    expect(placed({ width: 2, height: 2 }, force, { x: 0, y: 0 }).ships).toBeUndefined();
  });
});
