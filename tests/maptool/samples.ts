// Files of our own making, and an independent view of what a file holds.
import { XMLParser } from "fast-xml-parser";
import { strFromU8, unzipSync, zipSync } from "fflate";
import * as maptool from "../../src/maptool/format/index.ts";

export const PIXEL = maptool.createAsset(
  "pixel",
  Uint8Array.from(
    Buffer.from(
      "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==",
      "base64",
    ),
  ),
);
export const AWKWARD_NAME = `<b>"L’Étoile" & [r: 1d6]</b>`;

/** Anticlockwise on the screen, as Java keeps an outline. */
export const square = (from: number, to: number) => [
  { x: from, y: from },
  { x: from, y: to },
  { x: to, y: to },
  { x: to, y: from },
];

export function sampleAddOn() {
  return maptool.createAddOnFile(
    { name: "Dés", namespace: "org.example.dice", version: "1.0" },
    { events: [{ name: "onInit", mts: "start" }], files: { "mtscript/start.mts": "[r: 'prêt']" } },
  );
}

export function sampleCampaign() {
  const id = maptool.createId;
  const torch = maptool.createLightSource({
    id: id("torch"),
    name: "Torch",
    lights: [maptool.createLight({ radius: 20, lumens: 60, paint: { colour: "#ffaa0080" } })],
  });
  const hero = maptool.createToken({
    id: id("hero"),
    name: AWKWARD_NAME,
    x: -150,
    y: 250,
    z: 2,
    facing: 135,
    image: PIXEL.id,
    notes: "one\r\ntwo",
    owners: ["Zoé"],
    properties: new Map([["Hit Points", "12 / 40"]]),
    states: new Map([["Prone", true]]),
    bars: new Map([["Health", 0.3]]),
    macros: [maptool.createMacro({ index: 1, label: "Roll", command: "[r: 1d6 < 3]" })],
    lights: [torch.id],
    footprints: new Map([["square", maptool.footprintsFor("square")[5].id]]),
    blocking: maptool.createBlocking({ wall: [square(0, 10)] }),
  });
  const map = maptool.createMap({
    id: id("cellar"),
    name: "Cellar",
    grid: maptool.createGrid({ size: 50, offsetX: -7 }),
    background: { image: PIXEL.id, scale: 1 },
    tokens: [hero, maptool.createToken({ id: id("rat"), name: "Rat", z: 1, image: PIXEL.id })],
    blocking: maptool.createBlocking({ wall: [square(0, 100), square(25, 75).reverse()] }),
    walls: [
      maptool.createWall({ from: { x: 0, y: 0 }, to: { x: 50.5, y: 0 } }),
      maptool.createWall({ from: { x: 50.5, y: 0 }, to: { x: 9, y: 9 }, sight: "Disabled" }),
    ],
    initiative: { entries: [{ tokenId: hero.id, value: "17", holding: false }], current: 0, round: 1 },
  });
  const properties = maptool.createCampaignProperties({
    propertyTypes: new Map([["Basic", [maptool.createProperty({ name: "Hit Points", onStatSheet: true })]]]),
    states: [
      maptool.createState({ name: "Prone", image: PIXEL.id, corner: "NORTH_EAST" }),
      maptool.createState({ name: "Dead" }),
    ],
    bars: [maptool.createBar({ name: "Health" })],
    lightSources: new Map([["Fire", [torch]]]),
  });
  const macros = [maptool.createMacro({ index: 1, label: "Hello", command: "Hello" })];
  const file = maptool.createCampaignFile(
    maptool.createCampaign({ id: id("campaign"), name: "Sample", maps: [map], properties, macros }),
    [PIXEL],
  );
  file.addOns.push(maptool.embedAddOn(sampleAddOn()));
  return file;
}

export const zipOf = (entries: Record<string, string | Uint8Array>) =>
  zipSync(Object.fromEntries(Object.entries(entries).map(([name, held]) => [name, Buffer.from(held)])));
export const tokenXml = (inside: string) =>
  `<net.rptools.maptool.model.Token>${inside}</net.rptools.maptool.model.Token>`;
export const IN_CP1252 = zipSync({ "content.xml": Buffer.from(tokenXml("<name>Zoé</name>"), "latin1") });

const model = (name: string, inside: string) =>
  `<net.rptools.maptool.model.${name}>${inside}</net.rptools.maptool.model.${name}>`;
const MACRO = model("MacroButtonProperties", "<label>Hit</label><group>Combat</group><command>a\nb</command>");
const ROW = model("LookupTable_-LookupEntry", "<min>1</min><max>6</max><value>Rain</value>");
export const SMALL_FILES = {
  mtmacro: zipOf({ "content.xml": MACRO }),
  mtmacset: zipOf({ "content.xml": `<list>${MACRO}${MACRO}</list>` }),
  mttable: zipOf({
    "content.xml": model(
      "LookupTable",
      `<entryList>${ROW}</entryList><name>Weather</name><defaultRoll>d6</defaultRoll>`,
    ),
  }),
};

export const contentOf = (file: Uint8Array) => strFromU8(file[0] === 0x50 ? unzipSync(file)["content.xml"] : file);

/** Each entry as text, which compares much faster than bytes do. */
export function entriesOf(file: Uint8Array) {
  const entries = file[0] === 0x50 ? unzipSync(file) : { "content.xml": file };
  return Object.fromEntries(
    Object.entries(entries).map(([name, bytes]) => [name, Buffer.from(bytes).toString("latin1")]),
  );
}

/** The data alone, without what remembers where it was read. */
export const plain = (value: unknown) => structuredClone(value);

/** The XML as another parser reads it. `$` in a path is spelled as in a tag. */
export function treeOf(file: Uint8Array) {
  const attributeValueProcessor = (name: string, value: string) =>
    name === "reference" ? value.replaceAll("$", "_-") : value;
  const parser = new XMLParser({
    ignoreAttributes: false,
    parseTagValue: false,
    htmlEntities: true,
    attributeValueProcessor,
  });
  return parser.parse(contentOf(file).replaceAll("\r\n", "\n"));
}
