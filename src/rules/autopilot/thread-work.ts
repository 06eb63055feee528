import { playOf } from "./setups.ts";
import { diceOfRun, outcomeOf, type Matchup } from "./simulation.ts";
import type { Answer, Order } from "./threads.ts";

/** What a thread of a simulation does with each order. */
export function workerOf(answer: (answer: Answer) => void): (order: Order) => void {
  let job: { readonly play: Matchup["play"]; readonly seed: number } | undefined;
  return (order) => {
    if ("setup" in order) job = { play: playOf(order.setup), seed: order.seed };
    else if (job) answer({ run: order.run, outcome: outcomeOf(job.play(diceOfRun(job.seed, order.run))) });
  };
}
