import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { ship as rules } from "../../../src/rules/index.ts";
import { coverBetween } from "../../../src/rules/ship/terrain.ts";
import { area, bySource, climb, codeOf, duel, fire, gun, move, play, pool, refusal, turn } from "../fixture.ts";

const among = (terrain, changes = {}) => duel({ ...changes, space: { terrain, ...changes.space } });

describe("T1 areas", () => {
  const create = (terrain) => rules.createBattle({ space: { width: 9, height: 9, terrain }, ships: [] });

  it("are kept as they are given, even off the map or by the thousand", () => {
    const terrain = Array.from({ length: 1000 }, (_, x) => area("cloud", x - 5, 2, { bottom: -1, top: 3 }));
    expect(create(terrain).space.terrain).toStrictEqual(terrain);
  });

  it.each([
    [[area("solid", 1, 1, { bottom: 2, top: 1 })], /upside down[^]*terrain\[0\]\.bottom/],
    [[area("lava", 1, 1)], /terrain\[0\]\.kind/],
    [[area("solid", 1, 1, { width: 0 })], /terrain\[0\]\.width/],
    [Array(2001).fill(area("solid", 1, 1)), /at most 2000 areas/],
  ])("are refused with the cause when they make no sense", (terrain, message) => {
    expect(() => create(terrain)).toThrow(message);
  });
});

describe("T2 solids", () => {
  it("bar a manoeuvre that enters or crosses them, at their altitudes only", () => {
    const battle = among([area("solid", 20, 18), area("solid", 20, 20, { bottom: 1, top: 1 })]);
    const codes = [move(1), move(2), move(3), climb(2), climb(-1)].map((each) => codeOf(battle, each));
    expect(codes).toEqual([undefined, "intoSolid", "intoSolid", "intoSolid", undefined]);
    expect(codeOf(among([area("solid", 20, 18, { bottom: 1, top: 5 })]), move(3))).toBeUndefined();
  });

  it("bar any square of a large ship", () => {
    expect(codeOf(among([area("solid", 21, 18)], { a: { placement: { width: 2 } } }), move(3))).toBe("intoSolid");
  });

  it("stop a failed manoeuvre short", () => {
    // The whole move passes beside the rock, but half of it would cross it.
    const clumsy = { a: { skills: { piloting: 0 }, retro: { medium: 7 } } };
    const failed = (terrain, command) => play(among(terrain, clumsy), command, "d100:1").a.placement;
    expect(failed([], move(4, 7))).toMatchObject({ x: 23, y: 18 });
    expect(failed([area("solid", 22, 18)], move(4, 7))).toMatchObject({ x: 22, y: 19 });
  });

  it("T5 let a ship inside fly out, but not into another", () => {
    const battle = among([area("solid", 20, 19, { height: 2 }), area("solid", 20, 18), area("solid", 20, 16)]);
    expect([1, 3, 4].map((ahead) => codeOf(battle, move(ahead)))).toEqual([undefined, undefined, "intoSolid"]);
  });
});

describe("T3 debris", () => {
  const field = [area("debris", 20, 19), area("debris", 20, 18)];

  it.each([
    ["slow", "d10:7", 7],
    ["medium", "d10:7,7", 14],
    ["fast", "d10:7,7,7,7", 28],
  ])("at %s speed rolls %s, once a manoeuvre", (speed, damage, lost) => {
    const battle = among(field, { a: { speed, skills: { piloting: 0 } } });
    expect(play(battle, move(3), `d100:100,1 ${damage}`).a.shield.value).toBe(30 - lost);
  });

  it("is halved by a Piloting test against 60", () => {
    const shieldAfter = (face) => play(among(field), move(3), `d100:100,${face} d10:7,8`).a.shield.value;
    expect([shieldAfter(29), shieldAfter(30)]).toEqual([15, 22]);
  });

  it("spares a ship that turns in it or leaves it", () => {
    const battle = among([area("debris", 20, 20)]);
    for (const command of [turn(1), move(2), climb(1)])
      expect(play(battle, command, "d100:100").a.shield.value).toBe(30);
  });

  it("ends a flight when it wrecks the ship", () => {
    const frail = { shield: pool(0), armour: pool(0), hull: pool(1) };
    const battle = among([area("debris", 10, 10, { width: 20, height: 20, top: 1 })], { a: frail });
    const { all } = play(battle, { type: "fly", to: { y: 18, altitude: 1 } }, "d100:100,1 d10:1,1");
    expect([all("manoeuvred").length, all("wrecked").length]).toEqual([1, 1]);
  });
});

describe("T4 the line of fire", () => {
  const aimThrough = (...terrain) => bySource(play(among(terrain), fire(), "d100:1,1").event("fired").attack);

  it("costs 20 for cloud and 10 for debris, once each, into, out of or through them", () => {
    for (const y of [20, 18, 15]) expect(aimThrough(area("cloud", 20, y))).toEqual({ gunnery: 30, cloud: -20 });
    const thick = ["cloud", "debris"].flatMap((kind) => [17, 19].map((y) => area(kind, 20, y)));
    expect(aimThrough(...thick)).toEqual({ gunnery: 30, cloud: -20, debris: -10 });
  });

  it("is blocked by a solid, and the refusal gives the climb that clears it", () => {
    // The line sinks to the target, so at the rock's far side it is only half of the climb above it.
    const cure = (top) => refusal(among([area("solid", 20, 18, { bottom: -5, top })]), fire());
    expect(cure(0)).toMatchObject({ code: "climbToFire", params: { terrain: "asteroid", count: 1 } });
    expect(cure(1).params.count).toBe(3);
  });

  it("grazes a corner freely, but does not slip through the seam of a rock", () => {
    const diagonal = { b: { placement: { x: 23, y: 17 } } };
    expect(codeOf(among([area("solid", 20, 19), area("solid", 21, 20)], diagonal), fire())).toBeUndefined();
    const large = { a: { placement: { width: 2, height: 2 } }, b: { placement: { width: 2, height: 2 } } };
    expect(codeOf(among([area("solid", 20, 18)], large), fire())).toBeUndefined();
    expect(codeOf(among([area("solid", 20, 18), area("solid", 21, 18)], large), fire())).toBe("climbToFire");
  });

  it("is the same both ways, and agrees with a finely sampled line", () => {
    const between = (min, max) => fc.noBias(fc.integer({ min, max }));
    const box = { x: between(0, 7), y: between(0, 7), width: between(1, 3), height: between(1, 3) };
    const ships = fc.record({ ...box, altitude: between(-2, 2) });
    const kind = fc.constantFrom("solid", "cloud", "debris");
    const areas = fc.record({ ...box, kind, bottom: between(-2, 0), top: between(0, 1) });
    const property = fc.property(
      ships,
      ships,
      fc.array(areas, { minLength: 3, maxLength: 9 }),
      (one, other, terrain) => {
        const [from, to] = [one, other].map((at) => [at.x + at.width / 2, at.y + at.height / 2, at.altitude + 0.5]);
        const isFilled = (wanted, x, y, z) =>
          terrain.some(
            (each) =>
              each.kind === wanted &&
              each.x < x &&
              x < each.x + each.width &&
              each.y < y &&
              y < each.y + each.height &&
              each.bottom < z &&
              z < each.top + 1,
          );
        // A point is inside if all that closely surrounds it is. Two edges are never crossed within 1/1000 of the way.
        const points = Array.from({ length: 1009 }, (_, index) =>
          from.map((start, axis) => start + ((to[axis] - start) * (index + 0.4142)) / 1009),
        );
        const isInside = (wanted, [x, y, z]) =>
          [-1e-9, 1e-9].every((dx) => [-1e-9, 1e-9].every((dy) => isFilled(wanted, x + dx, y + dy, z)));
        const sampled = ["cloud", "debris", "solid"].filter((wanted) => points.some((at) => isInside(wanted, at)));
        expect(Object.keys(coverBetween({ terrain }, one, other)).sort()).toEqual(sampled);
        expect(Object.keys(coverBetween({ terrain }, other, one)).sort()).toEqual(sampled);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});

describe("T15 mines", () => {
  const layer = { weapons: [gun({ trait: "mine", ammunition: pool(2), damage: { dice: 2, sides: 6 } })] };
  const lay = { type: "layMine", weapon: "gun" };

  it("are laid astern, for an action, their energy and one of the magazine", () => {
    const { battle, a } = play(duel({ a: layer }), lay);
    expect(battle.space.mines).toEqual([{ x: 20, y: 21, altitude: 0, damage: { dice: 2, sides: 6 } }]);
    expect([a.turn.gunners, a.energy.value, a.weapons[0].ammunition.value]).toEqual([[1], 2, 1]);
  });

  it("burst once, under any ship, for their weapon's dice", () => {
    const burst = play(play(duel({ a: layer }), lay).battle, move(-2), "d100:100,1 d6:5,6");
    expect([burst.a.shield.value, burst.battle.space.mines]).toEqual([19, []]);
    expect(play(burst.battle, move(2), "d100:100").a.shield.value).toBe(19);
  });
});
