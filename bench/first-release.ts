import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { DIST, ROOT } from "../scripts/paths.ts";
import { matchupOf } from "../src/rules/autopilot/scenario-matchup.ts";
import type { Pilot } from "../src/rules/autopilot/pilot.ts";
import { shipMatchup } from "../src/rules/autopilot/ship-matchup.ts";
import { simulate } from "../src/rules/autopilot/simulation.ts";
import { parseScenario } from "../src/rules/campaign/scenario.ts";
import { scripted, type Script } from "./autopilot/rivals.ts";
import { inTurns, type Benchmark } from "./benchmark.ts";

// Today's simulator against the first release's, which is taken from git's history and built.

const COMMIT = "d120ec0";
const FOLDER = join(ROOT, ".cache", COMMIT);
const SAMPLES = join(FOLDER, "dist/cli/samples");
const DUELS = 1000;
/** Each pilot flies each side with the same dice, so that two pilots that play alike come out exactly even. */
const SEED = 1;
/** Makes a program print its processor time as it ends, with every thread and the compiler counted. */
const TIMED = `data:text/javascript,process.on("exit",()=>{const t=process.cpuUsage();console.error(t.user+t.system)})`;

function buildFirstRelease(): void {
  if (existsSync(SAMPLES)) return;
  mkdirSync(FOLDER, { recursive: true });
  const input = execFileSync("git", ["archive", COMMIT], { cwd: ROOT, maxBuffer: Infinity });
  execFileSync("tar", ["-x", "-C", FOLDER], { input });
  const script = 'await (await import("./scripts/build/library.ts")).buildCommand()';
  execFileSync(process.execPath, ["--import", "tsx", "--input-type=module", "--eval", script], { cwd: FOLDER });
}

function millisecondsOf(dist: string, ...args: string[]): Promise<number> {
  const command = ["--import", TIMED, join(dist, "cli/deimos.js"), "simulate", ...args];
  const { status, stderr } = spawnSync(process.execPath, command, { encoding: "utf8" });
  if (status !== 0) throw new Error(stderr);
  return Promise.resolve(Number(stderr) / 1000);
}

function speedOn(sample: string, runs: number, turns: number): Benchmark {
  const args = [join(SAMPLES, `${sample}.json`), "--runs", String(runs)];
  return {
    name: `First release: its processor time against today's, for ${runs} of ${sample}`,
    target: { atLeast: 3 },
    run() {
      buildFirstRelease();
      return inTurns(
        turns,
        () => millisecondsOf(join(FOLDER, "dist"), ...args),
        () => millisecondsOf(DIST, ...args, "--threads", "1"),
      );
    },
  };
}

/** The first release does not export its pilot, which reads the same battles and gives the same commands as today's. */
async function firstPilot(): Promise<Pilot> {
  const folder = join(FOLDER, "src/rules/autopilot");
  const copy = join(folder, "exported-pilot.ts");
  writeFileSync(copy, `${readFileSync(join(folder, "pilot.ts"), "utf8")}export { autopilot };\n`);
  // The compiler cannot see that file.
  const { autopilot } = (await import(pathToFileURL(copy).href)) as { autopilot: Script };
  return scripted(autopilot);
}

const strength: Benchmark = {
  name: "First release: today's pilot's share of decided duels against its pilot",
  target: { atLeast: 0.48 },
  async run() {
    buildFirstRelease();
    const pilot = await firstPilot();
    const tallies = readdirSync(SAMPLES)
      .filter((file) => file.endsWith("-duel.json"))
      .map((file) => {
        const matchup = matchupOf(parseScenario(JSON.parse(readFileSync(join(SAMPLES, file), "utf8"))));
        if (!("entries" in matchup)) throw new Error(`${file} is no ship fight`);
        const reports = matchup.sides.map((old) => {
          const entries = matchup.entries.map((entry) => (entry.side === old ? { ...entry, pilot } : entry));
          const { runs, wins, draws } = simulate(shipMatchup(matchup.start, entries), DUELS / 2, SEED);
          return { won: runs - draws - (wins[old] ?? 0), decided: runs - draws };
        });
        return { name: basename(file, "-duel.json"), reports };
      });
    const shareOf = (reports: readonly { won: number; decided: number }[]) =>
      reports.reduce((sum, { won }) => sum + won, 0) / reports.reduce((sum, { decided }) => sum + decided, 0);
    const each = tallies.map(({ name, reports }) => `${name} ${Math.round(100 * shareOf(reports))}%`);
    return { ratio: shareOf(tallies.flatMap(({ reports }) => reports)), detail: `${DUELS} each: ${each.join(", ")}` };
  },
};

const DUEL_SAMPLES = ["corvette", "interceptor", "frigate", "cruiser", "squadron"].map((ship) => `${ship}-duel`);

export const firstReleaseBenchmarks: readonly Benchmark[] = [
  ...[...DUEL_SAMPLES, "cruiser-hunt", "pitched-battle"].map((sample) => speedOn(sample, 200, 7)),
  ...["corvette-duel", "cruiser-hunt", "pitched-battle"].map((sample) => speedOn(sample, 2000, 3)),
  strength,
];
