import { progressText, simulationView } from "../../presentation/autopilot/simulation.ts";
import type { Text } from "../../presentation/core/text.ts";
import type { PortableMatchup } from "../../rules/autopilot/setups.ts";
import { countdown, reportOf } from "../../rules/autopilot/simulation.ts";
import { simulateOn, type Simulation } from "../../rules/autopilot/threads.ts";
import { presented } from "../forms/controls.ts";
import { startWorker, workerCount } from "./workers.ts";

const RUNS = 200;
/** The same question always gets the same answer. */
const SEED = 1;
const REDRAW_MS = 250;

/** A simulation that runs in workers behind a window, for the `trial` partial to show. */
export interface Trial<Fight extends PortableMatchup = PortableMatchup> {
  /** What it was asked about. Its answer says nothing of anything else. */
  readonly subject: string;
  readonly matchup: Fight;
  readonly simulation: Simulation;
  readonly secondsLeft: ReturnType<typeof countdown>;
  status: "running" | "cancelled" | "done";
}

async function follow(trial: Trial, redraw: () => void): Promise<void> {
  const timer = setInterval(redraw, REDRAW_MS);
  try {
    if (await trial.simulation.ended) trial.status = "done";
  } finally {
    cancel(trial);
    clearInterval(timer);
    redraw();
  }
}

export function startTrial<Fight extends PortableMatchup>(subject: string, matchup: Fight, redraw: () => void) {
  const simulation = simulateOn(startWorker, workerCount(), matchup.setup, RUNS, SEED);
  const trial: Trial<Fight> = { subject, matchup, simulation, secondsLeft: countdown(RUNS), status: "running" };
  void follow(trial, redraw);
  return trial;
}

export function cancel(trial: Trial | undefined): void {
  if (trial?.status !== "running") return;
  trial.status = "cancelled";
  trial.simulation.cancel();
}

/** The trial, unless what it was about has changed. */
export function stillAbout(trial: Trial | undefined, subject: string): Trial | undefined {
  if (trial?.subject === subject) return trial;
  cancel(trial);
  return undefined;
}

/** `ours` is the players' side. */
export function trialView(trial: Trial, labelOf: (side: string) => Text, ours = "friendly") {
  const [{ matchup, status }, { outcomes }] = [trial, trial.simulation];
  const done = outcomes.length;
  const result = done > 0 ? simulationView(reportOf(matchup.sides, outcomes), ours, labelOf) : undefined;
  return presented({
    rows: result?.rows,
    verdict: status === "done" && result?.verdict,
    isRunning: status === "running",
    done,
    total: RUNS,
    progress: progressText(status, done, RUNS, trial.secondsLeft(done, performance.now())),
    length: result?.length,
  });
}
