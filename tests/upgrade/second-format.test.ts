/** What a table saved with the second format, in French. These files are never edited, nor saved again. */
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { contentSchema, unpackCard } from "../../src/documents/referee/packing.ts";
import { fromMapTool } from "../../src/maptool/exchange/from-maptool.ts";
import { readMapToolFile } from "../../src/maptool/format/index.ts";
import { boardingTrack } from "../../src/rules/autopilot/boarding-replay.ts";
import { massTrack, replayOf, shipTrack } from "../../src/rules/autopilot/replay.ts";
import { parseScenario } from "../../src/rules/campaign/scenario.ts";
import { upgraded } from "../../src/rules/core/upgrade.ts";
import { STORED_SCHEMAS } from "../../src/rules/stored-types.ts";
import { rewritten, saved, SECOND_FOLDER } from "./fixtures.ts";

const savedSecond = (name) => saved(name, SECOND_FOLDER);

test.each([
  ["blockade", shipTrack],
  ["mission", boardingTrack],
  ["battle", massTrack],
])("the second format's replay of the %s plays to its end", (name, track) => {
  const file = savedSecond(`${name}.replay`);
  const { frames, code } = replayOf(track, file);
  expect([code, frames?.length]).toEqual([undefined, file.steps.length + 1]);
});

test("its scenarios and its MapTool campaign keep their terrain, objectives and mission", () => {
  const { terrain, objectives } = savedSecond("blockade").scenes[0];
  expect([terrain.length > 5, objectives.sides.map(({ name }) => name)]).toEqual([true, ["Le convoi", "Le blocus"]]);
  expect(parseScenario(savedSecond("blockade")).scenes[0]).toMatchObject({ terrain, objectives });
  const { scenario } = fromMapTool(readMapToolFile(readFileSync(`${SECOND_FOLDER}/blockade.cmpgn`)));
  expect(scenario.scenes[0]).toMatchObject({ terrain, objectives });
  expect(parseScenario(savedSecond("boarding")).scenes[0].flags.mission).toMatchObject({ stage: "play", round: 3 });
});

test("its world loses no value, and every card unpacks", () => {
  const games = new Set();
  rewritten(savedSecond("world"), (data, kind) => {
    const today = upgraded(kind, kind === "card" ? unpackCard(data) : data);
    if (kind in STORED_SCHEMAS) expect(STORED_SCHEMAS[kind].parse(today)).toMatchObject(today);
    if (kind === "card" && contentSchema.parse(today).events.length > 0) games.add(today.game);
    return data;
  });
  expect([...games]).toEqual(expect.arrayContaining(["crew", "ship", "autopilot", "campaign", "boarding", "mass"]));
});
