import { describe, expect, it } from "vitest";
import { planFlight } from "../../../src/rules/ship/flight-plan.ts";
import { bySource, codeOf, duel, fire, move, play } from "../fixture.ts";

const officer = (station, resources = 1) => ({ id: "ada", station, skill: 55, resources });
const boosted = (command) => ({ ...command, by: "ada", boost: true });

describe("officers", () => {
  it("replace the standing crew's skill at their own station", () => {
    const battle = duel({ a: { officers: [officer("helm")] } });
    expect(bySource(play(battle, move(1), "d100:50").event("manoeuvred").test)).toEqual({ officer: 55 });
    expect(bySource(play(battle, fire(), "d100:1,1").event("fired").attack)).toEqual({ gunnery: 30 });
    expect(codeOf(battle, { ...fire(), by: "ada" })).toBe("noOfficer");
  });

  it("have their own three actions among the gunners", () => {
    const battle = duel({ a: { gunners: 2, officers: [officer("gun")], turn: { gunners: [3, 0] } } });
    expect(codeOf(battle, { ...fire(), by: "ada" })).toBe("noActions");
    expect(play(battle, fire(), "d100:1,1").a.turn.gunners).toEqual([3, 1]);
  });

  it("spend a resource for +20", () => {
    const { battle, event } = play(duel({ a: { officers: [officer("gun")] } }), boosted(fire()), "d100:1,1");
    expect([event("fired").attack.total, event("resourceSpent").officer]).toEqual([76, "ada"]);
    expect(codeOf(battle, boosted(fire("turret")))).toBe("noResource");
  });

  it("boost only the first roll of a flight, as its preview says", () => {
    const battle = duel({ a: { speed: "fast", officers: [officer("helm", 2)] } });
    const to = { x: 26, y: 14 };
    const { all } = play(battle, boosted({ type: "fly", to }), "d100:50,50");
    expect(all("manoeuvred").map(({ test }) => test.total)).toEqual([75, 55]);
    expect(all("resourceSpent")).toHaveLength(1);
    expect(planFlight(battle, battle.ships.a, to, boosted({})).chance).toBeCloseTo(0.86, 12);
  });

  it("keep the resource when nothing is rolled", () => {
    const battle = duel({ a: { officers: [officer("helm")] }, house: { rollRoutine: false } });
    expect(play(battle, boosted(move(1))).all("resourceSpent")).toEqual([]);
  });
});
