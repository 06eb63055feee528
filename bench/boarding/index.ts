import type { Tactician } from "../../src/rules/autopilot/boarding/orders.ts";
import type { Battle } from "../../src/rules/boarding/battle.ts";
import { otherSide, SIDES } from "../../src/rules/boarding/vocabulary.ts";
import { seededDice } from "../../src/rules/core/dice.ts";
import { range } from "../../src/rules/core/numbers.ts";
import { duels } from "../autopilot/duels.ts";
import type { Benchmark } from "../benchmark.ts";
import { mission, missions, scenarios } from "./missions.ts";
import { directPlayer, randomPlayer } from "./rivals.ts";

/** Past the seeds on which the computer and the forces were tuned. */
const FIRST_SEED = 1001;
/** For each scenario, and against a rival for each side too. */
const RUNS = { itself: 100, rival: 12 };
const RACE = { runs: 200, laps: 10 };

const nameOf = ({ mission: { type, objective } }: Battle) => `${type} ${objective}`;

function strengthAgainst(name: string, rival: () => Tactician, atLeast: number): Benchmark {
  return {
    name: `Boarding: share of missions won against ${name}`,
    target: { atLeast },
    run() {
      const [asAttacker = 0, asDefender = 0] = SIDES.map((side) =>
        scenarios()
          .map((battle) => missions(battle, RUNS.rival, FIRST_SEED, { [otherSide(side)]: rival() }))
          .reduce((sum, { wins }) => sum + (wins[side] ?? 0), 0),
      );
      const each = RUNS.rival * scenarios().length;
      const detail = `${asAttacker} of ${each} as the attacker, ${asDefender} of ${each} as the defender`;
      return { ratio: (asAttacker + asDefender) / (2 * each), detail };
    },
  };
}

const balance: Benchmark = {
  name: "Boarding: the weaker side's share of missions against itself, in the least even scenario",
  target: { atLeast: 0.25 },
  run() {
    const tallies = scenarios().map((battle) => {
      const { wins } = missions(battle, RUNS.itself, FIRST_SEED);
      return { name: nameOf(battle), wins: SIDES.map((side) => wins[side] ?? 0) };
    });
    const each = tallies.map(({ name, wins }) => `${name} ${wins.join(" to ")}`).join(", ");
    return {
      ratio: Math.min(...tallies.flatMap(({ wins }) => wins)) / RUNS.itself,
      detail: `the attacker's wins to the defender's, of ${RUNS.itself}: ${each}`,
    };
  },
};

/** Processor time, so that a busy machine gives the same figure. */
function secondsOf(work: () => unknown): number {
  const start = process.cpuUsage();
  work();
  return process.cpuUsage(start).user / 1e6;
}

const speed: Benchmark = {
  name: "Boarding: the time of 200 missions against 200 corvette duels",
  target: { atMost: 5 },
  run() {
    const [battles, each] = [scenarios(), RACE.runs / RACE.laps];
    const spent = { missions: 0, duels: 0 };
    // They take turns, so that a change in the machine's load slows both alike.
    for (const lap of range(0, RACE.laps - 1)) {
      const first = FIRST_SEED + lap * each;
      spent.duels += secondsOf(() => duels("Corvette", {}, {}, each, first));
      for (const seed of range(first, first + each - 1)) {
        const battle = battles[seed % battles.length];
        if (battle) spent.missions += secondsOf(() => mission(battle, seed));
      }
    }
    const detail = `${spent.missions.toFixed(1)} s against ${spent.duels.toFixed(1)} s`;
    return { ratio: spent.missions / spent.duels, detail };
  },
};

export const boardingBenchmarks: readonly Benchmark[] = [
  speed,
  strengthAgainst("random legal orders", () => randomPlayer(seededDice(0)), 0.9),
  strengthAgainst("walking straight at the objective and firing", () => directPlayer, 0.65),
  balance,
];
