import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeMapToolFile } from "../../src/maptool/format/index.ts";
import { AWKWARD_NAME, entriesOf, sampleCampaign } from "../maptool/samples.ts";
import { contentsOf, folderWith } from "./folders.ts";
import { deimos, expectRefused } from "./run.ts";

const campaign = writeMapToolFile(sampleCampaign());

function folder() {
  const home = folderWith({ "old.cmpgn": "mine", "empty.cmpgn": "", "folder.cmpgn/file": "" });
  writeFileSync(join(home, "été.cmpgn"), campaign);
  writeFileSync(join(home, "wrong.rptok"), campaign);
  writeFileSync(join(home, "half.cmpgn"), campaign.subarray(0, 500));
  writeFileSync(join(home, "bare.cmpgn"), writeMapToolFile({ ...sampleCampaign(), assets: new Map() }));
  return home;
}

test("inspect --json gives the summary alone, and warns on standard error", () => {
  const { status, stdout, stderr } = deimos(["inspect", "bare.cmpgn", "--json"], folder());
  expect([status, stderr]).toEqual([0, expect.stringMatching(/^warning: bare\.cmpgn: the image \w+ is missing/)]);
  expect(JSON.parse(stdout)).toEqual({
    kind: "cmpgn",
    version: "1.15.0",
    maps: [{ name: "Cellar" }],
    tokens: [
      { name: AWKWARD_NAME, x: -150, y: 250, facing: 135 },
      { name: "Rat", x: 0, y: 0, facing: null },
    ],
    states: ["Prone", "Dead"],
    bars: ["Health"],
  });
});

test("inspect is readable", () => {
  const { stdout } = deimos(["inspect", "été.cmpgn"], folder());
  expect(stdout).toContain("Map Cellar: square grid of 50 px; 2 tokens; 2 walls");
  expect(stdout).toContain("Rat: at 0, 0; no facing");
});

test.each(["new.cmpgn", "été.cmpgn"])("convert to %s loses nothing", (output) => {
  const home = folder();
  expect(deimos(["convert", "été.cmpgn", output], home)).toMatchObject({ status: 0, stderr: "" });
  expect(entriesOf(readFileSync(join(home, output)))).toEqual(entriesOf(campaign));
});

test.each([
  ["inspect none.cmpgn", /none\.cmpgn: there is no such file/],
  ["inspect folder.cmpgn", /is a folder/],
  ["inspect wrong.rptok --json", /wrong\.rptok: the extension is wrong.*\.cmpgn/],
  ["convert empty.cmpgn old.cmpgn", /empty\.cmpgn: the file is empty/],
  ["convert half.cmpgn old.cmpgn", /half\.cmpgn: the file is truncated/],
  ["convert été.cmpgn new.rptok", /cannot become a \.rptok/],
  ["convert été.cmpgn new.txt", /new\.txt: the extension must be/],
  ["convert été.cmpgn none/new.cmpgn", /no folder none/],
  ["convert été.cmpgn folder.cmpgn", /it is a folder/],
])("%s is refused, and changes nothing", (line, cause) => {
  const home = folder();
  const before = contentsOf(home);
  expectRefused(deimos(line.split(" "), home), cause);
  expect(contentsOf(home)).toEqual(before);
});
