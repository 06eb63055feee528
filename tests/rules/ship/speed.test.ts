import { describe, expect, it } from "vitest";
import { bySource, climb, codeOf, duel, fire, hit, lineUp, manoeuvre, move, play, pool, turn } from "../fixture.ts";

const shot = (setting) => play(duel(setting), fire(), "d100:1,1").event("fired");

describe("the speed table", () => {
  it.each([
    ["stopped", 5, 0, 0, 5],
    ["slow", 50, 80, 5, 10],
    ["medium", 0, 30, 0, 60],
    ["fast", -50, -20, -5, 130],
  ])("%s: aim %i, Piloting 30 becomes %i, aim at it %i, Defence %i", (speed, aim, piloting, aimAt, defence) => {
    expect(shot({ a: { speed } }).attack.total).toBe(1 + 30 + aim);
    expect(play(duel({ a: { speed } }), turn(1), "d100:50").event("manoeuvred").test.total).toBe(50 + piloting);
    const received = shot({ b: { speed, defence: { slow: 10, medium: 60, fast: 130 } } });
    expect([received.attack.total, received.defence.total]).toEqual([1 + 30 + aimAt, 1 + defence]);
  });

  it("leaves a stopped ship its slow retro, for turning only", () => {
    const battle = duel({ a: { speed: "stopped" } });
    expect(codeOf(play(battle, turn(4), "d100:50").battle, turn(1))).toBeUndefined();
    for (const command of [move(1), move(0, 1), move(-1), climb(1), manoeuvre("loop")]) {
      expect(codeOf(battle, command)).toBe("stopped");
    }
  });
});

describe("house rules", () => {
  it("edit the speed table", () => {
    const house = { speeds: { medium: { aim: 7, piloting: 8, aimAt: 9, defence: 11 } } };
    const { attack, defence } = shot({ house });
    expect(bySource(attack)).toEqual({ gunnery: 30, speed: 7, targetSpeed: 9 });
    expect(bySource(defence)).toEqual({ defence: 60, speed: 11 });
    expect(play(duel({ house }), move(1), "d100:50").event("manoeuvred").test.total).toBe(88);
  });

  it.each([
    ["routine", move(1), "manoeuvred"],
    ["stunt", manoeuvre("loop"), "manoeuvred"],
    ["lineUp", lineUp, "linedUp"],
    ["repair", { type: "repair", job: { kind: "armour" } }, "repairTried"],
  ])("edit the %s difficulty", (name, command, type) => {
    const battle = duel({ a: { armour: pool(0, 40) }, house: { difficulties: { [name]: 131 } } });
    expect(play(battle, command, "d100:100").event(type).test).toMatchObject({ difficulty: 131, success: false });
  });

  it("can leave routine manoeuvres unrolled, but not stunts", () => {
    const battle = duel({ a: { speed: "fast" }, house: { rollRoutine: false } });
    expect(play(battle, move(4)).a).toMatchObject({ placement: { y: 16 }, turn: { helm: 1 } });
    expect(play(battle, manoeuvre("loop"), "d100:1").a.placement.facing).toBe(0);
  });

  it("can propose faults, or turn them off", () => {
    const proposed = hit(duel({ house: { faults: "proposed" } }), 31, "d6:3 d12:8");
    expect(proposed.event("faultProposed")).toMatchObject({ ship: "b", compartment: "main", result: "fire" });
    expect(proposed.b.effects).toEqual([]);
    expect(hit(duel({ house: { faults: "off" } }), 90).b).toMatchObject({ hull: { value: 40 }, effects: [] });
  });
});
