import { existsSync, readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { InvalidArgumentError, type Command } from "commander";
import { kindOfFileName } from "../maptool/format/files.ts";
import { PATIENCE } from "../rules/autopilot/boarding/matchup.ts";
import { matchupOf, type Unplayable } from "../rules/autopilot/scenario-matchup.ts";
import type { PortableMatchup } from "../rules/autopilot/setups.ts";
import { countdown, intervalOf, reportOf, ROUND_LIMIT, SEEDS } from "../rules/autopilot/simulation.ts";
import type { Outcome, Report } from "../rules/autopilot/simulation.ts";
import { simulateOn } from "../rules/autopilot/threads.ts";
import type { Scenario } from "../rules/campaign/scenario.ts";
import { MOST_FORCES } from "../rules/mass/schema.ts";
import { SIDES } from "../rules/mass/vocabulary.ts";
import { openScenario } from "./files.ts";
import { printable } from "./errors.ts";
import { starterFor } from "./threads.ts";

const MOST_RUNS = 1_000_000;
const MOST_THREADS = 256;
const BAR_WIDTH = 20;
const REDRAW_MS = 100;
/** What a shell reports for a program stopped by Ctrl+C. */
const INTERRUPTED = 130;
/** The build writes them beside this program. */
const SAMPLES_FOLDER = fileURLToPath(new URL("samples", import.meta.url));
const SAMPLES = new Map(
  readdirSync(SAMPLES_FOLDER).map((file) => [basename(file, ".json"), join(SAMPLES_FOLDER, file)]),
);
const SAMPLE_NAMES = [...SAMPLES.keys()].join(", ");

const PROBLEMS: Readonly<Record<Unplayable["code"], string>> = {
  noFighters: "holds no ship, no mass unit and no boarding mission",
  badValue: "is not valid",
  noAttacker: 'holds no squad whose side is "attacker"',
  noDefender: 'holds no squad whose side is "defender"',
  noTarget: 'holds no defender whose role is "hq", which an assassination needs',
  noGenerator: "holds no generator, which a sabotage needs",
  oneSide: "must name at least two sides",
  tooManySides: `names more than the ${SIDES.length} sides that a mass battle can have`,
  tooManyUnits: `holds more than the ${MOST_FORCES} units that a mass battle can have`,
  notSquare: 'must be "square" for ships',
  offMap: "is off the map",
  unknownForce: "names no token or actor of this scenario",
  unknownSide: "names a side that no ship of the scene has",
  unknownShip: "names no token of a ship that has a side",
};

const FIGHT_ENDING = `A fight is drawn if no side is left, or after round ${ROUND_LIMIT}.`;
const MISSION_ENDING = `If nothing has started a mission's clock, it starts in round ${PATIENCE}.`;

function wholeNumber(least: number, most: number) {
  return (typed: string) => {
    if (/^\d+$/.test(typed) && Number(typed) >= least && Number(typed) <= most) return Number(typed);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

async function scenarioIn(path: string): Promise<Scenario> {
  return kindOfFileName(path) ? (await import("./maptool-files.ts")).openMapToolFight(path) : openScenario(path);
}

async function matchupNamed(name: string): Promise<PortableMatchup> {
  const sample = SAMPLES.get(name);
  if (!sample && !existsSync(name)) throw new Error(`${name}: there is no such file. The samples are ${SAMPLE_NAMES}.`);
  const matchup = matchupOf(await scenarioIn(sample ?? name));
  if ("code" in matchup) throw new Error(`${name}: ${matchup.field} ${PROBLEMS[matchup.code]}.`);
  return matchup;
}

const percent = (share: number) => `${(100 * share).toFixed(1)}%`;

/** On standard error, and only on a terminal, so that the result can be piped. A longer line could not be redrawn. */
function showProgress(line: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\u001b[K${line.slice(0, (process.stderr.columns || 80) - 1)}`);
}

/** A bar, the time left, and the first side's chances so far. */
function progressOf(outcomes: readonly Outcome[], runs: number, side: string, seconds: number | undefined): string {
  const done = outcomes.length;
  const bar = "█".repeat(Math.floor((BAR_WIDTH * done) / runs)).padEnd(BAR_WIDTH, "░");
  const { low, high } = intervalOf(outcomes.filter(({ winner }) => winner === side).length, done);
  const estimate = `${printable(side)} wins ${percent(low)} to ${percent(high)}`;
  return [`${bar} ${done}/${runs}`, ...(seconds === undefined ? [] : [`${seconds} s left`]), estimate].join("  ");
}

interface Options {
  readonly runs: number;
  readonly seed: number;
  readonly threads?: number;
  readonly json?: boolean;
}

/** Gives what was finished, which is fewer runs than were asked for if Ctrl+C stops it. */
async function playOut({ setup, sides }: PortableMatchup, { runs, seed, threads }: Options): Promise<Report> {
  const count = threads ?? availableParallelism();
  const { outcomes, ended, cancel } = simulateOn(starterFor(count), count, setup, runs, seed);
  const secondsLeft = countdown(runs);
  const redraw = () =>
    showProgress(progressOf(outcomes, runs, sides[0] ?? "", secondsLeft(outcomes.length, performance.now())));
  const timer = process.stderr.isTTY ? setInterval(redraw, REDRAW_MS) : undefined;
  process.once("SIGINT", cancel);
  await ended.finally(() => {
    process.off("SIGINT", cancel);
    clearInterval(timer);
    showProgress("");
  });
  return reportOf(sides, outcomes);
}

function tableOf({ runs, wins, draws, medianRounds }: Report, ending: string): string {
  const rows = [...Object.entries(wins), ["draws", draws] as const];
  const width = Math.max(...rows.map(([name]) => name.length));
  const lines = rows.map(([name, count]) => {
    const { low, high } = intervalOf(count, runs);
    const figures = `${String(count).padStart(String(runs).length)}  ${percent(count / runs).padStart(6)}`;
    return `${printable(name).padEnd(width)}  ${figures}  (${percent(low)} to ${percent(high)})`;
  });
  return [
    `Wins in ${runs} ${runs === 1 ? "run" : "runs"}, with their 95% intervals:`,
    ...lines,
    `Median length, in rounds: ${medianRounds}. ${ending}`,
  ].join("\n");
}

async function run(name: string, options: Options): Promise<void> {
  const matchup = await matchupNamed(name);
  const report = await playOut(matchup, options);
  if (report.runs < options.runs) {
    console.error(`Cancelled after ${report.runs} of ${options.runs} runs.`);
    process.exitCode = INTERRUPTED;
  }
  const ending = matchup.setup.game === "boarding" ? MISSION_ENDING : FIGHT_ENDING;
  if (report.runs > 0) console.log(options.json ? JSON.stringify(report, null, 2) : tableOf(report, ending));
}

/** The action is asynchronous, so the program must be run with `parseAsync`. */
export function addSimulateCommand(program: Command): void {
  program
    .command("simulate")
    .description("play a ship, mass or boarding scenario many times on autopilot, and give each side's chances")
    .argument("<SCENARIO>", `a scenario's .json file, a MapTool map or campaign, or a sample: ${SAMPLE_NAMES}`)
    .option("--runs <N>", "how many fights to play", wholeNumber(1, MOST_RUNS), 200)
    .option("--seed <S>", "the same seed gives the same result", wholeNumber(0, SEEDS - 1), 1)
    .option(
      "--threads <N>",
      "how many fights to play at once (default: one for each core)",
      wholeNumber(1, MOST_THREADS),
    )
    .option("--json", "print JSON")
    .action(run);
}
