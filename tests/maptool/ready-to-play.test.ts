import { expect, test } from "vitest";
import { fromMapTool } from "../../src/maptool/exchange/from-maptool.ts";
import { loadKit } from "../../src/maptool/exchange/kit.ts";
import { toPlayableMapTool } from "../../src/maptool/exchange/ready-to-play.ts";
import * as maptool from "../../src/maptool/format/index.ts";
import { parseScenario } from "../../src/rules/campaign/scenario.ts";
import { PIXEL, sampleAddOn, treeOf } from "./samples.ts";

const addOn = sampleAddOn();
addOn.addOn.manifest.namespace = "deimos.vtt";
const button = (label) => [maptool.createMacro({ label, command: `[h, macro("run@lib:deimos.vtt"): "${label}"]` })];
const properties = maptool.createCampaignProperties({
  states: [maptool.createState({ name: "Speed slow", image: PIXEL.id })],
});
const campaign = maptool.createCampaign({ name: "", properties, macros: button("panel"), gmMacros: button("start") });
const KIT = { ...maptool.createCampaignFile(campaign, [PIXEL]), addOns: [maptool.embedAddOn(addOn)] };

const seats = [
  { character: "ilka", station: "helm" },
  { character: "osei", station: "gun" },
];
const scenarioWith = (raider) =>
  parseScenario({
    format: 2,
    name: "Raid",
    actors: [
      { id: "ship", type: "ship", name: "Étoile", player: true, system: { seats } },
      { id: "raider", type: "ship", name: "Raider" },
      { id: "ilka", type: "crew", name: "Ilka", player: true, owners: ["Zoé"] },
      { id: "osei", type: "crew", name: "Osei", player: true },
    ],
    scenes: [
      { id: "title", name: "Title" },
      {
        ...{ id: "orbit", name: "Orbit", width: 60, height: 60 },
        tokens: [
          { id: "a", actor: "ship", x: 30, y: 40, facing: 2 },
          { id: "b", actor: "raider", ...raider, facing: 6 },
        ],
      },
    ],
  });
const SCENARIO = scenarioWith({ x: 36, y: 40 });

const bytesOf = async (scenario) =>
  maptool.writeMapToolFile((await toPlayableMapTool(scenario, "cmpgn", () => KIT)).file);
const opened = async (scenario = SCENARIO) => maptool.readMapToolFile(await bytesOf(scenario));
const named = (file, name) => maptool.tokensOf(file).find((token) => token.name === name);

test("a campaign with actors has the add-on, the buttons, drawn markers, and MapTool's own states and lights", async () => {
  const { addOns, campaign, version, warnings } = await opened();
  expect([addOns.length, version, warnings]).toEqual([1, "1.16.0", []]);
  expect([...campaign.macros, ...campaign.gmMacros].map(({ label }) => label)).toEqual(["panel", "start"]);
  const { states, lightSources, propertyTypes } = campaign.properties;
  expect(states.filter(({ name }) => name === "Speed slow").map(({ image }) => image)).toEqual([PIXEL.id]);
  expect(states.map(({ name }) => name)).toEqual(expect.arrayContaining(["Dead", "Prone", "Other4"]));
  expect(lightSources.get("D20")[2]).toMatchObject({ name: "Torch - 20", lights: [{ radius: 20 }, { radius: 40 }] });
  expect(propertyTypes.has("Deimos ship")).toBe(true);
});

test("seated characters are on the ship's map, each with an owner", async () => {
  const file = await opened();
  expect(named(file, "Ilka")).toMatchObject({ owners: ["Zoé"], ownedByAll: false, visible: true });
  expect(named(file, "Osei")).toMatchObject({ owners: [], ownedByAll: true });
  expect(file.campaign.maps[1].tokens).toContain(named(file, "Ilka"));
});

test.each([
  ["both ships", { x: 36, y: 40 }, { offsetX: "-2900", offsetY: "-3750" }],
  ["the players' ship, if the enemy is far", { x: 59, y: 40 }, { offsetX: "-2600", offsetY: "-3750" }],
])("it opens on the map with the action, centred on %s", async (_, raider, offsets) => {
  const bytes = await bytesOf(scenarioWith(raider));
  const { currentMapId, campaign } = maptool.readMapToolFile(bytes);
  expect(currentMapId).toBe(campaign.maps[1].id);
  expect(Object.values(treeOf(bytes))[0].currentView).toMatchObject({ scale: "1", ...offsets });
});

test("it comes back as it was, with nothing listed", async () => {
  expect(fromMapTool(await opened())).toEqual({ scenario: SCENARIO, losses: [] });
});

test("a character keeps what befell them, and the token of one who was moved into the scene stays", async () => {
  const file = await opened();
  maptool.setProperty(named(file, "Ilka"), "Wounds", "2");
  named(file, "Osei").y = 500;
  const { actors, scenes } = fromMapTool(file).scenario;
  expect(actors.map(({ id, system }) => system.wounds ?? id)).toEqual(["ship", "raider", 2, 0]);
  expect(scenes[1].tokens.map(({ actor }) => actor)).toEqual(["ship", "raider", "osei"]);
});

test("a stock state that the GM changed is listed", async () => {
  const file = await opened();
  file.campaign.properties.states.find(({ name }) => name === "Dead").colour = "#00ff00";
  expect(fromMapTool(file).losses).toEqual([{ code: "definitions", subjects: ["Dead"] }]);
});

test("a campaign of another game does not load the kit, and a missing kit names its cure", async () => {
  const missing = () => loadKit(() => new Uint8Array(), "de");
  const { file } = await toPlayableMapTool(parseScenario({ format: 2, scenes: [{ id: "a" }] }), "cmpgn", missing);
  expect(file.addOns).toEqual([]);
  await expect(toPlayableMapTool(SCENARIO, "cmpgn", missing)).rejects.toThrow(/kit-en\.cmpgn is missing.*Install/);
});
