// Uses the built package by its name, as a dependent project does.
import { spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tool } from "../../scripts/node.ts";
import { ROOT } from "../../scripts/paths.ts";
import { folderWith } from "../cli/folders.ts";

function runInProject(files: Record<string, string>, args: string[]) {
  const cwd = folderWith(files);
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(ROOT, join(cwd, "node_modules/deimos-vtt"), "junction");
  return spawnSync(process.execPath, args, { cwd, encoding: "utf8" });
}

test("plain Node imports deimos-vtt/rules", () => {
  const source = `import { ship } from "deimos-vtt/rules";
    console.log(JSON.stringify([ship.arcsOf(0, { x: 0, y: 0 }, { x: 0, y: -3 }), ship.shieldMarker({ value: 0, max: 30 })]));`;
  expect(runInProject({ "use.mjs": source }, ["use.mjs"])).toMatchObject({ stderr: "", stdout: '[["fore"],5]\n' });
});

test("its types resolve, and reject a wrong argument", () => {
  const source = `import { ship } from "deimos-vtt/rules";
    export const chance: number = ship.hitChance(40, 60);
    // @ts-expect-error The bonus is a number.
    ship.hitChance("40", 60);`;
  const args = [tool("typescript/bin/tsc"), "--noEmit", "--strict", "--module", "nodenext", "use.mts"];
  expect(runInProject({ "use.mts": source }, args)).toMatchObject({ stdout: "", status: 0 });
});
