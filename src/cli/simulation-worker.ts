import { parentPort } from "node:worker_threads";
import { workerOf } from "../rules/autopilot/thread-work.ts";

parentPort?.on(
  "message",
  workerOf((answer) => parentPort?.postMessage(answer)),
);
