import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { Worker } from "node:worker_threads";
import { workerOf } from "../rules/autopilot/thread-work.ts";
import type { Order, StartThread } from "../rules/autopilot/threads.ts";

/** The build writes it beside this program. */
const WORKER_FILE = new URL("simulation-worker.js", import.meta.url);

/** A fight makes much garbage and keeps none, so rarer collections are no longer ones. */
const resourceLimits = { maxYoungGenerationSizeMb: 96 };

/** Node 20 spends longer optimising code than 200 duels take, unless told to do less. Later versions differ. */
const NODE_20_FLAGS = ["--interrupt-budget=600000", "--max-inlined-bytecode-size-cumulative=200"];

const startWorker: StartThread = (hear, fail) => {
  const worker = new Worker(WORKER_FILE, { resourceLimits }).on("message", hear).on("error", fail);
  return { send: (order) => worker.postMessage(order), stop: () => void worker.terminate() };
};

/** Plays on the program's own thread, and pauses between fights for Ctrl+C and the progress bar. */
const startHere: StartThread = (hear, fail) => {
  const play = workerOf(hear);
  let queue = Promise.resolve();
  let isStopped = false;
  async function playSoon(order: Order): Promise<void> {
    await setImmediate();
    if (!isStopped) play(order);
  }
  return {
    send: (order) => void (queue = queue.then(() => playSoon(order)).catch(fail)),
    stop: () => void (isStopped = true),
  };
};

/** How to start each of so many threads. A lone worker would only load the rules a second time. */
export function starterFor(threads: number): StartThread {
  if (process.versions.v8.startsWith("11.")) for (const flag of NODE_20_FLAGS) setFlagsFromString(flag);
  return threads === 1 ? startHere : startWorker;
}
