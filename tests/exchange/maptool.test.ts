import fc from "fast-check";
import { expect, test } from "vitest";
import en from "../../lang/en.json" with { type: "json" };
import { fromMapTool } from "../../src/maptool/exchange/from-maptool.ts";
import { LOSS_CODES } from "../../src/maptool/exchange/losses.ts";
import { PROPERTY_TYPES } from "../../src/maptool/exchange/properties.ts";
import { toMapTool } from "../../src/maptool/exchange/to-maptool.ts";
import * as maptool from "../../src/maptool/format/index.ts";
import { parseScenario } from "../../src/rules/campaign/scenario.ts";
import { AWKWARD_NAME, PIXEL, square } from "../maptool/samples.ts";
import { scenarios, SKIRMISH } from "./scenarios.ts";

const saved = (file) => maptool.readMapToolFile(maptool.writeMapToolFile(file));
const exported = (json, kind = "cmpgn") => saved(toMapTool(parseScenario(json), kind).file);
const imported = (map) =>
  fromMapTool(saved(maptool.createMapFile(maptool.createMap({ name: "Map", ...map }), [PIXEL])));
const places = (file) => maptool.tokensOf(file).map(({ name, x, y, facing }) => [name, x, y, facing].join());

test.each([
  ["cmpgn", 3],
  ["rpmap", 1],
])("any scenario comes back unchanged from a .%s", { timeout: 120_000 }, (kind, mostScenes) => {
  const comesBack = (scenario) => void expect(fromMapTool(exported(scenario, kind)).scenario).toEqual(scenario);
  fc.assert(fc.property(scenarios(mostScenes), comesBack), { seed: 7, numRuns: 150 });
});

test("a ship made in MapTool keeps its portrait", () => {
  const token = maptool.createToken({ name: "Barge", portrait: PIXEL.id, propertyType: PROPERTY_TYPES.ship });
  const { actors, images } = imported({ tokens: [token] }).scenario;
  expect([actors[0].image, images[0].id]).toEqual([PIXEL.id, PIXEL.id]);
});

test("a ship is a token on its square, with its stats and markers", () => {
  const file = exported(SKIRMISH);
  const [ship] = maptool.tokensOf(file);
  expect(ship).toMatchObject({ name: "Étoile", x: 400, y: 600, facing: 0, snapToGrid: true, shape: "TOP_DOWN" });
  expect(Object.fromEntries(ship.properties)).toMatchObject({ Hull: "45 / 60", Altitude: "-3", Side: "blue" });
  // 55 of its 100 points are lost.
  expect([...ship.states.keys()].sort()).toEqual(["Altitude -3", "Damage 3", "Speed medium"]);
  expect(ship.bars.get("Hull")).toBe(0.75);
  expect(file.campaign.properties.states.map(({ name }) => name)).toEqual(
    expect.arrayContaining([...ship.states.keys()]),
  );
});

test("what is changed in MapTool wins, as people type it, and a slip is reported", () => {
  const file = exported(SKIRMISH);
  const [ship] = maptool.tokensOf(file);
  Object.assign(ship, { x: 700, y: -100, facing: 135, propertyType: "Basic" });
  ship.properties.delete("Hull");
  const typed = { HULL: " 12/ 40", Shield: "7", Speed: "Rapide", Altitude: "+2", Piloting: "45,0", Gunnery: "lots" };
  for (const [name, value] of Object.entries(typed)) maptool.setProperty(ship, name, value);
  const { scenario, losses } = fromMapTool(saved(file));
  expect(scenario.scenes[0].tokens[0]).toMatchObject({ x: 7, y: -1, facing: 7, altitude: 2, actor: "corvette" });
  expect(scenario.actors[0].system).toMatchObject({
    hull: { value: 12, max: 40 },
    shield: { value: 7, max: 30 },
    speed: "fast",
    skills: { piloting: 45, gunnery: 30 },
  });
  expect(losses).toEqual([{ code: "unreadable", subjects: ["Étoile · Gunnery: “lots” → 30"] }]);
});

test("a copied token that has been damaged becomes an actor of its own", () => {
  const file = exported(SKIRMISH, "rpmap");
  const [ship] = file.map.tokens;
  const properties = new Map([...ship.properties, ["Hull", "1 / 60"]]);
  file.map.tokens.push({ ...ship, id: maptool.createId(), z: 9, properties });
  const { actors, scenes } = fromMapTool(saved(file)).scenario;
  const hulls = scenes[0].tokens.map(({ actor }) => actors.find(({ id }) => id === actor).system.hull.value);
  expect(hulls).toEqual([45, 1]);
});

test("no property holds a name that MapTool could run", () => {
  const actors = [{ id: "a", type: "ship", name: AWKWARD_NAME }];
  const scenes = [{ id: "s", tokens: [{ id: "t", actor: "a", side: AWKWARD_NAME }] }];
  const file = exported({ format: 1, name: AWKWARD_NAME, actors, scenes });
  const values = maptool.tokensOf(file).flatMap(({ properties }) => [...properties.values()]);
  expect(values.join()).toContain("r: 1d6");
  expect(values.join()).not.toMatch(/\[r:|<b>/);
});

test.each([
  [null, null],
  [0, 2],
  [90, 0],
  [-90, 4],
  [180, 6],
  [-45, 3],
])("MapTool's facing %s is %s", (facing, ours) => {
  const { scenario } = imported({ tokens: [maptool.createToken({ name: "Rat", facing })] });
  expect(scenario.scenes[0].tokens[0].facing).toBe(ours);
});

test("squares allow for the grid's offset and size, and for negative coordinates", () => {
  const grid = maptool.createGrid({ size: 50, offsetX: -10, offsetY: -20 });
  const tokens = [-3, 2].map((cell) => maptool.createToken({ name: "Rat", x: cell * 50 - 10, y: cell * 50 - 20 }));
  const { scenario } = imported({ grid, tokens });
  const [{ origin, tokens: read }] = scenario.scenes;
  expect(origin).toEqual({ x: -410, y: -420 });
  expect(read.map(({ x, y }) => `${x} ${y}`)).toEqual(["5 5", "10 10"]);
  expect(places(exported(scenario, "rpmap"))).toEqual(["Rat,-160,-170,", "Rat,90,80,"]);
});

test("another game's map keeps its art, walls, lights, notes and properties, and reports the rest", () => {
  const torch = maptool.createLightSource({
    name: "Torch",
    lights: [20, 40].map((radius) => maptool.createLight({ radius })),
  });
  const rat = maptool.createToken({
    name: "Rat",
    notes: "<b>Bites</b> &amp; runs",
    notesType: "text/html",
    properties: new Map([["HP", "3"]]),
    macros: [maptool.createMacro({ label: "Bite", command: "[r: 1d4]" })],
    lights: [torch.id],
    lightSources: [torch],
  });
  const blocking = maptool.createBlocking({ wall: [square(100, 300)] });
  const picture = { image: PIXEL.id, imageScaleX: 800, imageScaleY: 600 };
  const { scenario, losses } = imported({ tokens: [rat], blocking, hasFog: true, ...picture });
  const [scene] = scenario.scenes;
  expect(scene).toMatchObject({ image: PIXEL.id, imageBounds: null, width: 8, height: 6 });
  expect(scene.walls.map(({ from }) => `${from.x} ${from.y}`).sort()).toEqual(["1 1", "1 3", "3 1", "3 3"]);
  expect(scene.tokens[0]).toMatchObject({ actor: "", notes: "Bites & runs", light: { bright: 20, dim: 40 } });
  expect(maptool.getProperty(maptool.tokensOf(exported(scenario))[0], "hp")).toBe("3");
  expect(losses.map(({ code }) => code)).toEqual(["blocking", "macros", "lightKinds"]);
});

test("a file with more tokens than can be converted is refused", () => {
  const tokens = Array(30_001).fill(maptool.createToken({ name: "Rat" }));
  const file = maptool.createMapFile(maptool.createMap({ name: "Map" }));
  expect(() => fromMapTool({ ...file, map: { ...file.map, tokens } })).toThrow("30001 tokens, and at most 30000");
});

test.each([
  ["deimos.vtt.Ship", []],
  ["org.example.Card", [{ code: "fields", subjects: ["tokenTypeStatSheetMap"] }]],
])("the choice of the stat sheet %s loses %j", (id, losses) => {
  const statSheets = new Map([["Basic", { id, location: "BOTTOM_LEFT" }]]);
  const file = maptool.createPropertiesFile(maptool.createCampaignProperties({ statSheets }));
  expect(fromMapTool(saved(file)).losses).toEqual(losses);
});

test("every loss has words in Foundry", () => {
  expect(Object.keys(en.DEIMOS.exchange.loss).sort()).toEqual(LOSS_CODES.toSorted());
});
