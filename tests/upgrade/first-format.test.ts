import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { fromMapTool } from "../../src/maptool/exchange/from-maptool.ts";
import { readMapToolFile } from "../../src/maptool/format/index.ts";
import { massTrack, replayOf, shipTrack } from "../../src/rules/autopilot/replay.ts";
import { parseScenario } from "../../src/rules/campaign/scenario.ts";
import { FORMAT } from "../../src/rules/core/fields.ts";
import { MIGRATIONS } from "../../src/rules/core/migrations.ts";
import { upgraded } from "../../src/rules/core/upgrade.ts";
import { STORED_SCHEMAS } from "../../src/rules/stored-types.ts";
import { FOLDER, rewritten, saved } from "./fixtures.ts";

const hullsIn = ({ actors, scenes: [{ tokens }] }) =>
  ["Picket one", "Picket two", "Remora"].map((wanted) => {
    const { actor } = tokens.find(({ name }) => name === wanted);
    return actors.find(({ id }) => id === actor).system.hull.value;
  });

const withoutFormats = (json) =>
  JSON.parse(JSON.stringify(json, (key, value) => (key === "format" ? undefined : value)));

test("the first format's scenarios open", () => {
  const [pursuit, boarding, landing] = ["pursuit", "boarding", "landing"].map((name) => parseScenario(saved(name)));
  expect(hullsIn(pursuit)).toEqual([17, 60, 40]);
  expect(pursuit).toMatchObject({ rules: { difficulties: { stunt: 75 } }, scenes: [{ ground: -2 }] });
  expect(boarding.scenes[0].flags.mission.stage).toBe("over");
  const types = [pursuit, boarding, landing].flatMap(({ actors }) => actors.map(({ type }) => type));
  expect(new Set(types)).toEqual(new Set(["ship", "crew", "squad", "mass"]));
});

test("the first format's MapTool campaign opens", () => {
  const { scenario } = fromMapTool(readMapToolFile(readFileSync(`${FOLDER}/pursuit.cmpgn`)));
  expect(hullsIn(scenario)).toEqual([17, 60, 40]);
});

test.each([
  ["duel", shipTrack],
  ["battle", massTrack],
])("the first format's replay of a %s plays to the end that it had", (name, track) => {
  const file = saved(`${name}.replay`, `${FOLDER}-replays`);
  // As when the GM had changed something by hand before the first card.
  file.steps[0].amended = file.start;
  const { frames, code } = replayOf(track, file);
  expect([code, file.format, frames?.length]).toEqual([undefined, 1, file.steps.length + 1]);
  expect(withoutFormats(frames.at(-1).state)).toMatchObject(withoutFormats(file.end));
});

test("the migrations are numbered in a row, and turn the first format's world into valid data once and for all", () => {
  expect([1, ...MIGRATIONS.map(({ format }) => format)]).toEqual(Array.from({ length: FORMAT }, (_, at) => at + 1));
  const kinds = new Set();
  rewritten(saved("world"), (data, kind) => {
    kinds.add(kind);
    const before = structuredClone(data);
    const once = upgraded(kind, data);
    expect(data).toEqual(before);
    // Without its number, as on an unlinked token, it meets every migration again.
    const { format: _format, ...unnumbered } = once;
    expect(upgraded(kind, unnumbered)).toEqual(unnumbered);
    expect(upgraded(kind, {})).toEqual({});
    // A key that the shape drops is a value lost.
    if (kind in STORED_SCHEMAS) expect(STORED_SCHEMAS[kind].parse(once)).toMatchObject(once);
    return data;
  });
  const flags = ["scene", "token", "combat"];
  expect(kinds).toEqual(new Set([...Object.keys(STORED_SCHEMAS), ...flags, "card", "houseRules"]));
});
