import { readFileSync } from "node:fs";
import { join } from "node:path";
import { strFromU8 } from "fflate";
import { expect, test } from "vitest";
import { BUILT_SYSTEM, ROOT } from "../../scripts/paths.ts";
import { readKit } from "../maptool/addon/stand-in.ts";

const termsIn = (folder: string) => readFileSync(join(folder, "LICENSE"), "utf8").trim();

function expectNotices(shipped: string, packages: string[]) {
  expect(shipped.startsWith(termsIn(ROOT))).toBe(true);
  expect(packages.filter((name) => !shipped.includes(termsIn(join(ROOT, "node_modules", name))))).toEqual([]);
}

test("the system carries our licence, and that of each package in its scripts", () => {
  expectNotices(termsIn(BUILT_SYSTEM), ["@noble/hashes", "fflate", "morphdom", "pure-rand", "zod"]);
});

test("so does the add-on", () => {
  const { manifest, files } = readKit("deimos", "mtlib").addOn;
  expectNotices(strFromU8(files.get(manifest.licenseFile)), ["core-js", "zod"]);
});
