import { setFlagsFromString } from "node:v8";
import { Worker } from "node:worker_threads";
import type { StartThread } from "../rules/autopilot/threads.ts";

/** The build writes it beside this program. */
const WORKER_FILE = new URL("simulation-worker.js", import.meta.url);

/** A fight makes much garbage and keeps none, so rarer collections are no longer ones. */
const resourceLimits = { maxYoungGenerationSizeMb: 96 };

export const startWorker: StartThread = (hear, fail) => {
  // Node 20 spends longer optimising code that is seldom run than 200 duels take. Later versions lack the flag.
  if (process.versions.v8.startsWith("11.")) setFlagsFromString("--interrupt-budget=2000000");
  const worker = new Worker(WORKER_FILE, { resourceLimits }).on("message", hear).on("error", fail);
  return { send: (order) => worker.postMessage(order), stop: () => void worker.terminate() };
};
