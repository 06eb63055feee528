import { expect, test } from "vitest";
import { sampleShip } from "../../bench/autopilot/duels.ts";
import { readyBattles } from "../../scripts/battles.ts";
import { boardingMatchup } from "../../src/rules/autopilot/boarding/matchup.ts";
import { matchupOf } from "../../src/rules/autopilot/scenario-matchup.ts";
import { diceOfRun, outcomeOf } from "../../src/rules/autopilot/simulation.ts";
import { workerOf } from "../../src/rules/autopilot/thread-work.ts";
import { simulateOn } from "../../src/rules/autopilot/threads.ts";
import { readyBattle } from "../../src/rules/campaign/ready-forces.ts";
import { parseScenario } from "../../src/rules/campaign/scenario.ts";
import { seededDice } from "../../src/rules/core/dice.ts";
import { createShip } from "../../src/rules/ship/battle.ts";
import { trialOf } from "../../src/rules/shipyard/trials.ts";

/** Threads that work only when `step` picks one at random. Orders are copied, as they are between real ones. */
function threadsByHand() {
  const [all, pick] = [[], seededDice(7)];
  const start = (hear, fail) => {
    const thread = { orders: [], work: workerOf(hear), fail, stopped: undefined };
    all.push(thread);
    return { send: (order) => thread.orders.push(structuredClone(order)), stop: (isIdle) => (thread.stopped = isIdle) };
  };
  function step() {
    const busy = all.filter(({ orders }) => orders.length > 0);
    const thread = busy[busy.length > 1 ? pick(busy.length) - 1 : 0];
    thread?.work(thread.orders.shift());
    return !!thread;
  }
  return { all, start, step };
}

const tokens = ["us", "them"].map((side, x) => ({ id: side, actor: "unit", side, x }));
const armies = () =>
  matchupOf(parseScenario({ format: 1, actors: [{ id: "unit", type: "mass" }], scenes: [{ id: "field", tokens }] }));
const corvette = createShip(sampleShip("Corvette", "corvette"));
const alone = ({ play }, runs, seed) => Array.from({ length: runs }, (_, run) => outcomeOf(play(diceOfRun(seed, run))));

test.each([
  ["a mass battle", armies, 40],
  ["a trial of designs", () => trialOf([corvette], [corvette]), 12],
  ["a ready battle", () => matchupOf(readyBattles().canyon), 5],
  ["a mission", () => boardingMatchup(readyBattle({ type: "raid", objective: "sabotage" })), 5],
])("%s has the same outcomes, in the same order, on one thread or five", async (_name, make, runs) => {
  const matchup = make();
  const expected = alone(matchup, runs, 3);
  for (const count of [1, 5]) {
    const { all, start, step } = threadsByHand();
    const { outcomes, ended } = simulateOn(start, count, matchup.setup, runs, 3);
    while (step());
    expect([await ended, outcomes]).toEqual([true, expected]);
    expect(all.map(({ stopped }) => stopped)).not.toContain(undefined);
  }
});

test("a cancelled simulation keeps its first runs, and stops every thread", async () => {
  const [matchup, { all, start, step }] = [armies(), threadsByHand()];
  const { outcomes, ended, cancel } = simulateOn(start, 3, matchup.setup, 1000, 1);
  while (outcomes.length < 20) step();
  cancel();
  const kept = outcomes.length;
  while (step());
  expect([await ended, outcomes]).toEqual([false, alone(matchup, kept, 1)]);
  expect(all.map(({ stopped }) => stopped)).toEqual([false, false, false]);
});

test("a thread that fails, or cannot start, ends the simulation with its error", async () => {
  const { all, start } = threadsByHand();
  const { ended } = simulateOn(start, 2, armies().setup, 100, 1);
  all[1].fail(new Error("Out of memory"));
  await expect(ended).rejects.toThrow("Out of memory");
  expect(all.map(({ stopped }) => stopped)).toEqual([false, false]);

  const refuse = () => {
    throw new Error("No workers here");
  };
  await expect(simulateOn(refuse, 2, armies().setup, 100, 1).ended).rejects.toThrow("No workers here");
});
