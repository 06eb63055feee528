// Runs the built command, as a user does.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect } from "vitest";
import packageJson from "../../package.json" with { type: "json" };
import { ROOT } from "../../scripts/paths.ts";
import { folderWith } from "./folders.ts";

/** Runs in a home of its own, so that no real Foundry is ever found. */
export function deimos(args: string[], home = folderWith(), nodeOptions: string[] = []) {
  const env = { ...process.env, HOME: home, USERPROFILE: home, LOCALAPPDATA: home, XDG_DATA_HOME: home };
  return spawnSync(process.execPath, [...nodeOptions, join(ROOT, packageJson.bin.deimos), ...args], {
    cwd: home,
    env,
    encoding: "utf8",
    maxBuffer: Infinity,
  });
}

export function expectRefused(result: ReturnType<typeof deimos>, cause: RegExp) {
  expect(result).toMatchObject({ status: 1, stdout: "" });
  expect(result.stderr).toMatch(cause);
  expect(result.stderr).not.toMatch(/^\s+at /m);
}
