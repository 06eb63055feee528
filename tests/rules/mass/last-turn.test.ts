import { expect, it } from "vitest";
import { massMatchup } from "../../../src/rules/autopilot/commander.ts";
import { playAll } from "../../../src/rules/core/protocol.ts";
import { mass, seededDice, ship } from "../../../src/rules/index.ts";
import { storyWith } from "../crew/fixture.ts";

const TURN = [{ type: "lock" }, { type: "resolve", all: true }];
const unit = (side, more = {}) => ({ id: side, side, ...more });
const field = (limit, units = [unit("blue"), unit("red")]) => mass.createBattle({ units, ...limit });

function play(state, ...commands) {
  const played = playAll(mass, state, commands.flat(), seededDice(1));
  expect(played.refusals).toEqual([]);
  return played.state;
}
const standing = ({ turn, phase, winner }) => [turn, phase, winner];

it("M21 the side that must last wins when the last turn ends, and not before", () => {
  const second = play(field({ lastTurn: 2, lastingSide: "red" }), TURN);
  expect(standing(second)).toEqual([2, "orders", "undecided"]);
  expect(standing(play(second, TURN))).toEqual([2, "over", "red"]);
  expect(standing(play(second, { type: "end" }))).toEqual([2, "over", "none"]);
});

it("M21 with no last turn, lasting wins nothing", () => {
  expect(standing(play(field({ lastingSide: "red" }), TURN, TURN))).toEqual([3, "orders", "undecided"]);
});

it.each([
  ["no side must last", "none"],
  ["the side that must last is routed", "green"],
  ["the side that must last has no unit", "gold"],
])("M21 nobody wins if %s", (_case, lastingSide) => {
  const units = [unit("blue"), unit("red"), unit("green", { routed: true })];
  expect(standing(play(field({ lastTurn: 1, lastingSide }, units), TURN))).toEqual([1, "over", "none"]);
});

it("M21 a side that is fleeing has not lasted, and no pursuit follows the last turn", () => {
  const units = [unit("blue", { speed: 1 }), unit("red", { speed: 40 })];
  const retreat = { type: "declare", unit: "red", order: { manoeuvre: "retreat" } };
  expect(standing(play(field({ lastTurn: 2, lastingSide: "red" }, units), retreat, TURN))[1]).toBe("pursuit");
  expect(standing(play(field({ lastTurn: 1, lastingSide: "red" }, units), retreat, TURN))).toEqual([1, "over", "blue"]);
});

it("M21 a last turn that has gone by ends the battle with the present one", () => {
  const late = { ...play(field({}), TURN, TURN), lastTurn: 1, lastingSide: "blue" };
  expect(standing(play(late, TURN))).toEqual([3, "over", "blue"]);
});

it.each([
  [{ lastTurn: -1 }, /lastTurn/],
  [{ lastTurn: 2.5 }, /lastTurn/],
  [{ lastingSide: "pink" }, /lastingSide/],
])("M21 %j is refused by name", (limit, name) => {
  expect(() => field(limit)).toThrow(name);
});

it("M21 the simulator gives the fight to the side that lasts", () => {
  const tough = { critical: 9999, destroyed: 9999 };
  const battle = field({ lastTurn: 3, lastingSide: "red" }, [unit("blue", tough), unit("red", tough)]);
  const fleet = ship.createBattle({ space: { width: 1, height: 1 }, ships: [] });
  const fight = massMatchup({ battle, fleet, story: storyWith({}) }).play(seededDice(1));
  let step = fight.next();
  while (!step.done) step = fight.next();
  expect(step.value).toMatchObject({ winner: "red", rounds: 3 });
});
