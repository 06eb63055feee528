import { text } from "../../documents/text.ts";
import type { Text } from "../../presentation/core/text.ts";
import { simulationView } from "../../presentation/autopilot/simulation.ts";
import { pace, reportOf, simulate, type Matchup, type Outcome } from "../../rules/autopilot/simulation.ts";
import { breather } from "../breather.ts";
import { presented } from "../forms/controls.ts";

const RUNS = 100;
/** The same question always gets the same answer. */
const SEED = 1;
const REDRAW_MS = 250;

/** A simulation that runs behind a window, for the `trial` partial to show. */
export interface Trial {
  /** What it was asked about. Its answer says nothing of anything else. */
  readonly subject: string;
  readonly matchup: Matchup;
  outcomes: readonly Outcome[];
  status: "running" | "cancelled" | "done";
}

async function run(trial: Trial, redraw: () => void): Promise<void> {
  const [breathe, timer] = [breather(), setInterval(redraw, REDRAW_MS)];
  try {
    const report = await pace(simulate(trial.matchup, RUNS, SEED), async (outcomes) => {
      trial.outcomes = outcomes;
      await breathe();
      return trial.status === "running";
    });
    trial.status = report ? "done" : "cancelled";
  } catch (error) {
    cancel(trial);
    throw error;
  } finally {
    clearInterval(timer);
    redraw();
  }
}

export function startTrial(subject: string, matchup: Matchup, redraw: () => void): Trial {
  const trial: Trial = { subject, matchup, outcomes: [], status: "running" };
  void run(trial, redraw);
  return trial;
}

export function cancel(trial: Trial | undefined): void {
  if (trial?.status === "running") trial.status = "cancelled";
}

/** The trial, unless what it was about has changed. */
export function stillAbout(trial: Trial | undefined, subject: string): Trial | undefined {
  if (trial?.subject === subject) return trial;
  cancel(trial);
  return undefined;
}

export function trialView({ matchup, outcomes, status }: Trial, labelOf: (side: string) => Text) {
  const done = outcomes.length;
  const result = done > 0 ? simulationView(reportOf(matchup.sides, outcomes), "friendly", labelOf) : undefined;
  return presented({
    rows: result?.rows,
    verdict: status === "done" && result?.verdict,
    isRunning: status === "running",
    progress: text(`autopilot.simulator.${status}`, { done, total: RUNS }),
    length: result?.length,
  });
}
