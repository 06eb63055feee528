import { intervalOf, type Report } from "../../rules/autopilot/simulation.ts";
import { joined, percent, say, type Text } from "../core/text.ts";

/** The least share of wins for the players, in whole percent as it is shown, that earns each verdict. */
const VERDICTS = [
  [85, "easy"],
  [60, "fair"],
  [35, "hard"],
  [0, "deadly"],
] as const;

/**
 * Whole percentages that add up to 100: the largest remainders are rounded up. Whatever happened at all gets at least
 * 1, taken from the largest share.
 */
export function sharesOf(counts: readonly number[]): number[] {
  const total = counts.reduce((sum, count) => sum + count, 0);
  const parts = counts.map((count) => {
    const exact = (100 * count) / total;
    return { exact, share: Math.max(Math.floor(exact), Math.sign(count)) };
  });
  const left = 100 - parts.reduce((sum, { share }) => sum + share, 0);
  const byRemainder = parts.toSorted((one, other) => other.exact - other.share - (one.exact - one.share));
  for (const part of byRemainder.slice(0, Math.max(left, 0))) part.share++;
  const [largest] = parts.toSorted((one, other) => other.share - one.share);
  if (largest && left < 0) largest.share += left;
  return parts.map(({ share }) => share);
}

/** What some simulated fights came to. `ours` is the players' side. */
export function simulationView(
  { runs, wins, draws, medianRounds }: Report,
  ours: string,
  labelOf: (side: string) => Text,
) {
  const results = [
    ...Object.entries(wins).map(([side, count]) => ({ side, count, label: labelOf(side) })),
    ...(draws > 0 ? [{ side: undefined, count: draws, label: say("autopilot.simulator.draws") }] : []),
  ];
  const shares = sharesOf(results.map(({ count }) => count));
  const rows = results.map(({ count, ...row }, index) => {
    const [{ low, high }, share = 0] = [intervalOf(count, runs), shares[index]];
    const interval = say("autopilot.simulator.interval", { low: percent(low), high: percent(high) });
    const band = { from: Math.round(100 * low), width: Math.round(100 * (high - low)) };
    return { ...row, interval, band, share, rate: percent(share / 100) };
  });
  const own = rows.find(({ side }) => side === ours);
  const verdict = draws * 2 > runs ? "stalemate" : VERDICTS.find(([least]) => own && own.share >= least)?.[1];
  return {
    rows,
    verdict: verdict && say(`autopilot.simulator.verdict.${verdict}`),
    length: say("autopilot.simulator.length", { count: Math.round(medianRounds) }),
  };
}

/** How far a simulation has got, and how long it still has to run if that is known. */
export function progressText(status: "running" | "cancelled" | "done", done: number, total: number, seconds?: number) {
  const told = say(`autopilot.simulator.${status}`, { done, total });
  if (status !== "running" || seconds === undefined) return told;
  return joined([told, say("autopilot.simulator.timeLeft", { count: seconds })], " ");
}
