import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../../scripts/paths.ts";
import { folderWith } from "../cli/folders.ts";

test("a global install of an unbuilt clone is refused, with the cure", () => {
  const copied = ["scripts/run.mjs", "package-lock.json"].map((path) => [path, readFileSync(join(ROOT, path), "utf8")]);
  const options = { cwd: folderWith(Object.fromEntries(copied)), env: { ...process.env, npm_config_global: "true" } };
  const { status, stderr } = spawnSync(process.execPath, ["scripts/run.mjs", "scripts/build.ts"], options);
  expect([status, String(stderr)]).toEqual([1, expect.stringMatching(/^npm cannot .* Run `npm pack`.*\n$/)]);
});
