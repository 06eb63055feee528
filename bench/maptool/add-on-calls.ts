import { range } from "../../src/rules/core/numbers.ts";
import { duelCalls } from "../../tests/maptool/addon/calls.ts";
import { median, type Benchmark } from "../benchmark.ts";

const SEEDS = range(1, 10);
const MOST_CALLS = 99;

/** A count, so it is the same on any machine. The built add-on plays against the tests' stand-in for MapTool. */
export const addOnCalls: Benchmark = {
  name: `The add-on's calls into MapTool for a duel's dearest command, against ${MOST_CALLS}`,
  target: { atMost: 1 },
  run() {
    const counts = SEEDS.flatMap(duelCalls).map(({ calls }) => calls.length);
    const most = Math.max(...counts);
    return { ratio: most / MOST_CALLS, detail: `${counts.length} commands, median ${median(counts)}, most ${most}` };
  },
};
