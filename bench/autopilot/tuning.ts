// Prints the ready battles' measures on the seeds kept for tuning: `tuning.ts [RUNS] [NAME…] [altitude] [crew]`.
import { inPercent, pooled, readyMatchups, tallyOf, winShare } from "./battles.ts";

const words = process.argv.slice(2);
const trial = { runs: Number(words.find((word) => /^\d+$/.test(word)) ?? 40), firstSeed: 1 };
const handicaps = (["altitude", "crew"] as const).filter((handicap) => words.includes(handicap));
const all = readyMatchups();
const named = all.filter(([name]) => words.includes(name));

for (const [name, matchup] of named.length > 0 ? named : all) {
  const { sides } = matchup;
  const even = tallyOf(matchup, sides[0] ?? "", trial);
  const figures = [
    `${sides[0]} wins ${even.wins} to ${even.losses} (${inPercent(winShare(even))}), ${even.draws} drawn`,
    `${(even.rounds / trial.runs).toFixed(1)} rounds`,
    `altitude changes in ${inPercent(even.climbs / even.turns)} of turns`,
    ...handicaps.map((handicap) => {
      const tallies = sides.map((side) =>
        tallyOf(matchup, side, { ...trial, runs: Math.ceil(trial.runs / 2) }, handicap),
      );
      const each = tallies.map((tally, index) => `as ${sides[index]} ${inPercent(winShare(tally))}`).join(", ");
      return `against no ${handicap} ${inPercent(winShare(pooled(tallies)))} (${each})`;
    }),
  ];
  console.log(`${name}: ${figures.join("; ")}`);
}
