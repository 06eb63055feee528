import { workerOf } from "../../rules/autopilot/thread-work.ts";
import type { Order } from "../../rules/autopilot/threads.ts";

const work = workerOf((answer) => postMessage(answer));
addEventListener("message", ({ data }: MessageEvent<Order>) => work(data));
