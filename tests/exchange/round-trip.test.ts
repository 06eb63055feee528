// Nothing is lost in silence: what differs after a round trip is listed to the user, or has no meaning.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { ROOT } from "../../scripts/paths.ts";
import { fromMapTool } from "../../src/maptool/exchange/from-maptool.ts";
import { imageOf, PLACEHOLDER } from "../../src/maptool/exchange/images.ts";
import { toMapTool } from "../../src/maptool/exchange/to-maptool.ts";
import * as maptool from "../../src/maptool/format/index.ts";
import { parseScenario, scenarioSchema } from "../../src/rules/campaign/scenario.ts";
import { contentOf, PIXEL, sampleCampaign, zipOf } from "../maptool/samples.ts";
import { differencesBetween } from "./xml-fields.ts";

const NO_MEANING = {
  "ids and counters": ["id", "exposedAreaGUID", "creationTime", "macroButtonLastIndex", "gmMacroButtonLastIndex"],
  "the order of drawing, which is checked apart": ["z"],
  "the last move": ["lastX", "lastY", "lastPath"],
  "what the GM was doing": ["currentZoneId", "currentView", "beingImpersonated", "topologyTypes", "hasUsedFogToolbar"],
  "what MapTool works out again, or never reads": [
    "assetMap",
    "isoWidth",
    "isoHeight",
    "boardChanged",
    "characterSheets",
  ],
  "the same, of a grid": ["grid.cellShape", "grid.edgeLength", "grid.edgeProjection", "grid.minorRadius"],
  "the same, of hexagons": ["grid.lastScale", "grid.cellOffset"],
  "the same, of a list": ["initiativeList.zoneId", "initiativeList.fullUpdate"],
};

/** What MapTool puts in a field that is absent. */
const USUAL = {
  tokenOpacity: "=1",
  notesType: "=text/plain",
  gmNotesType: "=text/plain",
  sightType: "=Normal",
  sizeScale: "=1",
  vblColorSensitivity: "=-1",
  alwaysVisibleTolerance: "=2",
  terrainModifier: "=1",
  terrainModifierOperation: "=NONE",
  terrainModifiersIgnored: "/net.rptools.maptool.model.Token_-TerrainModifierOperation=NONE",
  drawBoard: "=true",
  tokenSelection: "=ALL",
  lightingStyle: "=OVERTOP",
  aStarRounding: "=NONE",
  defaultTokenPropertyType: "=Basic",
  defaultSightType: "=Normal",
};

/** The losses that speak for a field, when they name its token or map, or the definition concerned. */
const SPOKEN_FOR = {
  macros: ["macroPropertiesMap", "macroMap", "macroButtonProperties", "gmMacroButtonProperties"],
  lightKinds: ["lightSourceList", "uniqueLightSources"],
  blocking: ["walls", "topology", "topologyTerrain", "vbl", "hillVbl", "pitVbl", "coverVbl", "mbl"],
  drawingForms: ["drawables", "gmDrawables", "objectDrawables", "backgroundDrawables", "labels"],
  fog: ["exposedArea", "exposedAreaMeta"],
  initiative: ["initiativeList"],
  image: ["imageAssetMap"],
  definitions: ["tokenTypeMap", "tokenStates", "tokenBars"],
  extras: ["lightSourcesMap", "sightTypeMap"],
};

/** Old tables have `result` for `value`, and lack two flags that are then true. */
const tableMeaning = (values) =>
  values
    .replaceAll("/result=", "/value=")
    .split(",")
    .filter((value) => !/^\/(visible|allowLookup)=true$/.test(value))
    .sort()
    .join();

function hasMeaning({ kind, field, part, was, is }) {
  const ignored = Object.values(NO_MEANING).flat();
  if (ignored.includes(field) || ignored.includes(`${field}.${part}`) || was + is === USUAL[field]) return false;
  // Our own record of what MapTool has no place for, and the arrow on a token with no image.
  if (!was && (part === "DeimosToken" || is.endsWith(PLACEHOLDER.id))) return false;
  if (field === "lookupTableMap") return tableMeaning(was) !== tableMeaning(is);
  // A name that tokens used without a definition is given one.
  if (!was && [...SPOKEN_FOR.definitions, "sightTypeMap"].includes(field)) return false;
  // All that is left of the usual sight is its name, its shape, and an arc, which a circle does not have.
  if (field === "sightTypeMap")
    return /distance|multiplier=(?!1\b)|shape=(?!CIRCLE)|Light/.test(was) || part !== "Normal";
  return !(kind === "map" && ["width", "height"].includes(field));
}

function isListed({ kind, name, field, part }, losses) {
  const owner = part && (kind === "campaign" || kind === "properties") ? part : name;
  const places = [field, part].filter(Boolean).map((what) => (owner ? `${owner} · ${what}` : what));
  const isNamed = (subject) =>
    field === "lookupTableMap"
      ? subject.startsWith(`${part} · `)
      : places.some((place) => subject === place || subject.startsWith(`${place}: `));
  return losses.some(({ code, subjects }) =>
    code === "fields" ? subjects.some(isNamed) : SPOKEN_FOR[code]?.includes(field) && subjects.includes(owner),
  );
}

function roundTrip(bytes) {
  const file = maptool.readMapToolFile(bytes);
  const { scenario, losses } = fromMapTool(file);
  const back = maptool.writeMapToolFile(toMapTool(parseScenario(JSON.parse(JSON.stringify(scenario))), file.kind).file);
  return { file, scenario, losses, back, differences: differencesBetween(bytes, back).filter(hasMeaning) };
}

const unlisted = ({ differences, losses }) => differences.filter((one) => !isListed(one, losses));
const placesOf = (differences) => differences.map(({ name, field }) => `${name} ${field}`);

describe("the guard", () => {
  const sample = maptool.writeMapToolFile(sampleCampaign());

  test("passes a campaign whose losses are listed, and fails when any one of them is not", () => {
    const { differences, losses } = roundTrip(sample);
    expect(unlisted({ differences, losses })).toEqual([]);
    for (const code of ["macros", "lightKinds", "blocking", "initiative", "definitions", "extras"]) {
      expect(unlisted({ differences, losses: losses.filter((loss) => loss.code !== code) }), code).not.toEqual([]);
    }
  });

  test("fails when a loss names another subject", () => {
    const { differences, losses } = roundTrip(sample);
    const misnamed = losses.map((loss) => (loss.code === "initiative" ? { ...loss, subjects: ["Attic"] } : loss));
    expect(placesOf(unlisted({ differences, losses: misnamed }))).toContain("Cellar initiativeList");
  });

  test("fails when a token comes back changed", () => {
    const { back, losses } = roundTrip(sample);
    const file = maptool.readMapToolFile(back);
    maptool.tokensOf(file).find(({ name }) => name === "Rat").type = "PC";
    const differences = differencesBetween(sample, maptool.writeMapToolFile(file)).filter(hasMeaning);
    expect(placesOf(unlisted({ differences, losses }))).toEqual(["Rat tokenType"]);
  });

  test.each([
    ["<name>Rat</name>", "Rat · later: “7”"],
    ["<name>Cellar</name>", "Cellar · later: “7”"],
    ["<offsetX>-7</offsetX>", "Cellar · grid"],
    ["<name>Sample</name>", "Sample · later: “7”"],
    ["<campaignProperties>", "Sample · later: “7”"],
    ["</campaign>", "Sample · later"],
  ])("a field of a later MapTool after %s is listed", (place, subject) => {
    const trip = roundTrip(zipOf({ "content.xml": contentOf(sample).replace(place, "$&<later>7</later>") }));
    expect(trip.losses.find(({ code }) => code === "fields").subjects).toContain(subject);
  });

  test("so are an unknown entry of the archive, and data that add-ons have stored", () => {
    const listedWith = (entries) =>
      fromMapTool(maptool.readMapToolFile(zipOf({ "content.xml": contentOf(sample), ...entries })))
        .losses.flatMap(({ subjects }) => subjects)
        .filter((subject) => subject.startsWith("Sample · "));
    const store = (more) => ({ "data/game-data.json": JSON.stringify({ data: [{ type: "addon:", ...more }] }) });
    expect(listedWith({ "sounds/a.ogg": "…", ...store({}) })).toEqual(["Sample · sounds/a.ogg"]);
    expect(listedWith(store({ values: [{ name: "gold" }] }))).toEqual(["Sample · data/game-data.json"]);
  });
});

const REAL = join(ROOT, "../shared/maptool-files");

/** Listing the loss of one of these would not be enough. */
const CARRIED = [
  ...["name", "gmName", "label", "notes", "gmNotes", "tokenType", "tokenShape", "layer", "facing", "x", "y"],
  ...["isVisible", "visibleOnlyToOwner", "ownerList", "ownerType", "hasSight", "sightType", "propertyType", "property"],
  ...["isFlippedX", "isFlippedY", "tokenOpacity", "haloColorValue", "portraitImage", "charsheetImage", "state"],
  ...["width", "height", "scaleX", "scaleY", "sizeScale", "sizeMap", "snapToScale", "snapToGrid", "anchorX", "anchorY"],
];

describe.skipIf(!existsSync(REAL))("real files (skipped without ../shared/maptool-files)", () => {
  // With no name at all, there would be no test to count as skipped.
  const names = existsSync(REAL) ? readdirSync(REAL, { recursive: true }) : ["any.cmpgn"];
  const looksOf = ({ background, image, vision, hasFog, labels }) =>
    JSON.stringify([background, image, vision, hasFog, labels.map(({ text, x, y }) => [text, x, y])]);
  const tablesOf = (file) =>
    maptool
      .campaignPropertiesOf(file)
      ?.tables.map(({ name, roll, entries }) => [name, roll, entries.map(({ min, max, value }) => [min, max, value])]);
  const stacked = (file) => maptool.mapsOf(file).map(({ tokens }) => tokens.toSorted((a, b) => a.z - b.z));

  test.each(names.filter((name) => /\.(rptok|rpmap|cmpgn|mtprops)$/.test(name)))(
    "%s loses nothing that is not listed, in either direction",
    (name) => {
      const trip = roundTrip(readFileSync(join(REAL, name)));
      expect(unlisted(trip)).toEqual([]);
      expect(trip.differences.filter(({ kind, field }) => kind === "token" && CARRIED.includes(field))).toEqual([]);
      const back = maptool.readMapToolFile(trip.back);
      expect(maptool.mapsOf(back).map(looksOf)).toEqual(maptool.mapsOf(trip.file).map(looksOf));
      expect(tablesOf(back)).toEqual(tablesOf(trip.file));
      const returned = stacked(back);
      expect(returned).toMatchObject(
        stacked(trip.file).map((tokens, map) => [
          ...tokens.map(({ id }) => ({ id })),
          ...returned[map].slice(tokens.length).map(() => ({ visible: false })),
        ]),
      );
      expect(fromMapTool(back).scenario).toEqual(trip.scenario);
    },
  );

  test("whichever value of a real token is changed, it comes back or is listed", () => {
    const xml = contentOf(readFileSync(join(REAL, "tok-1.18.2-help.rptok"))).replace(
      /<(macroPropertiesMap|propertyMapCI)>[^]*<\/\1>/g,
      "",
    );
    const values = [...xml.matchAll(/(?<=^ {2}<\w+>)(true|false|-?\d+(\.\d+)?)(?=<)/gm)];
    expect(values.length).toBeGreaterThan(25);
    for (const { 0: value, index } of values) {
      const other = { true: "false", false: "true" }[value] ?? String(Number(value) === 0 ? 1 : Number(value) * 3);
      const changed = xml.slice(0, index) + other + xml.slice(index + value.length);
      expect(unlisted(roundTrip(zipOf({ "content.xml": changed })))).toEqual([]);
    }
  });
});

/** A value for every field that a schema has, and not the usual one. A new field is thus tested as soon as it exists. */
function unusual(node, key, definitions) {
  const GIVEN = { image: "pixel", portrait: "pixel", handout: "pixel", actor: "id", images: [], flags: { note: 1 } };
  if (key in GIVEN) return GIVEN[key];
  if (node.$ref) return unusual(definitions[node.$ref.split("/").at(-1)], key, definitions);
  if ("const" in node) return node.const;
  const [first] = node.anyOf ?? node.oneOf ?? [];
  if (first) return unusual({ default: node.default, ...first }, key, definitions);
  if (node.enum) return node.enum.findLast((value) => value !== node.default);
  // The rules' own data travels whole, as JSON.
  const fields = Object.entries(node.properties ?? {}).filter(([name]) => !RULES_DATA.includes(name));
  const values = {
    object: () => Object.fromEntries(fields.map(([name, field]) => [name, unusual(field, name, definitions)])),
    array: () => Array.from({ length: node.minItems ?? 1 }, () => unusual(node.items, "", definitions)),
    string: () =>
      node.pattern ? ["#123456", maptool.createId("")].find((text) => text.match(node.pattern)) : key || "text",
    boolean: () => !node.default,
    integer: () => (key === "size" ? 70 : 2),
    number: () => 0.75,
  };
  return values[[node.type].flat()[0]]();
}
const RULES_DATA = ["$schema", "system", "rules", "terrain", "mines", "modifiers", "objectives"];

test.each(["cmpgn", "rpmap"])("every field of a scenario comes back from a .%s, or is listed", (kind) => {
  const schema = z.toJSONSchema(scenarioSchema, { io: "input" });
  const images = [{ ...imageOf(PIXEL), id: "pixel" }];
  const scenario = parseScenario({ ...unusual(schema, "", schema.$defs), images });
  expect(scenario.scenes[0].tokens[0]).toMatchObject({ flippedX: true, gmName: "gmName", opacity: 0.75 });
  const { file } = toMapTool(scenario, kind);
  expect(fromMapTool(maptool.readMapToolFile(maptool.writeMapToolFile(file))).scenario).toEqual(scenario);
});
