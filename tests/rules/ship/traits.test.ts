import { describe, expect, it } from "vitest";
import { ship as rules } from "../../../src/rules/index.ts";
import { pointsLeft } from "../../../src/rules/ship/performance.ts";
import { bySource, codeOf, duel, effects, fire, gun, hit, move, nextTurn, play, pool } from "../fixture.ts";

const armed = (trait, b = {}, weapon = {}) => duel({ a: { weapons: [gun({ trait, ...weapon })] }, b });
const layers = ({ shield, armour, hull }) => [shield.value, armour.value, hull.value];

describe("T14 weapon traits", () => {
  it("ion counts double against the shield, and past it only shorts a circuit, on a 3+", () => {
    expect(layers(hit(armed("ion"), 15).b)).toEqual([0, 40, 60]);
    const [weak, strong] = [2, 3].map((face) => hit(armed("ion"), 50, `d6:${face}`).b);
    expect([layers(strong), effects(weak), effects(strong)]).toEqual([[0, 40, 60], [], ["short main"]]);
  });

  it("piercing sends half past the shield", () => {
    expect(layers(hit(armed("piercing"), 21, "d6:1").b)).toEqual([19, 30, 60]);
    expect(layers(hit(armed("piercing", { shield: pool(4, 30) }), 20, "d6:1").b)).toEqual([0, 24, 60]);
  });

  it("an incendiary's fault is a fire", () => {
    expect(effects(hit(armed("incendiary"), 31, "d6:3").b)).toEqual(["fire main"]);
    expect(effects(hit(armed("incendiary"), 31, "d6:2").b)).toEqual([]);
  });

  it("radiation takes of the crew the share that it would have taken of the hull", () => {
    const { b } = hit(armed("radiation"), 45);
    expect([layers(b), b.crew.value]).toEqual([[0, 40, 60], 15]);
  });

  it("a missile takes ammunition, no energy and no lining up, and is reloaded in dock", () => {
    const battle = armed("missile", { placement: { altitude: 2 } }, { ammunition: pool(1, 4) });
    const { a, battle: after } = play(battle, fire(), "d100:1,1");
    expect([a.energy.value, a.weapons[0].ammunition.value]).toEqual([3, 0]);
    expect(codeOf(nextTurn(after).battle, fire())).toBe("noAmmunition");
    expect(play({ ...after, fight: null }, { type: "dock" }).a.weapons[0].ammunition.value).toBe(4);
  });

  it("point defence stops a missile on a 4+, once a round, in its arc, if it did not fire", () => {
    const flak = (changes = {}, turn = {}) => ({ weapons: [gun({ trait: "pointDefence", ...changes })], turn });
    const stopped = play(armed("missile", flak()), fire(), "d100:100,1 d6:4");
    expect(stopped.event("fired")).toMatchObject({ hit: false, stopped: true, chance: rules.hitChance(30, 60) / 2 });
    expect(play(armed("missile", flak()), fire(), "d100:100,1 d6:3 d100:5").b.shield.value).toBe(25);
    for (const b of [flak({ mount: "aft" }), flak({}, { fired: ["gun"] }), flak({}, stopped.b.turn)]) {
      expect(hit(armed("missile", b), 5).b.shield.value).toBe(25);
    }
  });

  it("a tractor does no damage, and halves the target's propulsion for its next turn only", () => {
    const { battle, b } = play(armed("tractor"), fire(), "d100:100,1");
    const turnOfB = (from, round) =>
      play({ ...from, fight: { ...from.fight, round, acting: "b" } }, { type: "startTurn", ship: "b" });
    const held = turnOfB(battle, 2);
    expect([layers(b), pointsLeft(held.b)]).toEqual([[30, 40, 60], { propulsion: 3, retro: 4 }]);
    expect(pointsLeft(turnOfB(held.battle, 3).b).propulsion).toBe(6);
  });
});

describe("T16 equipment with a bonus", () => {
  const fitted = (figure, amount, condition) => ({ equipment: [{ id: "kit", bonus: { figure, amount }, condition }] });

  it.each([
    ["working", 8],
    ["weakened", 7],
    ["destroyed", 6],
  ])("when %s leaves %i propulsion", (condition, most) => {
    const battle = duel({ a: fitted("propulsion", 2, condition) });
    expect([most, most + 1].map((ahead) => codeOf(battle, move(ahead)))).toEqual([undefined, "noPropulsion"]);
  });

  it("adds to a skill, to Defence and to the recharge", () => {
    const shot = play(duel({ a: fitted("gunnery", 10), b: fitted("defence", 15) }), fire(), "d100:1,1").event("fired");
    expect([bySource(shot.attack).bonus, bySource(shot.defence).bonus]).toEqual([10, 15]);
    expect(nextTurn(duel({ a: { ...fitted("recharge", 3), shield: pool(0, 30) } })).a.shield.value).toBe(8);
  });
});
