import { describe, expect, it } from "vitest";
import { ship as rules } from "../../../src/rules/index.ts";
import { progressOf } from "../../../src/rules/ship/objectives.ts";
import { area, codeOf, gun, play, pool } from "../fixture.ts";

const ZONE = { x: 0, y: 0, width: 3, height: 3 };

/** Blue's `a` starts in the zone. Red's `b` and `c` are outside it, and the three act in that order. */
function fight(objectives, { a = {}, b = {}, c = {}, terrain = [] } = {}) {
  const ship = (id, side, piloting, y, changes) => ({
    id,
    side,
    skills: { piloting },
    weapons: [gun()],
    ...changes,
    placement: { x: 1, y, facing: 4, ...changes.placement },
  });
  const ships = [ship("a", "blue", 30, 1, a), ship("b", "red", 20, 5, b), ship("c", "red", 10, 6, c)];
  return after(1, rules.createBattle({ ships, space: { width: 20, height: 20, terrain }, objectives }));
}

function after(turns, battle) {
  return turns === 0 ? battle : after(turns - 1, rules.nextTurn(battle, () => 1).battle);
}

const blue = (objective, rest = {}) => ({ sides: [{ side: "blue", objective }], ...rest });
const red = (terms) => ({ sides: [{ side: "red", ...terms }] });
const resultOf = ({ score }) => score.result && Object.values(score.result).join(" ");
const wreck = (battle, ship) => play(battle, { type: "setPool", ship, pool: "hull", value: 0 }).battle;
const standings = ({ ships }) => Object.values(ships).map(({ turn }) => turn.standing);

describe("T7 objectives", () => {
  it("destroy is met as soon as the named ships are wrecked", () => {
    const battle = fight(blue({ kind: "destroy", ships: ["b"] }));
    expect([wreck(battle, "c"), wreck(battle, "b")].map(resultOf)).toEqual([null, "blue objective 1"]);
  });

  it("disable counts the weapons that a ship has lost, and not those that it never had", () => {
    const against = (b) => resultOf(fight(blue({ kind: "disable", ships: ["b"] }), { b }));
    expect(against({ weapons: [gun({ condition: "destroyed" })] })).toBe("blue objective 1");
    expect([against({ weapons: [gun({ condition: "weakened" })] }), against({ weapons: [] })]).toEqual([null, null]);
  });

  it("hold counts the rounds that end with the side alone in the zone", () => {
    const hold = blue({ kind: "hold", zone: ZONE, rounds: 2 });
    expect([5, 6].map((turns) => resultOf(after(turns, fight(hold))))).toEqual([null, "blue objective 2"]);
    expect(after(9, fight(hold, { b: { placement: { y: 2 } } })).score.held).toEqual([]);
    expect(after(9, fight(blue({ kind: "hold", zone: { ...ZONE, bottom: 1 } }))).score.held).toEqual([]);
  });

  it("reach takes off the map each ship that ends a turn in the zone", () => {
    const reach = red({ objective: { kind: "reach", zone: { ...ZONE, y: 5 }, count: 2 } });
    const first = after(2, fight(reach));
    expect([standings(first), first.space.hidden, resultOf(first)]).toEqual([
      ["fighting", "escaped", "fighting"],
      ["b"],
      null,
    ]);
    expect(resultOf(after(1, first))).toBe("red objective 1");
  });

  it("survive needs any ship of the side, and protect the named one", () => {
    const without = (objective) => resultOf(after(4, wreck(fight(red({ objective })), "c")));
    expect(without({ kind: "survive", rounds: 2 })).toBe("red objective 2");
    expect(without({ kind: "protect", ships: ["b"], rounds: 2 })).toBe("red objective 2");
    expect(without({ kind: "protect", ships: ["c"], rounds: 2 })).toBe(null);
  });

  it("leave out a deleted ship, and are void with none left, which still lets the fight end", () => {
    expect(resultOf(wreck(fight(blue({ kind: "destroy", ships: ["b", "gone"] })), "b"))).toBe("blue objective 1");
    const battle = fight(blue({ kind: "destroy", ships: ["gone"] }));
    expect([progressOf(battle, "blue", battle.objectives.sides[0].objective).state, resultOf(battle)]).toEqual([
      "void",
      null,
    ]);
    expect(resultOf(wreck(wreck(battle, "b"), "c"))).toBe("blue lastSide 1");
  });

  it("score no past round when they are set in the middle of a fight", () => {
    const { objectives } = fight(blue({ kind: "hold", zone: ZONE }));
    expect(after(1, { ...after(9, fight(undefined)), objectives }).score).toMatchObject({ round: 3, held: [] });
  });
});

describe("T8 reinforcements", () => {
  const zone = { x: 10, y: 10, width: 2, height: 1 };
  const late = { reinforcements: [{ ships: ["c"], round: 2, zone }] };

  it("take no turn and no shot before their round, then enter on a free square of their zone", () => {
    const battle = fight(late, { c: { skills: { piloting: 99 } }, terrain: [area("solid", 10, 10)] });
    expect([battle.fight.acting, codeOf(battle, { type: "fire", weapon: "gun", target: "c" })]).toEqual([
      "a",
      "noTarget",
    ]);
    const { fight: now, ships, space } = after(2, battle);
    expect([now, ships.c.placement, space.hidden]).toMatchObject([{ round: 2, acting: "c" }, { x: 11, y: 10 }, []]);
  });

  it("keep their side in the fight, and enter where they stand if the zone is full", () => {
    const terrain = [area("solid", 10, 10, { width: 2, bottom: -5, top: 5 })];
    const battle = after(1, wreck(fight(late, { terrain }), "b"));
    expect([resultOf(battle), battle.ships.c]).toMatchObject([
      null,
      { placement: { x: 1, y: 6 }, turn: { standing: "fighting" } },
    ]);
  });
});

describe("T9 giving up", () => {
  const hurt = { armour: pool(0, 40) };

  it("a ship at the side's marker has one more turn, and then leaves", () => {
    const battle = fight(red({ givesUpAt: 2 }), { b: hurt, c: { armour: pool(30, 40) } });
    expect([0, 1, 2].map((turns) => standings(after(turns, battle))[1])).toEqual([
      "withdrawing",
      "withdrawing",
      "withdrawn",
    ]);
    expect(standings(after(3, battle))[2]).toBe("fighting");
  });

  it("one that cannot run surrenders, and a side that has given up has lost", () => {
    const fixed = { ...hurt, propulsion: { slow: 0, medium: 0, fast: 0 } };
    expect(standings(fight(red({ givesUpAt: 2 }), { b: fixed }))[1]).toBe("surrendered");
    expect(resultOf(fight(red({ givesUpAt: 2, givesUpBy: "surrender" }), { b: hurt, c: hurt }))).toBe(
      "blue lastSide 1",
    );
  });

  it("a ship that the GM sends back stays", () => {
    const gone = after(2, fight(red({ givesUpAt: 2 }), { b: hurt }));
    const back = after(6, play(gone, { type: "setStanding", ship: "b", standing: "fighting" }).battle);
    expect([standings(back)[1], back.space.hidden]).toEqual(["fighting", []]);
  });
});

describe("T10 the end", () => {
  it("is a draw after the last round, or when both sides succeed at once", () => {
    expect([5, 6].map((turns) => resultOf(after(turns, fight({ lastRound: 2 }))))).toEqual([null, " lastRound 2"]);
    const sides = ["blue", "red"].map((side) => ({ side, objective: { kind: "survive", rounds: 1 } }));
    expect(resultOf(after(3, fight({ sides })))).toBe(" tie 1");
  });

  it("is told once, and a new fight starts afresh", () => {
    const won = after(3, fight(blue({ kind: "survive", rounds: 1 })));
    expect(after(6, won).score).toEqual(won.score);
    expect(after(1, { ...won, fight: null }).score).toMatchObject({ round: 0, result: null });
  });
});
