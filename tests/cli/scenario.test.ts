import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DIST } from "../../scripts/paths.ts";
import { readMapToolFile } from "../../src/maptool/format/index.ts";
import { parseScenario } from "../../src/rules/campaign/scenario.ts";
import { SKIRMISH } from "../exchange/scenarios.ts";
import { contentsOf, folderWith } from "./folders.ts";
import { deimos, expectRefused } from "./run.ts";

const folder = () =>
  folderWith({
    "été.json": `\ufeff${JSON.stringify(SKIRMISH)}\r\n`,
    "slip.json": JSON.stringify({ format: 1, scenes: [{ id: "a", width: -1 }] }),
    "bare.json": JSON.stringify({ format: 1 }),
    "deep.json": `{"format":1,"scenes":[{"id":"s","flags":{"a":${"[".repeat(20_000)}${"]".repeat(20_000)}}}]}`,
    "old.cmpgn": "precious",
  });

test("a scenario goes to MapTool and back", () => {
  const home = folder();
  expect(deimos(["convert", "été.json", "new.cmpgn"], home)).toMatchObject({ status: 0, stderr: "" });
  expect(deimos(["convert", "new.cmpgn", "back.JSON"], home)).toMatchObject({ status: 0, stderr: "" });
  expect(JSON.parse(readFileSync(join(home, "back.JSON"), "utf8"))).toEqual(parseScenario(SKIRMISH));
});

test("art that is neither in the scenario nor the system's own is said to be left behind", () => {
  const actors = [{ id: "ship", type: "ship", name: "Étoile", player: true, image: "worlds/mine/ship.webp" }];
  const home = folderWith({ "a.json": JSON.stringify({ format: 1, actors }) });
  expect(deimos(["convert", "a.json", "a.cmpgn"], home).stderr).toMatch(/^not carried over: art .*\(Étoile\)\n$/);
});

test.each([
  ["cmpgn", { owners: ["Zoé"] }, /^Wrote a\.cmpgn\n$/],
  ["cmpgn", {}, /\nOnly the GM can play it so far\. .*"player": true/],
  ["rpmap", { player: true }, /\nA \.rpmap cannot hold the add-on/],
])("a .%s of a ship with %j says what is left to do before play", (kind, owned, advice) => {
  const home = folderWith({ "a.json": JSON.stringify({ format: 2, actors: [{ id: "a", type: "ship", ...owned }] }) });
  expect(deimos(["convert", "a.json", `a.${kind}`], home).stdout).toMatch(advice);
});

test("inspect describes a scenario", () => {
  const tokens = [{ id: "a", actor: "ship", x: 3, y: 4, side: "blue" }];
  const actors = [{ id: "ship", type: "ship", name: "Étoile" }];
  const home = folderWith({
    "a.json": JSON.stringify({ format: 1, name: "Raid", actors, scenes: [{ id: "s", name: "Orbit", tokens }] }),
  });
  expect(deimos(["inspect", "a.json"], home).stdout).toBe(
    "Scenario Raid\nScene Orbit: 30 × 20 squares; 1 token\n  Étoile: at 3, 4; side blue\nActors (1): Étoile (ship)\n",
  );
  expect(JSON.parse(deimos(["inspect", "a.json", "--json"], home).stdout)).toMatchObject({
    kind: "json",
    tokens: [{ name: "Étoile", x: 3, y: 4, facing: null }],
  });
});

test("a sample becomes a campaign with the add-on, its art and French buttons, and comes back as it was", () => {
  const [home, sample] = [folderWith(), join(DIST, "cli/samples/corvette-duel.json")];
  expect(deimos(["convert", sample, "duel.cmpgn", "--language", "fr"], home)).toMatchObject({ status: 0, stderr: "" });
  const { addOns, campaign } = readMapToolFile(readFileSync(join(home, "duel.cmpgn")));
  expect(addOns.map(({ manifest }) => manifest.namespace)).toEqual(["deimos.vtt"]);
  expect(campaign.gmMacros.map(({ label }) => label)).toContain("Lancer le combat");
  expect(deimos(["convert", "duel.cmpgn", "back.json"], home)).toMatchObject({ status: 0, stderr: "" });
  expect(JSON.parse(readFileSync(join(home, "back.json"), "utf8"))).toEqual(JSON.parse(readFileSync(sample, "utf8")));
});

test.each([
  ["slip.json old.cmpgn", /slip\.json: scenes\[0\]\.width is not valid/],
  ["deep.json old.cmpgn", /deep\.json: scenes\[0\]\.flags\.a holds lists or objects nested more than 64 deep/],
  ["bare.json new.rptok", /bare\.json: the scenario has no token/],
  ["été.json new.mtlib", /an add-on holds code/],
])("convert %s is refused, and changes nothing", (line, cause) => {
  const home = folder();
  const before = contentsOf(home);
  expectRefused(deimos(["convert", ...line.split(" ")], home), cause);
  expect(contentsOf(home)).toEqual(before);
});
