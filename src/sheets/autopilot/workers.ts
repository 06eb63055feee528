import { clamp } from "../../rules/core/numbers.ts";
import type { Answer, StartThread } from "../../rules/autopilot/threads.ts";
// Inline, since a browser starts no worker from another origin, and some hosts serve a system's files from one.
import SimulationWorker from "./simulation-worker.ts?worker&inline";

const MOST_WORKERS = 8;
/** A worker that has played is several times quicker than a new one, so it is kept a while for the next question. */
const KEPT_MS = 120_000;

const idle = new Set<Worker>();
let dismissal: ReturnType<typeof setTimeout> | undefined;

/** One core is left to the map. */
export const workerCount = () => clamp(navigator.hardwareConcurrency - 1, 1, MOST_WORKERS);

function dismissIdle(): void {
  for (const worker of idle) worker.terminate();
  idle.clear();
}

export const startWorker: StartThread = (hear, fail) => {
  const [worker = new SimulationWorker()] = idle;
  idle.delete(worker);
  worker.onmessage = ({ data }: MessageEvent<Answer>) => hear(data);
  worker.onerror = ({ message }) => fail(new Error(message));
  return {
    send: (order) => worker.postMessage(order),
    stop(isIdle) {
      if (!isIdle) return worker.terminate();
      idle.add(worker);
      clearTimeout(dismissal);
      dismissal = setTimeout(dismissIdle, KEPT_MS);
    },
  };
};
