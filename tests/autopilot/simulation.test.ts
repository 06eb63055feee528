import { describe, expect, test } from "vitest";
import { sampleShip } from "../../bench/autopilot/duels.ts";
import { recordingOf, replayOf, shipTrack } from "../../src/rules/autopilot/replay.ts";
import { shipMatchup, shipFight } from "../../src/rules/autopilot/ship-matchup.ts";
import { countdown, intervalOf, medianOf, simulate } from "../../src/rules/autopilot/simulation.ts";
import { seededDice, ship as rules } from "../../src/rules/index.ts";

const entries = [
  { ship: "a", side: "blue" },
  { ship: "b", side: "red" },
];

function battleOf(a, b, changes = {}) {
  const ships = [sampleShip(a, "a", { x: 5, y: 10, facing: 2 }), sampleShip(b, "b", { x: 20, y: 10, facing: 6 })];
  return rules.createBattle({
    ships: ships.map((ship) => ({ ...ship, ...changes })),
    space: { width: 30, height: 20 },
  });
}

const reportOn = (battle, runs, seed) => simulate(shipMatchup(battle, entries), runs, seed);

describe("a simulation", () => {
  test("gives the same result for the same seed, and another for another", () => {
    const [one, again, other] = [1, 1, 2].map((seed) => reportOn(battleOf("Corvette", "Corvette"), 21, seed));
    expect(again).toEqual(one);
    expect(other).not.toEqual(one);
    expect(one.wins.blue + one.wins.red + one.draws).toBe(21);
  });

  test("finds that a cruiser beats an interceptor", () => {
    expect(reportOn(battleOf("Cruiser", "Interceptor"), 20, 1).wins.blue).toBeGreaterThanOrEqual(18);
  });

  test("calls a fight that cannot end a draw at round 100", () => {
    const report = reportOn(battleOf("Corvette", "Corvette", { weapons: [] }), 2, 1);
    expect(report).toEqual({ runs: 2, wins: { blue: 0, red: 0 }, draws: 2, medianRounds: 100 });
  });

  test("tells the time left from the latest pace, once it has one", () => {
    const secondsLeft = countdown(1000);
    expect([secondsLeft(0, 0), secondsLeft(10, 5000), secondsLeft(10, 5500)]).toEqual([
      undefined,
      undefined,
      undefined,
    ]);
    expect(secondsLeft(20, 6000)).toBe(98);
    for (let done = 100; done < 500; done += 10) secondsLeft(done, 6000 + 10 * done);
    expect(secondsLeft(500, 11_000)).toBe(5);
  });

  // Newcombe's worked examples of the score interval (Statistics in Medicine 17, 1998).
  test.each([
    [81, 263, 0.2553, 0.3662],
    [15, 148, 0.0624, 0.1605],
    [0, 20, 0, 0.1611],
  ])("gives Wilson's interval for %i of %i", (count, runs, low, high) => {
    expect(intervalOf(count, runs)).toEqual({ low: expect.closeTo(low, 4), high: expect.closeTo(high, 4) });
  });

  test("takes the median of an odd or an even number of fights", () => {
    expect([medianOf([10, 2, 3]), medianOf([10, 2, 3, 4])]).toEqual([3, 3.5]);
  });
});

describe("a replay", () => {
  const start = battleOf("Frigate", "Squadron");
  const turns = [...shipFight(start, entries, seededDice(7))];
  const file = () => JSON.parse(JSON.stringify(recordingOf({ name: "Test", cast: [] }, start, turns)));
  const damaged = (change) => {
    const recording = file();
    change(recording);
    return replayOf(shipTrack, recording);
  };

  test("passes through every state of the fight, from its file", () => {
    const { frames } = replayOf(shipTrack, file());
    const battles = [start, ...turns.map(({ battle }) => battle)];
    expect(frames.map(({ state }) => state)).toEqual(battles.map(({ ships }) => Object.values(ships)));
  });

  test("names what is wrong with a bad file", () => {
    for (const other of [undefined, 3, [], { ships: [] }])
      expect(replayOf(shipTrack, other)).toEqual({ code: "notAReplay" });
    expect(damaged((each) => (each.format = 99))).toEqual({ code: "replayTooNew" });
    expect(damaged((each) => (each.start[1].hull.value = "x"))).toEqual({
      code: "replayField",
      params: { field: "start.1.hull.value" },
    });
    expect(damaged((each) => each.steps[1].events.push({ type: "damaged", ship: "a" }))).toEqual({
      code: "replayStep",
      params: { step: 2 },
    });
    expect(damaged((each) => each.steps.pop())).toEqual({ code: "replayDiffers" });
  });
});
