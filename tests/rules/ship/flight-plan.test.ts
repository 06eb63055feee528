import { describe, expect, it } from "vitest";
import { planFlight, reachOf } from "../../../src/rules/ship/flight-plan.ts";
import { duel, play, pool, refusal } from "../fixture.ts";

const planOf = (battle, to, manning?) => planFlight(battle, battle.ships.a, to, manning);

describe("a drag", () => {
  it("takes the fewest actions, even at more retro", () => {
    expect(planOf(duel(), { x: 24, y: 16 })).toMatchObject({
      manoeuvres: [{ kind: "move", ahead: 4, sideways: 4 }],
      cost: { propulsion: 4, retro: 4 },
    });
  });

  it("then takes the least retro, and shows the path and the chance", () => {
    const plan = planOf(duel({ a: { speed: "fast" } }), { x: 26, y: 14 });
    expect(plan.path.map(({ x, y, facing }) => [x, y, facing])).toEqual([
      [20, 20, 0],
      [20, 20, 1],
      [26, 14, 1],
    ]);
    expect(plan.cost).toEqual({ propulsion: 6, retro: 1 });
    // At 30 − 50, a total of 20 needs a 40 or more.
    expect(plan.chance).toBeCloseTo(0.61 ** 2, 12);
  });

  it("ends on the facing that the pilot chooses", () => {
    const { a } = play(duel(), { type: "fly", to: { y: 17, facing: 6 } }, "d100:50,50");
    expect(a).toMatchObject({ placement: { x: 20, y: 17, facing: 6 }, turn: { helm: 2, retro: 2 } });
  });

  it("pays a climb with the propulsion that the move leaves", () => {
    const { a } = play(duel(), { type: "fly", to: { y: 16, altitude: 1 } }, "d100:50,50");
    expect(a).toMatchObject({ placement: { y: 16, altitude: 1 }, turn: { propulsion: 6, retro: 3 } });
  });

  it("climbs in two stages when both ends of a single climb are blocked", () => {
    const obstacles = [
      [20, 2],
      [19, 0],
    ].map(([y, altitude]) => ({ x: 20, y, altitude, facing: 0, width: 1, height: 1 }));
    const battle = duel({ a: { propulsion: { medium: 11 }, retro: { medium: 0 } }, space: { obstacles } });
    const { a } = play(battle, { type: "fly", to: { y: 19, altitude: 2 } }, "d100:50,50,50");
    expect(a).toMatchObject({ placement: { y: 19, altitude: 2 }, turn: { propulsion: 11 } });
  });

  it("names the speed that would reach", () => {
    expect(refusal(duel(), { type: "fly", to: { y: 9 } })).toMatchObject({
      code: "reachAtSpeed",
      params: { speed: "fast" },
    });
  });
});

describe("reach", () => {
  const reach = (a) => {
    const battle = duel({ a, b: { placement: { x: 0 } } });
    return reachOf(battle, battle.ships.a);
  };

  it("with one action is a block of 7 × 9 less the ship's own square, and 4 squares astern", () => {
    expect(reach({ turn: { helm: 2 } })).toHaveLength(7 * 9 - 1 + 4);
  });

  it.each([[{ speed: "stopped" }], [{ turn: { helm: 3 } }], [{ hull: pool(0, 60) }]])("is empty for %j", (a) => {
    expect(reach(a)).toEqual([]);
  });
});
