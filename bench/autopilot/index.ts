import { DEFAULT_ORDER } from "../../src/rules/autopilot/orders.ts";
import { shipFight } from "../../src/rules/autopilot/ship-contest.ts";
import { seededDice } from "../../src/rules/core/dice.ts";
import { range } from "../../src/rules/core/numbers.ts";
import { createBattle } from "../../src/rules/ship/battle.ts";
import type { Stage } from "../../src/rules/ship/vocabulary.ts";
import { race, type Benchmark } from "../benchmark.ts";
import { duels, sampleShip, SAMPLE_NAMES, type Player } from "./duels.ts";
import { directPilot, randomPilot } from "./rivals.ts";

const DUELS = 1000;
const TUNING_DUELS = 400;

/** Two lines of corvettes within range of each other, so that every ship has a full turn to plan. */
function firstRoundOf(count: number): () => number {
  const entries = range(0, count - 1).map((index) => ({ ship: `ship${index}`, side: index % 2 ? "east" : "west" }));
  const ships = entries.map(({ ship }, index) =>
    sampleShip("Corvette", ship, { x: index % 2 ? 26 : 14, y: 10 + index - (index % 2), facing: index % 2 ? 6 : 2 }),
  );
  const battle = createBattle({ ships, space: { width: 40, height: count + 20 } });
  return () => {
    let [turns, events] = [0, 0];
    for (const turn of shipFight(battle, entries, seededDice(1))) {
      events += turn.events.length;
      if (turn.round > 0 && ++turns === count) break;
    }
    return events;
  };
}

const fleet: Benchmark = {
  name: "Autopilot: a round of 100 ships against a round of 10",
  target: { atMost: 15 },
  run: () => race(firstRoundOf(10), firstRoundOf(100), 1),
};

function strengthAgainst(name: string, rival: () => Player, atLeast: number): Benchmark {
  return {
    name: `Autopilot: share of duels won against ${name}`,
    target: { atLeast },
    run() {
      const { wins, losses, draws } = duels("Corvette", {}, rival(), DUELS);
      return { ratio: wins / DUELS, detail: `${wins} won, ${losses} lost, ${draws} drawn` };
    },
  };
}

const mirror: Benchmark = {
  name: "Autopilot: the luckier side's share of decided duels against itself",
  target: { atMost: 0.56 },
  run() {
    const start = performance.now();
    const { wins, losses, draws } = duels("Corvette", {}, {}, DUELS);
    const rate = ((1000 * DUELS) / (performance.now() - start)).toFixed(0);
    const detail = `${wins} to ${losses}, ${draws} drawn; ${rate} duels a second`;
    return { ratio: Math.max(wins, losses) / (wins + losses), detail };
  },
};

/** The worst of a sample ship's figures as a share of its limit, so that 1 or less meets them all. */
function balanceOf(name: string): Benchmark {
  const holding = (pace: Stage): Player => ({ order: { ...DEFAULT_ORDER, pace } });
  const shareOf = (one: Stage, other: Stage) => {
    const { wins, losses } = duels(name, holding(one), holding(other), TUNING_DUELS);
    return wins / (wins + losses);
  };
  const inPercent = (share: number) => `${Math.round(100 * share)}%`;
  return {
    name: `Sample balance: ${name}, worst figure against its limit`,
    target: { atMost: 1 },
    run() {
      const { medianLength, firstWins } = duels(name, {}, {}, TUNING_DUELS);
      const shares = [shareOf("slow", "medium"), shareOf("slow", "fast"), shareOf("medium", "fast")];
      const speeds = shares.map((share) => Math.max(share, 1 - share) / 0.7);
      return {
        ratio: Math.max(4 / medianLength, medianLength / 8, firstWins / 0.65, ...speeds),
        detail:
          `${medianLength} rounds; first to act wins ${inPercent(firstWins)}; ` +
          `slow–medium, slow–fast and medium–fast ${shares.map(inPercent).join(", ")}`,
      };
    },
  };
}

export const autopilotBenchmarks: readonly Benchmark[] = [
  fleet,
  strengthAgainst("random legal commands", () => ({ pilot: randomPilot(seededDice(0)) }), 0.95),
  strengthAgainst("a direct attack at slow speed", () => ({ pilot: directPilot("slow") }), 0.75),
  strengthAgainst("a direct attack at medium speed", () => ({ pilot: directPilot("medium") }), 0.75),
  mirror,
  ...SAMPLE_NAMES.map(balanceOf),
];
