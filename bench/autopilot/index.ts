import { shipFight } from "../../src/rules/autopilot/ship-matchup.ts";
import { seededDice } from "../../src/rules/core/dice.ts";
import { range } from "../../src/rules/core/numbers.ts";
import { createBattle } from "../../src/rules/ship/battle.ts";
import { race, type Benchmark } from "../benchmark.ts";
import { inPercent, pooled, readyMatchups, tallyOf, winShare, type Handicap, type Tally } from "./battles.ts";
import { duels, sampleShip, type Player } from "./duels.ts";
import { directPilot, randomPilot } from "./rivals.ts";

const DUELS = 1000;
/** Past the seeds on which the pilot was tuned. */
const FIRST_SEED = 1001;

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
      const { wins, losses, draws } = duels("Corvette", {}, rival(), DUELS, FIRST_SEED);
      return { ratio: wins / DUELS, detail: `${wins} won, ${losses} lost, ${draws} drawn` };
    },
  };
}

const mirror: Benchmark = {
  name: "Autopilot: the luckier side's share of decided duels against itself",
  target: { atMost: 0.56 },
  run() {
    // Processor time, so that a busy machine gives the same figure.
    const start = process.cpuUsage();
    const { wins, losses, draws } = duels("Corvette", {}, {}, DUELS, FIRST_SEED);
    const rate = ((1e6 * DUELS) / process.cpuUsage(start).user).toFixed(0);
    const detail = `${wins} to ${losses}, ${draws} drawn; ${rate} duels a second`;
    return { ratio: Math.max(wins, losses) / (wins + losses), detail };
  },
};

/** For each ready battle. Those with a handicap are judged all together, so each battle needs fewer. */
const FIGHTS = { even: 200, handicapped: 100 };

/** Each battle's name and tally. With a handicap, each side has it in half of the fights. */
function battleTallies(handicap?: Handicap): [string, Tally][] {
  return readyMatchups().map(([name, matchup]) => {
    const sides = handicap ? matchup.sides : matchup.sides.slice(0, 1);
    const trial = { runs: handicap ? FIGHTS.handicapped / sides.length : FIGHTS.even, firstSeed: FIRST_SEED };
    return [name, pooled(sides.map((side) => tallyOf(matchup, side, trial, handicap)))];
  });
}

let evenTallies: [string, Tally][] | undefined;
const evenFights = () => (evenTallies ??= battleTallies());

function overBattles(tallies: readonly [string, Tally][], shareOf: (tally: Tally) => number) {
  const each = tallies.map(([name, tally]) => `${name} ${inPercent(shareOf(tally))}`).join(", ");
  const all = pooled(tallies.map(([, tally]) => tally));
  const fights = (all.wins + all.losses + all.draws) / tallies.length;
  return { ratio: shareOf(all), detail: `${fights} fights each, ${all.draws} drawn in all: ${each}` };
}

const climbing: Benchmark = {
  name: "Ready battles: share of the pilot's turns that change altitude",
  target: { atLeast: 0.1 },
  run: () => overBattles(evenFights(), ({ climbs, turns }) => climbs / turns),
};

const balance: Benchmark = {
  name: "Ready battles: the winning side's share of decided fights, in the least even battle",
  target: { atMost: 0.65 },
  run() {
    const shares = evenFights().map(([, tally]) => Math.max(winShare(tally), 1 - winShare(tally)));
    return {
      ratio: Math.max(...shares),
      detail: `the first side's wins, ${overBattles(evenFights(), winShare).detail}`,
    };
  },
};

function strengthAgainstItself(name: string, handicap: Handicap): Benchmark {
  return {
    name: `Ready battles: share of decided fights won against itself ${name}`,
    target: { atLeast: 0.6 },
    run: () => overBattles(battleTallies(handicap), winShare),
  };
}

export const autopilotBenchmarks: readonly Benchmark[] = [
  fleet,
  strengthAgainst("random legal commands", () => ({ pilot: randomPilot(seededDice(0)) }), 0.95),
  strengthAgainst("a direct attack at slow speed", () => ({ pilot: directPilot("slow") }), 0.75),
  strengthAgainst("a direct attack at medium speed", () => ({ pilot: directPilot("medium") }), 0.75),
  mirror,
  climbing,
  balance,
  strengthAgainstItself("forbidden to change altitude", "altitude"),
  strengthAgainstItself("without diverted power and Command", "crew"),
];
