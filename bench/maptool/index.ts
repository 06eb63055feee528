import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { median, type Benchmark } from "../benchmark.ts";
import { campaignOf, mapsFor, xmlOf } from "./campaign.ts";

const XML_BYTES = 20_000_000;
const ROUNDS = 3;
const READ_ONCE = fileURLToPath(new URL("read-once.ts", import.meta.url));
/** On Linux a process's peak memory starts at its parent's, so the reader is started by a small one. */
const RELAY = 'child_process.execFileSync(process.execPath, process.argv.slice(1), { stdio: "inherit" })';

type Unit = "ms" | "MB";
type Side = "ours" | "peer" | "tenfold";
type Round = Record<Side, Record<Unit, number>>;

/** A file is opened once, so each reading is a cold one, in a fresh process. The sides take turns. */
function measure(): Round[] {
  const folder = mkdtempSync(join(tmpdir(), "deimos-bench-"));
  const readOnce = (side: Side) => {
    const reader = ["--import", "tsx", READ_ONCE, side, join(folder, side)];
    const output = execFileSync(process.execPath, ["-e", RELAY, "--", ...reader], { encoding: "utf8" });
    const [ms = NaN, MB = NaN] = output.split(" ").map(Number);
    return { ms, MB };
  };
  try {
    const maps = mapsFor(XML_BYTES);
    const campaign = campaignOf(maps);
    writeFileSync(join(folder, "ours"), campaign);
    writeFileSync(join(folder, "peer"), xmlOf(campaign));
    writeFileSync(join(folder, "tenfold"), campaignOf(10 * maps));
    return Array.from({ length: ROUNDS }, () => ({
      ours: readOnce("ours"),
      peer: readOnce("peer"),
      tenfold: readOnce("tenfold"),
    }));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

let rounds: Round[] | undefined;

function compare(one: Side, other: Side, unit: Unit): Benchmark["run"] {
  return () => {
    const all = (rounds ??= measure());
    const figure = (side: Side) => median(all.map((round) => round[side][unit]));
    const detail = [one, other].map((side) => `${side} ${figure(side).toFixed(0)} ${unit}`).join(", ");
    return { ratio: figure(one) / figure(other), detail };
  };
}

export const maptoolBenchmarks: readonly Benchmark[] = [
  {
    name: "Reading a 20 MB campaign against fast-xml-parser",
    target: { atLeast: 1.5 },
    run: compare("peer", "ours", "ms"),
  },
  { name: "Its peak memory against fast-xml-parser", target: { atMost: 1 }, run: compare("ours", "peer", "MB") },
  { name: "Reading a campaign ten times the size", target: { atMost: 12 }, run: compare("tenfold", "ours", "ms") },
];
