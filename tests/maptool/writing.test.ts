import fc from "fast-check";
import { describe, expect, test } from "vitest";
import * as maptool from "../../src/maptool/format/index.ts";
import {
  contentOf,
  entriesOf,
  PIXEL,
  plain,
  sampleAddOn,
  sampleCampaign,
  square,
  tokenXml,
  treeOf,
  zipOf,
} from "./samples.ts";

const { readMapToolFile: read, writeMapToolFile: write } = maptool;
const again = (file) => read(write(file));
const MODEL = "net.rptools.maptool.model.";
const zoneOf = (map) => Object.values(treeOf(write(maptool.createMapFile(map))))[0].zone;

describe("a new file", () => {
  const { campaign } = sampleCampaign();
  const [map] = campaign.maps;

  test.each([
    ["campaign", sampleCampaign()],
    ["map", maptool.createMapFile(map, [PIXEL])],
    ["token", maptool.createTokenFile(map.tokens[0], [PIXEL])],
    ["properties", maptool.createPropertiesFile(campaign.properties, [PIXEL])],
    ["addOn", sampleAddOn()],
  ])("gives its %s back", (member, file) => {
    const { [member]: value, warnings, kind, assets } = again(file);
    expect(plain(value)).toEqual(plain(file[member]));
    expect([kind, warnings, assets]).toEqual([file.kind, [], file.assets]);
  });

  test("has every field that MapTool's loader needs", () => {
    const zone = zoneOf(
      maptool.createMap({
        name: "Bare",
        grid: maptool.createGrid({ type: "hex-vertical" }),
        tokens: [maptool.createToken({ name: "Bare" })],
      }),
    );
    const has = (names: string) => expect.arrayContaining(names.split(" "));
    expect(Object.keys(zone)).toEqual(
      has(
        "id name grid tokenMap tokenOrderedList labels exposedArea topology backgroundPaint initiativeList isVisible unitsPerCell imageScaleX imageScaleY",
      ),
    );
    expect(Object.keys(zone.tokenMap.entry[`${MODEL}Token`])).toEqual(
      has(
        "id imageAssetMap name layer propertyType state isVisible sizeScale scaleX scaleY snapToScale snapToGrid width height tokenShape",
      ),
    );
    expect([zone.topology, zone.initiativeList.tokens, zone.initiativeList.zoneId]).toEqual([
      { curves: "" },
      "",
      zone.id,
    ]);
    expect(Number(zone.grid.hexRatio)).toBeCloseTo(0.866);
  });

  test("points each grid back to its map, even one that came from a file without that", () => {
    const xml = contentOf(write(maptool.createMapFile(map))).replace(/<zone reference.*>/, "");
    const { grid } = read(zipOf({ "content.xml": xml })).map;
    for (const given of [{}, { grid }]) {
      expect(zoneOf(maptool.createMap({ name: "", ...given })).grid.zone).toEqual({ "@_reference": "../.." });
    }
  });

  const bare = (given) => maptool.createMapFile(maptool.createMap({ name: "", ...given }), [PIXEL]);
  const lightSources = [maptool.createLightSource({ name: "", lights: [] })];
  const empty = maptool.createCampaignFile(maptool.createCampaign({ name: "" }));
  test.each([
    ["a plain map", "1.15.0", bare({ image: PIXEL.id })],
    ["a plain campaign", "1.15.0", empty],
    ["walls", "1.16.0", bare({ walls: map.walls })],
    ["a scaled image", "1.16.0", bare({ image: PIXEL.id, imageScaleY: 2 })],
    ["a token's own light", "1.16.0", maptool.createTokenFile(maptool.createToken({ name: "", lightSources }))],
    ["an add-on", "1.16.0", { ...empty, addOns: [maptool.embedAddOn(sampleAddOn())] }],
  ])("with %s asks for MapTool %s", (_, version, file) => {
    expect(again(file).version).toBe(version);
  });

  test("asks for 1.16 once an edit needs it, and keeps the version of its XML", () => {
    const file = again(bare({}));
    expect(again({ ...file, map: { ...file.map, name: "B" } }).version).toBe("1.15.0");
    const saved = entriesOf(write({ ...file, map: { ...file.map, walls: map.walls } }))["properties.xml"];
    expect(saved.match(/(?<=<string>)[^<]+/g)).toEqual(["campaignVersion", "1.15.0", "version", "1.16.0"]);
  });

  test("that is a token has thumbnails, which follow its image", () => {
    const file = maptool.createTokenFile(map.tokens[0], [PIXEL]);
    const image = Buffer.from(PIXEL.bytes).toString("latin1");
    expect(entriesOf(write(file))).toMatchObject({ thumbnail: image, thumbnail_large: image });
    const saved = again(file);
    expect(entriesOf(write({ ...saved, token: { ...saved.token, image: null } }))).not.toHaveProperty("thumbnail");
  });

  test("names a kind of sight by MapTool's class", () => {
    expect(contentOf(write(sampleCampaign()))).toContain(`<${MODEL}SightType>`);
  });

  test("orders its tokens by reference, lowest first", () => {
    expect(zoneOf(map).tokenOrderedList[`${MODEL}Token`]).toEqual([
      { "@_reference": `../../tokenMap/entry[2]/${MODEL}Token` },
      { "@_reference": `../../tokenMap/entry/${MODEL}Token` },
    ]);
  });

  test("lists its images, and describes them with no XML declaration", () => {
    const bytes = write(sampleCampaign());
    expect(Object.values(treeOf(bytes))[0].assetMap.entry).toEqual({
      "net.rptools.lib.MD5Key": { id: PIXEL.id },
      null: "",
    });
    expect(entriesOf(bytes)[`assets/${PIXEL.id}`]).toMatch(/^<net\.rptools\.maptool\.model\.Asset>/);
    expect(entriesOf(bytes)).toHaveProperty([`assets/${PIXEL.id}.png`]);
  });

  test("turns an outline the way that Java does, and joins walls that meet", () => {
    const zone = zoneOf({ ...map, blocking: maptool.createBlocking({ wall: [square(0, 9).reverse()] }) });
    expect(zone.topology.curves["sun.awt.geom.Order1"].map(({ x0, direction }) => `${x0} ${direction}`).sort()).toEqual(
      ["0 1", "9 -1"],
    );
    expect(zone.walls.vertices.vertex).toHaveLength(3);
  });

  test("escapes the accents in an add-on's JSON", () => {
    expect(entriesOf(write(sampleAddOn()))["library.json"]).toContain('"D\\u00e9s"');
  });

  test("rounds integers, and numbers macros", () => {
    const macros = ["a", "b"].map((label) => maptool.createMacro({ label, command: "" }));
    const { token } = again(maptool.createTokenFile(maptool.createToken({ name: "", x: 1.5, facing: 270, macros })));
    expect([token.x, token.facing, token.macros.map(({ index }) => index)]).toEqual([2, -90, [1, 2]]);
  });

  test.each([
    [{ x: NaN }, /as x/],
    [{ id: "7" }, /as id/],
    [{ halo: "red" }, /#rrggbb/],
    [{ layer: "SKY" }, /one of TOKEN/],
  ])("refuses %j", (given, cause) => {
    expect(() => write(maptool.createTokenFile(maptool.createToken({ name: "", ...given })))).toThrow(cause);
  });

  test("keeps any text", () => {
    const text = fc.oneof(
      fc.string({ unit: "binary" }),
      fc.string(),
      fc.constantFrom("__proto__", " ", "]]>", "&amp;", "\r\n"),
    );
    const keeps = fc.property(text, text, (name, value) => {
      const token = maptool.createToken({
        name,
        notes: value,
        properties: new Map([[name, value]]),
        states: new Map([[name, true]]),
      });
      expect(plain(again(maptool.createTokenFile(token)).token)).toEqual(token);
    });
    fc.assert(keeps, { seed: 1, numRuns: 200 });
  });
});

describe("an edit", () => {
  test("keeps unknown fields, entries and values, through a spread too", () => {
    const state = "<state><entry><string>odd</string><list><int>1</int></list></entry></state>";
    const file = read(
      zipOf({ "content.xml": tokenXml(`<name>A</name><future a="1"><b>2</b></future>${state}`), "../extra": "kept" }),
    );
    const bytes = write({ ...file, token: { ...file.token, name: "B", bars: new Map([["Health", 0.5]]) } });
    expect(treeOf(bytes)[`${MODEL}Token`]).toEqual({
      name: "B",
      future: { "@_a": "1", b: "2" },
      state: {
        entry: [
          { string: "odd", list: { int: "1" } },
          { string: "Health", "big-decimal": "0.5" },
        ],
      },
    });
    expect(entriesOf(bytes)["../extra"]).toBe("kept");
  });

  test("to a shared value leaves the other use as it was", () => {
    const file = read(
      zipOf({
        "content.xml": tokenXml(
          '<portraitImage><id>a</id></portraitImage><charsheetImage reference="../portraitImage"/>',
        ),
      }),
    );
    file.token.portrait = "b";
    expect(again(file).token).toMatchObject({ portrait: "b", handout: "a" });
  });

  test("that copies a map gives the copy its own tokens", () => {
    const file = again(sampleCampaign());
    file.campaign.maps.push({ ...file.campaign.maps[0], id: maptool.createId() });
    expect(contentOf(write(file)).match(/<name>Rat</g)).toHaveLength(2);
    expect(contentOf(write(file))).not.toMatch(/reference="[^"]*Zone/);
  });

  test("that removes an image or an add-on removes its entries", () => {
    const file = again(sampleCampaign());
    const bytes = write({ ...file, assets: new Map(), addOns: [] });
    expect(Object.keys(entriesOf(bytes)).sort()).toEqual(["content.xml", "libraries/libraries.json", "properties.xml"]);
  });
});
