import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeMapToolFile } from "../../src/maptool/format/index.ts";
import {
  AWKWARD_NAME,
  entriesOf,
  IN_CP1252,
  sampleCampaign,
  SMALL_FILES,
  tokenXml,
  zipOf,
} from "../maptool/samples.ts";
import { contentsOf, folderWith } from "./folders.ts";
import { deimos, expectRefused } from "./run.ts";

const campaign = writeMapToolFile(sampleCampaign());

function folder() {
  const home = folderWith({ "old.cmpgn": "mine", "empty.cmpgn": "", "folder.cmpgn/file": "" });
  writeFileSync(join(home, "été.cmpgn"), campaign);
  writeFileSync(join(home, "wrong.rptok"), campaign);
  writeFileSync(join(home, "half.cmpgn"), campaign.subarray(0, 500));
  writeFileSync(join(home, "bare.cmpgn"), writeMapToolFile({ ...sampleCampaign(), assets: new Map() }));
  writeFileSync(join(home, "cp1252.rptok"), IN_CP1252);
  for (const [kind, bytes] of Object.entries(SMALL_FILES)) writeFileSync(join(home, `mine.${kind}`), bytes);
  return home;
}

test("inspect --json gives the summary alone, and warns on standard error", () => {
  const { status, stdout, stderr } = deimos(["inspect", "bare.cmpgn", "--json"], folder());
  expect([status, stderr]).toEqual([0, expect.stringMatching(/^warning: bare\.cmpgn: the image \w+ is missing/)]);
  expect(JSON.parse(stdout)).toEqual({
    kind: "cmpgn",
    version: "1.16.0",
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

test.each([
  ["mtmacro", "Macro\n  Combat / Hit: 2 lines\n"],
  ["mtmacset", "Set of macros\n  Combat / Hit: 2 lines\n  Combat / Hit: 2 lines\n"],
  ["mttable", "Table\nWeather: 1 row; rolls d6\n  1 to 6: Rain\n"],
])("inspect reads a .%s", (kind, stdout) => {
  expect(deimos(["inspect", `mine.${kind}`], folder())).toMatchObject({ status: 0, stdout });
});

test.each(["inspect cp1252.rptok", "convert cp1252.rptok new.json"])("%s warns of its letters", (line) => {
  expect(deimos(line.split(" "), folder()).stderr).toMatch(/^warning: cp1252\.rptok: .*not saved in UTF-8.*"Zo\ufffd"/);
});

test("millions of empty elements are refused within a heap of 1 GB", () => {
  const home = folderWith();
  writeFileSync(join(home, "many.rptok"), zipOf({ "content.xml": tokenXml("<a/>".repeat(7_000_000)) }));
  expectRefused(deimos(["inspect", "many.rptok"], home, ["--max-old-space-size=1024"]), /many\.rptok: it is too large/);
});

test("nearly as many are converted within the same heap", () => {
  const home = folderWith();
  const inside = `<id><baGUID>${"A".repeat(22)}==</baGUID></id>${"<a/>".repeat(6_400_000)}`;
  writeFileSync(join(home, "many.rptok"), zipOf({ "content.xml": tokenXml(inside) }));
  expect(deimos(["convert", "many.rptok", "a.json"], home, ["--max-old-space-size=1024"]).status).toBe(0);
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
  ["convert mine.mttable new.json", /mine\.mttable: this is a MapTool table/],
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
