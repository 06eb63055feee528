import { describe, expect, test } from "vitest";
import { fromMapTool } from "../../src/maptool/exchange/from-maptool.ts";
import { lossLines } from "../../src/maptool/exchange/losses.ts";
import { PROPERTY_TYPES } from "../../src/maptool/exchange/properties.ts";
import { toMapTool } from "../../src/maptool/exchange/to-maptool.ts";
import * as maptool from "../../src/maptool/format/index.ts";
import { parseScenario } from "../../src/rules/campaign/scenario.ts";
import { PIXEL } from "../maptool/samples.ts";
import { SKIRMISH } from "./scenarios.ts";

const saved = (file) => maptool.readMapToolFile(maptool.writeMapToolFile(file));
const exported = (json, kind = "rptok") => saved(toMapTool(parseScenario(json), kind).file);
const imported = (token) => fromMapTool(saved(maptool.createTokenFile(token, [PIXEL])));
const rat = (members) => maptool.createToken({ name: "Rat", image: PIXEL.id, ...members });
const LARGE = new Map([["square", maptool.footprintsFor("square").find(({ name }) => name === "Large").id]]);

test.each([
  [{ type: "PC" }, { player: true }],
  [{ shape: "CIRCLE" }, { upright: true, shape: "circle" }],
  [{ shape: "FIGURE" }, { upright: true, shape: "figure" }],
  [{ visible: false }, { hidden: true }],
  [{ visibleOnlyToOwner: true }, { hidden: false, ownersOnly: true }],
  [{ layer: "GM" }, { hidden: false, layer: "gm" }],
  [
    { flippedX: true, opacity: 0.4 },
    { flippedX: true, flippedY: false, opacity: 0.4 },
  ],
  [
    { hasSight: true, sightType: "Darkvision" },
    { sight: true, sightType: "Darkvision" },
  ],
  [{ owners: ["Zoé", "Al"] }, { owners: ["Zoé", "Al"], ownedByAll: false }],
  [{ ownedByAll: true }, { ownedByAll: true }],
  [
    { portrait: PIXEL.id, handout: PIXEL.id },
    { portrait: PIXEL.id, handout: PIXEL.id },
  ],
  [
    { gmName: "Wererat", label: "Asleep", halo: "#ff0000" },
    { gmName: "Wererat", label: "Asleep" },
  ],
  [{ notes: "<b>Bites</b>", notesType: "text/html" }, { notes: "Bites" }],
  [{ snapToGrid: false }, { width: 1 }],
  [{ footprints: LARGE, sizeScale: 1.5, anchorX: 7 }, { width: 3 }],
  [
    { snapToScale: false, width: 50, height: 20, scaleX: 2, scaleY: 5 },
    { width: 1, height: 1 },
  ],
])("a token with %j is one with %j, and goes back the same", (members, ours) => {
  const { scenario, losses } = imported(rat(members));
  expect(scenario.scenes[0].tokens[0]).toMatchObject(ours);
  expect(exported(scenario).token).toMatchObject(members);
  expect(losses).toEqual([]);
});

test("a size or notes that were changed in the scenario win over those that MapTool had", () => {
  const { scenario } = imported(rat({ snapToGrid: false, notes: "<b>Bites</b>", notesType: "text/html" }));
  Object.assign(scenario.scenes[0].tokens[0], { width: 2, height: 2, notes: "1 < 2" });
  expect(exported(scenario).token).toMatchObject({ footprints: LARGE, notes: "1 < 2", notesType: "text/plain" });
});

test("a campaign defines its tokens' kinds of sight, without which they would be blind", () => {
  const { scenario } = imported(rat({ hasSight: true, sightType: "Darkvision" }));
  const { sightTypes } = exported(scenario, "cmpgn").campaign.properties;
  expect(sightTypes.map(({ name }) => name)).toEqual(["Normal", "Darkvision"]);
});

describe("owners", () => {
  const ship = (members) => ({ format: 2, actors: [{ id: "ship", type: "ship", ...members }] });

  test.each([
    [{ player: true }, { type: "PC", owners: [], ownedByAll: true }],
    [
      { player: true, owners: ["Zoé"] },
      { type: "PC", owners: ["Zoé"], ownedByAll: false },
    ],
    [{ player: false }, { type: "NPC", owners: [], ownedByAll: false }],
  ])("an actor with %j is a token with %j", (actor, token) => {
    expect(exported(ship(actor)).token).toMatchObject(token);
  });

  test("those chosen in MapTool replace the actor's", () => {
    const { scenario } = imported({ ...exported(ship({ owners: ["Zoé", "Al"] })).token, owners: ["Al", "Bo"] });
    expect(exported(scenario).token.owners).toEqual(["Al", "Bo"]);
  });
});

describe("properties as people type them", () => {
  function typed(properties, token = exported(SKIRMISH).token) {
    for (const [name, text] of Object.entries(properties)) maptool.setProperty(token, name, text);
    const { scenario, losses } = imported(token);
    return { scenario, losses, ship: { ...scenario.actors[0].system, ...scenario.scenes[0].tokens[0] } };
  }
  const newShip = () => rat({ name: "Barge", propertyType: PROPERTY_TYPES.ship });

  test.each([
    ["Altitude", "2m", { altitude: -3 }, "-3"],
    ["Altitude", "99", { altitude: -3 }, "-3"],
    ["Crew", "2.000", { crew: { value: 20, max: 20 } }, "20 / 20"],
    ["Crew", "2.000 / 2.000", { crew: { value: 20, max: 20 } }, "20 / 20"],
    ["Crew", "15 / 2,000", { crew: { value: 20, max: 20 } }, "20 / 20"],
    ["Gunners", "2.000", { gunners: 1 }, "1"],
    ["Hull", "70 / 60", { hull: { value: 45, max: 60 } }, "45 / 60"],
    ["Craft", "some", { craft: { value: 6, max: 6 } }, "6 / 6"],
  ])("%s %j keeps the stored value, and says so", (name, text, kept, shown) => {
    const { ship, losses } = typed({ [name]: text });
    expect(ship).toMatchObject(kept);
    expect(losses).toEqual([{ code: "unreadable", subjects: [`Étoile · ${name}: “${text}” → ${shown}`] }]);
  });

  test.each([
    [{ Hull: "-5" }, { hull: { value: 0, max: 60 } }],
    [{ Shield: "−5 / 50" }, { shield: { value: 0, max: 50 } }],
    [{ Crew: "2 000" }, { crew: { value: 2000, max: 2000 } }],
    [{ Gunners: "2.0" }, { gunners: 2 }],
  ])("%j is %j", (properties, read) => {
    expect(typed(properties)).toMatchObject({ ship: read, losses: [] });
  });

  test("a new ship is read from American, plural and French names, and goes back under ours", () => {
    const names = { Armor: "7", shields: "3 / 9", Defense: "1/2/3", Coque: "-5", Équipage: "8", Vitesse: "lente" };
    const { ship, scenario, losses } = typed(names, newShip());
    expect(ship).toMatchObject({ armour: { value: 7, max: 7 }, shield: { value: 3, max: 9 }, speed: "slow" });
    expect(ship).toMatchObject({ hull: { value: 0, max: 60 }, crew: { value: 8, max: 8 } });
    expect([Object.values(ship.defence), ship.foreign.properties, losses]).toEqual([[1, 2, 3], [], []]);
    expect(exported(scenario).token.properties.get("Armour")).toBe("7 / 7");
  });

  test("such a name beside ours is pointed out, and kept", () => {
    const { ship, losses } = typed({ Armor: "7" });
    expect(ship).toMatchObject({ armour: { value: 0 }, foreign: { properties: [{ name: "Armor", value: "7" }] } });
    expect(losses).toEqual([{ code: "misspelt", subjects: ["Étoile · Armor: “7” (Armour: “0 / 40”)"] }]);
  });

  test("a token whose property type MapTool has reset is still a ship, and gets its type back", () => {
    const { scenario, losses } = imported({ ...exported(SKIRMISH).token, propertyType: "Basic" });
    expect([scenario.actors[0].id, losses]).toEqual(["corvette", []]);
    expect(exported(scenario).token.propertyType).toBe(PROPERTY_TYPES.ship);
  });

  test("a hull given only its maximum is full, in MapTool and back", () => {
    const { token } = exported({ format: 1, actors: [{ id: "a", type: "ship", system: { hull: { max: 20 } } }] });
    expect([token.properties.get("Hull"), token.bars.get("Hull")]).toEqual(["20 / 20", 1]);
    expect(typed({}, token)).toMatchObject({ ship: { hull: { value: 20, max: 20 } }, losses: [] });
  });

  test("a ship shows no Craft, and a squadron no Hull", () => {
    const shown = (squadron) => {
      const { properties } = exported({ format: 2, actors: [{ id: "a", type: "ship", system: { squadron } }] }).token;
      return [properties.get("Craft"), properties.get("Hull")];
    };
    expect([shown(false), shown(true)]).toEqual([
      ["", "60 / 60"],
      ["6 / 6", ""],
    ]);
  });
});

test("a long list of losses is given whole, one name to a line", () => {
  const subjects = Array.from({ length: 26 }, (_, index) => `Goblin ${index}`);
  expect(lossLines({ code: "macros", subjects })).toEqual(["macros:", ...subjects.map((name) => `  ${name}`)]);
  expect(lossLines({ code: "macros", subjects: ["Rat", "Bat"] })).toEqual(["macros (Rat, Bat)"]);
});
