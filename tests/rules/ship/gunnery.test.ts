import { describe, expect, it } from "vitest";
import { coverOf } from "../../../src/rules/ship/weapons.ts";
import { shotAt } from "../../../src/rules/ship/shots.ts";
import { bySource, codeOf, duel, fire, gun, lineUp, nextTurn, play, refusal } from "../fixture.ts";

/** The target some squares east and south of the gunner. */
const at = (x, y, a = {}, altitude = 0) => duel({ a, b: { placement: { x: 20 + x, y: 20 + y, altitude } } });
const attackOf = (battle) => bySource(play(battle, fire(), "d100:1,1").event("fired").attack);
const reaim = (bearing) => ({ type: "reaim", weapon: "turret", bearing });

describe("S11 S15 lining up", () => {
  it.each([
    [89, 0],
    [90, 10],
    [109, 10],
    [110, 20],
    [130, 30],
    [169, 40],
    [170, 50],
  ])("a total of %i gives +%i", (total, bonus) => {
    const { battle, a } = play(duel({ a: { speed: "slow", skills: { piloting: 38 } } }), lineUp, `d100:${total - 88}`);
    expect(attackOf(battle).lineUp ?? 0).toBe(bonus);
    expect(a).toMatchObject({ placement: { facing: 0 }, turn: { helm: 1, propulsion: 0, retro: 0 } });
  });

  it("never gives more than +50", () => {
    expect(play(duel({ a: { skills: { piloting: 200 } } }), lineUp, "d100:100").event("linedUp").bonus).toBe(50);
  });

  it("opens fire across altitudes even on a failure, for this turn", () => {
    const battle = at(0, -5, {}, 2);
    expect(refusal(battle, fire())).toMatchObject({ code: "targetAbove", params: { count: 2 } });
    const lined = play(battle, lineUp, "d100:1").battle;
    expect(codeOf(lined, fire())).toBeUndefined();
    expect(codeOf(nextTurn(lined).battle, fire())).toBe("targetAbove");
  });

  it("holds for that target only, and leaves the arcs as they are", () => {
    expect(codeOf(at(0, -5, { turn: { linedUp: [{ target: "c", bonus: 50 }] } }, 1), fire())).toBe("targetAbove");
    expect(codeOf(play(at(0, 5, {}, 1), lineUp, "d100:100").battle, fire())).toBe("outOfArc");
  });

  it("does not stack: the better try stands", () => {
    const first = play(duel(), lineUp, "d100:80").battle;
    expect(attackOf(play(first, lineUp, "d100:60").battle).lineUp).toBe(20);
  });
});

describe("S20 arcs", () => {
  it.each([
    ["fore", 0, 3, -3, true],
    ["fore", 0, 4, -3, false],
    ["starboard", 0, 3, 3, true],
    ["port", 0, 3, 0, false],
    ["aft", 2, -3, 1, true],
    ["fore", 1, 0, -3, true],
    ["fore", 1, -1, -3, false],
    ["aft", 0, 0, 0, true],
  ])("a %s weapon on facing %i bears on (%i, %i): %s", (mount, facing, x, y, bears) => {
    const battle = at(x, y, { weapons: [gun({ mount })], placement: { facing } });
    expect(codeOf(battle, fire())).toBe(bears ? undefined : "outOfArc");
  });

  it("runs from the centre of a 2×2 ship", () => {
    const large = { placement: { width: 2, height: 2 } };
    expect(
      [at(4, -3, large), at(5, -3, large), at(-3, -3, large), at(-4, -3, large)].map((battle) =>
        codeOf(battle, fire()),
      ),
    ).toEqual([undefined, "outOfArc", undefined, "outOfArc"]);
  });
});

describe("turrets", () => {
  const swung = (traverse) => ({ weapons: [gun({ id: "turret", turret: true, traverse })] });

  it("S21 hit the edge of the blind arc, and nothing inside it", () => {
    expect(codeOf(at(3, 3, swung(3)), fire("turret"))).toBeUndefined();
    expect(codeOf(at(2, 3, swung(3)), fire("turret"))).toBe("blindArc");
    expect(coverOf(at(2, 3, swung(3)).ships.a.weapons[0])).toEqual({ from: 2, to: 3 });
  });

  it("S22 start along the mount, and name the bearing that would bear", () => {
    expect(refusal(at(4, 0), fire("turret"))).toMatchObject({ code: "turretAway", params: { bearing: 2 } });
    expect(codeOf(play(at(4, 0), reaim(2)).battle, fire("turret"))).toBeUndefined();
  });

  it.each([1, 2, 3, 5, 6, 7])("S22 take one action to reach bearing %i", (bearing) => {
    expect(play(duel(), reaim(bearing)).a.turn.gunners).toEqual([1]);
  });

  it("S22 turn with the hull, and never point dead opposite their mount", () => {
    expect(codeOf(at(0, 4, { ...swung(2), placement: { facing: 2 } }), fire("turret"))).toBeUndefined();
    const port = duel({ a: { weapons: [gun({ id: "turret", turret: true, mount: "port" })] } });
    expect([codeOf(port, reaim(2)), codeOf(port, reaim(4))]).toEqual(["blindBearing", undefined]);
  });
});

describe("S23 range", () => {
  it.each([
    [8, -8, 0],
    [0, -9, -50],
    [16, -16, -50],
  ])("a range of 8 at (%i, %i) gives %i", (x, y, penalty) => {
    expect(attackOf(at(x, y)).longRange ?? 0).toBe(penalty);
  });

  it("ends at double", () => {
    expect(refusal(at(0, -17), fire())).toMatchObject({ code: "outOfRange", params: { distance: 17, range: 16 } });
  });

  it("counts the altitude gap when it is the largest", () => {
    const a = { weapons: [gun({ range: 2 })], turn: { linedUp: [{ target: "b", bonus: 0 }] } };
    expect([2, 3].map((gap) => attackOf(at(0, -1, a, gap)).longRange)).toEqual([undefined, -50]);
    expect(codeOf(at(0, -1, a, 5), fire())).toBe("outOfRange");
  });
});

describe("S24 the attack roll", () => {
  it.each([
    [30, 50, 20, true],
    [30, 50, 21, false],
    [200, 5, 1, false],
    [200, 6, 100, true],
    [0, 80, 100, false],
    [0, 81, 100, true],
  ])("Gunnery %i rolling %i against Defence 60 rolling %i hits: %s", (gunnery, attack, defence, hits) => {
    const { a, b } = play(duel({ a: { skills: { gunnery } } }), fire(), `d100:${attack},${defence}${hits ? ",7" : ""}`);
    expect([b.shield.value, a.energy.value]).toEqual([hits ? 23 : 30, 2]);
  });

  it("uses the modifiers and the chance that the preview showed", () => {
    const battle = at(0, -9, { speed: "slow", weapons: [gun({ condition: "weakened" })] });
    const { a, b } = battle.ships;
    const { attack, defence, chance } = play(battle, fire(), "d100:1,1").event("fired");
    expect(bySource(attack)).toEqual({ gunnery: 30, speed: 50, longRange: -50, piece: -20 });
    expect(shotAt(battle, a, a.weapons[0], b)).toMatchObject({
      attack: { modifiers: attack.modifiers },
      defence: { modifiers: defence.modifiers },
      chance,
    });
  });
});

it.each([
  [false, 1, undefined],
  [true, 59, "targetAbove"],
  [true, 60, undefined],
])(
  "S15 with lineUpMustSucceed %s, a shot across altitudes after a %i is answered %s",
  (lineUpMustSucceed, face, code) => {
    const battle = duel({ b: { placement: { altitude: 1 } }, house: { lineUpMustSucceed } });
    expect(codeOf(play(battle, lineUp, `d100:${face}`).battle, fire())).toBe(code);
  },
);
