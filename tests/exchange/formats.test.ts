// MapTool files and replays outlive the version that wrote them.
import { expect, test, vi } from "vitest";
import { fromMapTool } from "../../src/maptool/exchange/from-maptool.ts";
import { toMapTool } from "../../src/maptool/exchange/to-maptool.ts";
import { getProperty, setProperty, tokensOf } from "../../src/maptool/format/index.ts";
import { replayOf, shipTrack } from "../../src/rules/autopilot/replay.ts";
import { ACTOR_TYPES, parseScenario } from "../../src/rules/campaign/scenario.ts";

// In this file, format 2 has come, and format 1 called the notes `remarks`.
vi.mock("../../src/rules/core/fields.ts", async (real) => ({ ...(await real()), FORMAT: 2 }));
vi.mock("../../src/rules/core/migrations.ts", () => {
  const renamed = ({ remarks, ...data }) => (remarks === undefined ? data : { ...data, notes: remarks });
  const convert = Object.fromEntries(
    ["ship", "crew", "squad", "mass", "scene", "token"].map((kind) => [kind, renamed]),
  );
  return { MIGRATIONS: [{ format: 2, convert: { ...convert, replay: (data) => ({ ...data, name: data.title }) } }] };
});

/** A campaign with one actor on a token and one without, whose stored JSON has then been edited. */
function campaignOf(type: string, format: number) {
  const [system, flags] = [{ notes: "kept" }, { notes: "kept" }];
  const actors = ["placed", "spare"].map((id) => ({ id, type, system }));
  const scenes = [{ id: "scene", flags, tokens: [{ id: "token", actor: "placed", flags }] }];
  const { file } = toMapTool(parseScenario({ format: 2, actors, scenes }), "cmpgn");
  for (const token of tokensOf(file)) {
    for (const [name, json] of token.properties) {
      const edited = json
        .replaceAll('"notes":"kept"', '"remarks":"kept"')
        .replace(/"format":\d/g, `"format":${format}`);
      setProperty(token, name, edited);
    }
  }
  return file;
}

test.each(ACTOR_TYPES)("an older %s is upgraded, with or without a token, and so are flags", (type) => {
  const { scenario, losses } = fromMapTool(campaignOf(type, 1));
  const [scene] = scenario.scenes;
  const holders = [...scenario.actors.map(({ system }) => system), scene.flags, scene.tokens[0].flags];
  expect(holders.map(({ notes }) => notes)).toEqual(["kept", "kept", "kept", "kept"]);
  expect(losses).toEqual([]);
});

test.each(ACTOR_TYPES)("a newer %s is reported, and its token goes back with its data untouched", (type) => {
  const file = campaignOf(type, 3);
  const { scenario, losses } = fromMapTool(file);
  expect(scenario.actors).toEqual([]);
  expect(losses).toEqual([
    { code: "damaged", subjects: ["scene", expect.stringMatching(/^token · DeimosData: “\{"type"/)] },
  ]);
  const [before, after] = [file, toMapTool(scenario, "cmpgn").file].map((each) => tokensOf(each)[0]);
  expect(getProperty(before, "DeimosData")).toContain('"remarks":"kept"');
  expect(getProperty(after, "DeimosData")).toBe(getProperty(before, "DeimosData"));
});

test("an older replay is upgraded", () => {
  const old = { replay: "ship", format: 1, title: "Duel", cast: [], start: [], steps: [], end: [] };
  expect(replayOf(shipTrack, old)).toMatchObject({ recording: { format: 2, name: "Duel" } });
});
