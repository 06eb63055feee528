import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseScenario } from "../../src/rules/campaign/scenario.ts";
import { SKIRMISH } from "../exchange/scenarios.ts";
import { contentsOf, folderWith } from "./folders.ts";
import { deimos, expectRefused } from "./run.ts";

const folder = () =>
  folderWith({
    "été.json": `\ufeff${JSON.stringify(SKIRMISH)}\r\n`,
    "slip.json": JSON.stringify({ format: 1, scenes: [{ id: "a", width: -1 }] }),
    "bare.json": JSON.stringify({ format: 1 }),
    "old.cmpgn": "precious",
  });

test("a scenario goes to MapTool and back, and what is left behind is said", () => {
  const home = folder();
  const out = deimos(["convert", "été.json", "new.cmpgn"], home);
  expect(out).toMatchObject({ status: 0, stderr: expect.stringMatching(/^not carried over: art .*\(Étoile\)\n$/) });
  expect(deimos(["convert", "new.cmpgn", "back.JSON"], home)).toMatchObject({ status: 0, stderr: "" });
  expect(JSON.parse(readFileSync(join(home, "back.JSON"), "utf8"))).toEqual(parseScenario(SKIRMISH));
});

test.each([
  ["slip.json old.cmpgn", /slip\.json: scenes\[0\]\.width is not valid/],
  ["bare.json new.rptok", /bare\.json: the scenario has no token/],
  ["été.json new.mtlib", /an add-on holds code/],
])("convert %s is refused, and changes nothing", (line, cause) => {
  const home = folder();
  const before = contentsOf(home);
  expectRefused(deimos(["convert", ...line.split(" ")], home), cause);
  expect(contentsOf(home)).toEqual(before);
});
