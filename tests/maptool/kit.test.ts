import { Resvg } from "@resvg/resvg-wasm";
import { expect, test } from "vitest";
import "../../scripts/kit/art.ts";
import { starfieldTile, TILE_PIXELS } from "../../scripts/kit/starfield.ts";
import { filesIn, ROOT } from "../../scripts/paths.ts";
import { readProperties } from "../../src/maptool/exchange/properties.ts";
import { getProperty, tokenBounds } from "../../src/maptool/format/index.ts";
import { readKit } from "./addon/stand-in.ts";

test("the campaign properties hold the four types, and a picture of its own for every marker", () => {
  const { properties, assets, warnings } = readKit("deimos", "mtprops");
  const levels = (name: string, last: number) => Array.from({ length: last }, (_, index) => `${name}${index + 1}`);
  expect(warnings).toEqual([]);
  expect([...properties.propertyTypes.keys()]).toEqual(["Deimos ship", "Deimos crew", "Deimos squad", "Deimos unit"]);
  expect(properties.states.map(({ name }) => name)).toEqual(
    expect.arrayContaining([
      ...["Altitude -", "Altitude +", "Damage ", "Shield ", "Faults "].flatMap((name) => levels(name, 5)),
      ...["stopped", "slow", "medium", "fast"].map((speed) => `Speed ${speed}`),
      ...levels("Wounds ", 6),
      "Altitude 0",
    ]),
  );
  expect(new Set(properties.states.map(({ image }) => assets.get(image ?? "")?.id)).size).toBe(
    properties.states.length,
  );
  expect(properties.bars.filter(({ showOthers }) => showOthers)).toEqual([]);
});

test.each(["en", "fr"])("the %s campaign holds the add-on and every sample ship, with its art", (language) => {
  const file = readKit(`deimos-${language}`, "cmpgn");
  expect(file.warnings).toEqual([]);
  expect(file.addOns.map(({ manifest }) => manifest.namespace)).toEqual(["deimos.vtt"]);
  const [duel, samples] = file.campaign.maps;
  const tokens = [...duel.tokens, ...samples.tokens].filter(({ layer }) => layer === "TOKEN");
  for (const token of tokens) {
    expect(readProperties((name) => getProperty(token, name), token).unreadable).toEqual([]);
    expect(file.assets.get(token.image ?? "")?.extension).toBe("png");
  }
  const ships = tokens.filter(({ propertyType }) => propertyType === "Deimos ship");
  expect(ships).toHaveLength(2 + filesIn(`${ROOT}/packs/ships`).length);
});

test("the duel is in view for the GM, and for players, who open a map at its pixel 0,0", () => {
  const { campaign, currentMapId, view } = readKit("deimos-en", "cmpgn");
  const { id, tokens, grid } = campaign.maps[0];
  const ships = tokens.filter(({ propertyType }) => propertyType === "Deimos ship");
  expect([currentMapId, ships.map(({ name }) => name)]).toEqual([id, ["SC Déimos", "Raider"]]);
  for (const corner of [view, { x: 0, y: 0 }]) {
    for (const { x, y, width, height } of ships.map((ship) => tokenBounds(ship, grid))) {
      expect([x >= corner.x, y >= corner.y]).toEqual([true, true]);
      expect([x + width <= corner.x + 800, y + height <= corner.y + 600]).toEqual([true, true]);
    }
  }
});

test("the sky repeats, and has no seam: all its edges are of one colour", () => {
  const { campaign, assets } = readKit("deimos-en", "cmpgn");
  expect(assets.get(campaign.maps[0].background.image).name).toBe("starfield");
  const pixels = new Uint32Array(new Resvg(starfieldTile()).render().pixels.slice().buffer);
  const isEdge = (place) => place === 0 || place === TILE_PIXELS - 1;
  const edges = pixels.filter((_, index) => isEdge(index % TILE_PIXELS) || isEdge(Math.floor(index / TILE_PIXELS)));
  expect([edges.length, new Set(edges).size]).toEqual([4 * TILE_PIXELS - 4, 1]);
  expect(new Set(pixels).size).toBeGreaterThan(10);
});

test("the starter campaign keeps MapTool's own states, bar and lights", () => {
  const { states, bars, lightSources } = readKit("deimos-fr", "cmpgn").campaign.properties;
  const stock = [
    "Dead",
    "Disabled",
    "Hidden",
    "Prone",
    "Incapacitated",
    "Other",
    "Other2",
    "Other3",
    "Other4",
    "Health",
  ];
  expect([...states, ...bars].map(({ name }) => name)).toEqual(expect.arrayContaining(stock));
  expect([...lightSources].map(([category, { length }]) => `${category} ${length}`)).toEqual(["D20 6", "Generic 6"]);
});

test("each ready battle is a map, with a ship for the players", () => {
  const battles = readKit("deimos-en", "cmpgn").campaign.maps.slice(2);
  expect(battles).toHaveLength(filesIn(`${ROOT}/packs/battles`).filter((path) => path.endsWith(".json")).length);
  for (const { tokens } of battles) expect(tokens.filter(({ ownedByAll }) => ownedByAll)).toHaveLength(1);
});

test("the add-on is one ASCII script, and a few lines of macro script that only call it", () => {
  const { files } = readKit("deimos", "mtlib").addOn;
  const code = [...files].filter(([path]) => !/\.(txt|png)$/.test(path));
  for (const [path, bytes] of code) {
    expect(bytes.every((byte) => byte < 128)).toBe(true);
    const calls = path.endsWith(".mts") ? new TextDecoder().decode(bytes).match(/[\w.]+(?=\()/g) : [];
    expect(calls?.filter((name) => !/^(if$|js\.eval|deimos\.)/.test(name))).toEqual([]);
  }
  expect(code.map(([path]) => path).filter((path) => !/\.(mts|hbs)$/.test(path))).toEqual(["public/deimos.js"]);
});
