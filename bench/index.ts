import { autopilotBenchmarks } from "./autopilot/index.ts";
import type { Benchmark } from "./benchmark.ts";
import { boardingBenchmarks } from "./boarding/index.ts";
import { commands } from "./commands.ts";
import { crowdBenchmarks } from "./crowd/index.ts";
import { detection } from "./detection.ts";
import { dice } from "./dice.ts";
import { effectsBenchmarks } from "./effects/index.ts";
import { firstReleaseBenchmarks } from "./first-release.ts";
import { addOnCalls } from "./maptool/add-on-calls.ts";
import { maptoolBenchmarks } from "./maptool/index.ts";
import { oldWorldBenchmarks } from "./old-world/index.ts";
import { reach, reachAmongTerrain } from "./reach.ts";
import { shipyardBenchmarks } from "./shipyard/index.ts";
import { squadReach } from "./squad-reach.ts";

const BENCHMARKS: readonly Benchmark[] = [
  commands,
  dice,
  reach,
  reachAmongTerrain,
  detection,
  squadReach,
  ...crowdBenchmarks,
  ...oldWorldBenchmarks,
  ...effectsBenchmarks,
  ...maptoolBenchmarks,
  addOnCalls,
  ...autopilotBenchmarks,
  ...firstReleaseBenchmarks,
  ...shipyardBenchmarks,
  ...boardingBenchmarks,
];

// Libraries skip their development checks in production, which is how a peer deserves to be measured.
process.env.NODE_ENV = "production";

// `npm run bench -- WORD` runs only those with the word in their name.
const word = (process.argv[2] ?? "").toLowerCase();

for (const { name, target, run } of BENCHMARKS.filter((each) => each.name.toLowerCase().includes(word))) {
  const { ratio, detail } = await run();
  const [isMet, wanted] =
    "atLeast" in target
      ? [ratio >= target.atLeast, `at least ${target.atLeast}×`]
      : [ratio <= target.atMost, `at most ${target.atMost}×`];
  console.log(`${isMet ? "ok  " : "MISS"}  ${name}: ${ratio.toFixed(2)}× (${wanted}; ${detail})`);
  if (!isMet) process.exitCode = 1;
}
