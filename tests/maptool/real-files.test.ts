// Files by MapTool's users are not ours to ship. These tests skip when ../shared/maptool-files is absent.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ROOT } from "../../scripts/paths.ts";
import * as maptool from "../../src/maptool/format/index.ts";
import { entriesOf, plain, treeOf } from "./samples.ts";

const FOLDER = join(ROOT, "../shared/maptool-files");
const isPresent = existsSync(FOLDER);
const [header = [], ...lines] = isPresent
  ? readFileSync(join(FOLDER, "INDEX.tsv"), "utf8")
      .trimEnd()
      .split("\n")
      .map((line) => line.split("\t"))
  : [];
const rows = lines.map((cells) => Object.fromEntries(header.map((column, index) => [column, cells[index]])));
const isRefused = (row) => row.notes.includes("MapTool would refuse it");
const bytesOf = (name: string) => readFileSync(join(FOLDER, name));
const open = (name: string) => maptool.readMapToolFile(bytesOf(name), { name });
const again = (file) => maptool.readMapToolFile(maptool.writeMapToolFile(file));
const GRIDS = { SquareGrid: "square", HexGridHorizontal: "hex-horizontal" };

describe.skipIf(!isPresent)("real files (skipped without ../shared/maptool-files)", () => {
  const readable = rows.filter((row) => !isRefused(row));
  const withXml = readable.filter(({ kind }) => kind !== "mtlib");

  test.each(withXml)("$file has the counts of the index", (row) => {
    const file = open(row.file);
    const [tokens, properties] = [maptool.tokensOf(file), maptool.campaignPropertiesOf(file)];
    expect([file.kind, file.version ?? "none (bare XML)"]).toEqual([row.kind, row.maptool_version]);
    expect([
      maptool.mapsOf(file).length,
      tokens.length,
      properties?.states.length ?? 0,
      properties?.bars.length ?? 0,
      file.assets.size,
    ]).toEqual([row.zones, row.tokens, row.states_defined, row.bars_defined, row.assets].map(Number));
    expect(maptool.mapsOf(file).map(({ grid }) => grid.type)).toEqual(row.grids ? [GRIDS[row.grids]] : []);
    const first = tokens
      .slice(0, 1)
      .map(({ name, x, y, facing, states }) =>
        [name, x, y, facing ?? "absent", [...states.values()].filter(Boolean).length].join(),
      );
    expect(first).toEqual(
      row.first_name
        ? [[row.first_name, row.first_x, row.first_y, row.first_facing, row.first_token_states].join()]
        : [],
    );
    for (const { id, bytes } of file.assets.values()) expect(maptool.createAsset("", bytes).id).toBe(id);
  });

  test.each(readable.filter(({ kind }) => kind === "mtlib"))(
    "$file has the manifest and macros of the index",
    (row) => {
      const { manifest, files } = open(row.file).addOn;
      expect(row.notes).toContain(`namespace ${manifest.namespace} v${manifest.version};`);
      expect(row.notes).toContain(` ${[...files.keys()].filter((path) => path.endsWith(".mts")).length} .mts`);
    },
  );

  test.each(rows.filter(isRefused))("$file is refused", (row) => {
    expect(() => open(row.file)).toThrow(`${row.file}: the add-on's manifest is not at the zip root`);
  });

  test.each(readable)("$file is written back with every entry unchanged", (row) => {
    expect(entriesOf(maptool.writeMapToolFile(open(row.file)))).toEqual(entriesOf(bytesOf(row.file)));
  });

  test.each(withXml.filter(({ tokens }) => tokens > 0))("renaming a token in $file changes nothing else", (row) => {
    const file = open(row.file);
    maptool.tokensOf(file)[0].name = "Renamed";
    const written = JSON.stringify(treeOf(maptool.writeMapToolFile(file)));
    expect(JSON.parse(written.replace('"Renamed"', JSON.stringify(row.first_name)))).toEqual(treeOf(bytesOf(row.file)));
  });

  test.each(withXml.filter(({ kind }) => kind === "cmpgn"))(
    "$file keeps the rest when what they refer to is removed",
    (row) => {
      const file = open(row.file);
      file.campaign.maps[0].tokens.shift();
      file.campaign.maps[0].exposed = [
        [
          { x: 0, y: 0 },
          { x: 0, y: 5 },
          { x: 5, y: 5 },
        ],
      ];
      file.campaign.properties.states.shift();
      file.campaign.properties.lightSources.clear();
      maptool.setProperty(file.campaign.maps[0].tokens[0], "Mood", "grim");
      expect(plain(again(file).campaign)).toEqual(plain(file.campaign));
    },
  );

  test("a token moves from an old campaign to a file of its own", () => {
    const [token] = maptool.tokensOf(open("cmp-1.3b61-ditv.cmpgn")).slice(-1);
    expect(plain(again(maptool.createTokenFile(token)).token)).toEqual(plain(token));
  });

  test("bars, missing images and embedded add-ons are as the index notes", () => {
    expect(open("tok-1.14.3-traveller-pc.rptok").token.bars.size).toBe(3);
    expect(open("props-legacy-tables.mtprops").warnings).toHaveLength(115);
    expect(open("cmp-dev-addon.cmpgn").addOns.map(({ bytes }) => maptool.readMapToolFile(bytes).kind)).toEqual([
      "mtlib",
      "mtlib",
    ]);
  });
});
