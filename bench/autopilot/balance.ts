// Checks the sample ships, or the one named, against the aims of their tuning. It is too slow for `npm run bench`.
import { DEFAULT_ORDER } from "../../src/rules/autopilot/orders.ts";
import type { Stage } from "../../src/rules/ship/vocabulary.ts";
import { inPercent } from "./battles.ts";
import { duels, SAMPLE_NAMES, type Player } from "./duels.ts";

const DUELS = 400;
const AIMS = { fewestRounds: 4, mostRounds: 8, firstWins: 0.65, speedWins: 0.7 };
const PAIRS = [
  ["slow", "medium"],
  ["slow", "fast"],
  ["medium", "fast"],
] as const;

const holding = (pace: Stage): Player => ({ order: { ...DEFAULT_ORDER, pace } });

for (const name of process.argv.length > 2 ? process.argv.slice(2) : SAMPLE_NAMES) {
  const { medianLength, firstWins } = duels(name, {}, {}, DUELS);
  const speeds = PAIRS.map(([one, other]) => {
    const { wins, losses } = duels(name, holding(one), holding(other), DUELS);
    return { label: `${one} beats ${other}`, share: wins / (wins + losses) };
  });
  const isMet =
    medianLength >= AIMS.fewestRounds &&
    medianLength <= AIMS.mostRounds &&
    firstWins <= AIMS.firstWins &&
    speeds.every(({ share }) => Math.max(share, 1 - share) <= AIMS.speedWins);
  const shares = [{ label: "first to act wins", share: firstWins }, ...speeds];
  const figures = shares.map(({ label, share }) => `${label} ${inPercent(share)}`).join(", ");
  console.log(`${isMet ? "ok  " : "MISS"}  ${name}: ${medianLength} rounds, ${figures}`);
  if (!isMet) process.exitCode = 1;
}
