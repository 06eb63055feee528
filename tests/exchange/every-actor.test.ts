// The ways in which converters usually fail, for each kind of actor.
import { describe, expect, test } from "vitest";
import { fromMapTool } from "../../src/maptool/exchange/from-maptool.ts";
import { toMapTool } from "../../src/maptool/exchange/to-maptool.ts";
import * as maptool from "../../src/maptool/format/index.ts";
import { ACTOR_TYPES, parseScenario } from "../../src/rules/campaign/scenario.ts";
import { contentOf, tokenXml, zipOf } from "../maptool/samples.ts";
import { SKIRMISH } from "./scenarios.ts";

const saved = (file) => maptool.readMapToolFile(maptool.writeMapToolFile(file));
const exported = (scenario, kind) => saved(toMapTool(scenario, kind).file);

describe.each(ACTOR_TYPES)("a token of a %s", (type) => {
  const actor = { ...SKIRMISH.actors.find((each) => each.type === type), image: "" };
  const scenes = [{ id: "scene", tokens: [{ id: "token", actor: actor.id, side: "[r: 1d6]" }] }];
  const start = parseScenario({ format: 1, actors: [actor], scenes });
  const fresh = () => exported(start, "rptok").token;
  const imported = (tokens, grid = maptool.createGrid({ size: 100 })) =>
    fromMapTool(saved(maptool.createMapFile(maptool.createMap({ name: "Map", grid, tokens }))));
  const firstOf = (scenario) => maptool.tokensOf(exported(scenario, "cmpgn"))[0];

  test.each([
    [null, null],
    [0, 2],
    [90, 0],
    [180, 6],
    [-90, 4],
  ])("that MapTool faces %s faces %s, and goes back the same", (facing, ours) => {
    const { scenario } = imported([{ ...fresh(), facing }]);
    expect([scenario.scenes[0].tokens[0].facing, firstOf(scenario).facing]).toEqual([ours, facing]);
  });

  test("keeps its square on a shifted grid of small cells, left of and above the origin", () => {
    const grid = maptool.createGrid({ size: 50, offsetX: -10, offsetY: -20 });
    const { scenario } = imported([{ ...fresh(), x: -3 * 50 - 10, y: -2 * 50 - 20 }], grid);
    // The scene starts 5 squares before it.
    expect(scenario.scenes[0]).toMatchObject({ origin: { x: -410, y: -370 }, tokens: [{ x: 5, y: 5, width: 1 }] });
    expect(firstOf(scenario)).toMatchObject({ x: -160, y: -120, snapToGrid: true });
  });

  test("keeps a property type, properties, states and bars of the table's own", () => {
    const token = { ...fresh(), propertyType: "Our own" };
    maptool.setProperty(token, "Debt", "1 200");
    token.states.set("Prone", true);
    token.bars.set("Fuel", 0.25);
    const { scenario, losses } = imported([token]);
    expect([scenario.actors, losses]).toEqual([start.actors, []]);

    const file = exported(scenario, "cmpgn");
    const [back] = maptool.tokensOf(file);
    expect([back.propertyType, back.states, back.bars]).toEqual(["Our own", token.states, token.bars]);
    expect(maptool.getProperty(back, "Debt")).toBe("1 200");
    const defined = file.campaign.properties;
    expect(defined.propertyTypes.get("Our own").map(({ name }) => name)).toContain("Debt");
    expect([...defined.states, ...defined.bars].map(({ name }) => name)).toEqual(
      expect.arrayContaining(["Prone", "Fuel"]),
    );
    // MapTool evaluates what a stat sheet shows.
    const shown = [...defined.propertyTypes.values()]
      .flat()
      .flatMap(({ name, onStatSheet }) => (onStatSheet ? name : []));
    expect(shown).toContain("Altitude");
    expect(shown.filter((name) => ["Side", "Debt", "DeimosData"].includes(name))).toEqual([]);
  });

  test("in a file with a dangling reference is refused whole, with the place", () => {
    const xml = contentOf(maptool.writeMapToolFile(exported(start, "rpmap")));
    const damaged = zipOf({ "content.xml": xml.replace(/reference="[^"]*tokenMap[^"]*"/, 'reference="../gone"') });
    const line = xml.split("\n").findIndex((text) => /reference=.*tokenMap/.test(text)) + 1;
    const cause = `"../gone" leads nowhere. It is on line ${line}, in "tokenOrderedList/`;
    expect(() => maptool.readMapToolFile(damaged)).toThrow(cause);
  });
});

const entry = (key: string, value: string) => `<entry><string>${key}</string>${value}</entry>`;
const pair = (key: string, value: string) => entry(key.toLowerCase(), `<pair><key>${key}</key>${value}</pair>`);

test.each([
  [
    "Loot",
    `<propertyMapCI><store>${pair("HP", "<value>3</value>")}${pair("Loot", "<value><a/></value>")}</store></propertyMapCI>`,
  ],
  ["Loot", `<propertyMap>${entry("HP", "<string>3</string>")}${entry("Loot", "<list><a/></list>")}</propertyMap>`],
  ["Glow", `<state>${entry("Prone", "<boolean>false</boolean>")}${entry("Glow", "<list><a/></list>")}</state>`],
  ["speechMap", `<speechMap>${entry("hello", "<string>Hello!</string>")}</speechMap>`],
  [
    "hasImageTable: “true”",
    "<hasImageTable>true</hasImageTable><terrainModifierOperation>NONE</terrainModifierOperation>",
  ],
  [
    "terrainModifierOperation: “ADD”",
    "<hasImageTable>false</hasImageTable><terrainModifierOperation>ADD</terrainModifierOperation>",
  ],
])("a token's %s, which no scenario holds, is reported (%#)", (extra, xml) => {
  const file = maptool.readMapToolFile(zipOf({ "content.xml": tokenXml(`<name>Rat</name>${xml}`) }));
  file.token.id = maptool.createId("rat");
  expect(fromMapTool(file).losses).toEqual([{ code: "fields", subjects: [`Rat · ${extra}`] }]);
});

test("so are a campaign's kinds of light", () => {
  const properties = maptool.createCampaignProperties({ lightSources: new Map([["Fire", []]]) });
  const campaign = maptool.createCampaign({ maps: [maptool.createMap({ name: "Lair" })], properties });
  expect(fromMapTool(saved(maptool.createCampaignFile(campaign))).losses).toEqual([
    { code: "extras", subjects: ["Fire"] },
  ]);
});
