import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { writeRelease } from "../../scripts/build/release.ts";
import { BUILT_SYSTEM, filesIn, ROOT } from "../../scripts/paths.ts";
import manifest from "../../system.json" with { type: "json" };
import { contentsOf, folderWith } from "../cli/folders.ts";

const TAG = `v${manifest.version}`;
const REPOSITORY = "https://example.org/owner/name";

test("a release is the manifest with its addresses, an archive that holds the same one, and the MapTool kit", () => {
  const folder = folderWith({ "stale.zip": "" });
  writeRelease(TAG, REPOSITORY, folder);
  const kit = ["deimos-en.cmpgn", "deimos-fr.cmpgn", "deimos.mtlib", "deimos.mtprops"];
  expect(filesIn(folder)).toEqual([...kit, "deimos.zip", "system.json"]);

  const published = readFileSync(join(folder, "system.json"));
  expect(JSON.parse(String(published))).toEqual({
    ...manifest,
    url: "https://example.org/owner/name",
    manifest: "https://example.org/owner/name/releases/latest/download/system.json",
    download: `https://example.org/owner/name/releases/download/v${manifest.version}/deimos.zip`,
  });
  const archive = unzipSync(readFileSync(join(folder, "deimos.zip")));
  expect(Object.keys(archive)).toEqual(filesIn(BUILT_SYSTEM));
  expect(published.equals(archive["system.json"])).toBe(true);
});

test.each([
  ["v999.0.0", REPOSITORY, /The tag is "v999\.0\.0", but .*package\.json asks for/],
  [manifest.version, REPOSITORY, /asks for "v/],
  [TAG, "/", /not the address of a repository/],
  [TAG, "owner/name", /not the address of a repository/],
])("the tag %s in %s is refused, and nothing is written", (tag, repository, cause) => {
  const folder = folderWith({ "system.json": "earlier" });
  expect(() => writeRelease(tag, repository, folder)).toThrow(cause);
  expect(contentsOf(folder)).toEqual({ "system.json": "earlier" });
});

test("a refusal fails the workflow's step, with its cause", () => {
  const args = ["scripts/run.mjs", "scripts/release.ts", "v999.0.0", REPOSITORY];
  const result = spawnSync(process.execPath, args, { cwd: ROOT, encoding: "utf8" });
  expect(result).toMatchObject({ status: 1, stdout: "", stderr: expect.stringMatching(/^The tag is .*\n$/) });
});
