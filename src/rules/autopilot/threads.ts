import type { Setup } from "./setups.ts";
import type { Outcome } from "./simulation.ts";

// Shares a simulation among threads. Each run has its own dice, so the result does not depend on who played it.

/** A thread is told the fight once, and then each run that it is to play. */
export type Order = { readonly setup: Setup; readonly seed: number } | { readonly run: number };

export interface Answer {
  readonly run: number;
  readonly outcome: Outcome;
}

export interface Thread {
  readonly send: (order: Order) => void;
  /** `isIdle` says that it has answered every order, so that a host may keep it for the next simulation. */
  readonly stop: (isIdle: boolean) => void;
}

export type StartThread = (hear: (answer: Answer) => void, fail: (error: unknown) => void) => Thread;

export interface Simulation {
  /**
   * Those of the first runs, up to the first that is not over. Short fights end first, so counting the later ones too
   * would bend the estimate.
   */
  readonly outcomes: readonly Outcome[];
  /** Whether every run was played. It is rejected if a thread fails. */
  readonly ended: Promise<boolean>;
  readonly cancel: () => void;
}

/** A thread has this many runs in hand, so that it never waits for its host. */
const RUNS_IN_HAND = 4;

export function simulateOn(
  start: StartThread,
  mostThreads: number,
  setup: Setup,
  runs: number,
  seed: number,
): Simulation {
  const outcomes: Outcome[] = [];
  const early = new Map<number, Outcome>();
  const threads: Thread[] = [];
  let given = 0;
  let end: (settle: "done" | "cancelled" | { readonly error: unknown }) => void;
  let isOver = false;

  const ended = new Promise<boolean>((resolve, reject) => {
    end = (how) => {
      if (isOver) return;
      isOver = true;
      for (const thread of threads) thread.stop(how === "done");
      if (typeof how === "string") resolve(how === "done");
      else reject(how.error instanceof Error ? how.error : new Error(String(how.error)));
    };
  });

  function giveNext(thread: Thread | undefined): void {
    if (given < runs) thread?.send({ run: given++ });
  }

  function hear(index: number, { run, outcome }: Answer): void {
    if (isOver) return;
    early.set(run, outcome);
    for (let next = early.get(outcomes.length); next; next = early.get(outcomes.length)) {
      early.delete(outcomes.length);
      outcomes.push(next);
    }
    if (outcomes.length === runs) end("done");
    else giveNext(threads[index]);
  }

  const fail = (error: unknown) => end({ error });
  try {
    for (let index = 0; index < Math.min(mostThreads, Math.ceil(runs / RUNS_IN_HAND)); index++) {
      const thread = start((answer) => hear(index, answer), fail);
      threads.push(thread);
      thread.send({ setup, seed });
    }
    for (let dealt = 0; dealt < RUNS_IN_HAND; dealt++) threads.forEach(giveNext);
  } catch (error) {
    fail(error);
  }
  return { outcomes, ended, cancel: () => end("cancelled") };
}
