import { expect, test } from "vitest";
import { withDeckPictures } from "../../src/maptool/exchange/deck-pictures.ts";
import { fromMapTool } from "../../src/maptool/exchange/from-maptool.ts";
import { toMapTool } from "../../src/maptool/exchange/to-maptool.ts";
import { isAboard } from "../../src/rules/boarding/deck.ts";
import { scenarioOfDeck } from "../../src/rules/campaign/deck-scenario.ts";
import { deckOfScene } from "../../src/rules/campaign/scenario-deck.ts";
import { makeDeck } from "../../src/rules/decks/make.ts";
import { PIXEL } from "../maptool/samples.ts";

const deck = makeDeck({ seed: 7, size: "small" });
const scenario = scenarioOfDeck(deck, "Seven", { type: "raid", objective: "recovery" });
const paint = async () => PIXEL.bytes;

test("a scenario gives back the deck that it was made from, and its squads wait outside the hull", () => {
  const nameless = (parts) => parts.map((part) => ({ ...part, id: "" }));
  const withoutIds = (each) => ({ ...each, walls: nameless(each.walls), lamps: nameless(each.lamps) });
  expect(withoutIds(deckOfScene(scenario.scenes[0]))).toEqual(withoutIds(deck));
  const { tokens } = scenario.scenes[0];
  expect(tokens.filter(({ x, y }) => isAboard(deck, { x: x + 1, y: y + 1 }))).toEqual([]);
  expect(new Set(tokens.map(({ x, y }) => `${x} ${y}`)).size).toBe(tokens.length);
});

test("a hidden light is no lamp of the deck", () => {
  const [scene] = scenario.scenes;
  const lights = scene.lights.map((light, index) => ({ ...light, hidden: index > 0 }));
  expect([deck.lamps.length > 1, deckOfScene({ ...scene, lights }).lamps.length]).toEqual([true, 1]);
});

test("a deck's own background is not painted over", async () => {
  const own = { ...scenario, scenes: [{ ...scenario.scenes[0], image: "maps/mine.webp" }] };
  expect(await withDeckPictures(own, "cmpgn", paint)).toEqual(own);
});

test("a creature that is not revealed is invisible in MapTool, and comes back as it was", () => {
  const [first, ...others] = scenario.actors;
  const haunted = { ...scenario, actors: [{ ...first, system: { ...first.system, npc: true } }, ...others] };
  const { file } = toMapTool(haunted, "rpmap");
  expect(file.map.tokens.slice(0, 2).map(({ visible }) => visible)).toEqual([false, true]);
  expect(fromMapTool(file).scenario.scenes[0].tokens).toEqual(scenario.scenes[0].tokens);
});

test("a picture that was moved in MapTool comes back with the deck", async () => {
  const { file } = toMapTool(await withDeckPictures(scenario, "rpmap", paint), "rpmap");
  expect(fromMapTool(file).scenario.images).toEqual([]);
  const moved = fromMapTool({ ...file, map: { ...file.map, imagePosition: { x: 500, y: 0 } } }).scenario;
  expect(moved.images.map(({ id }) => id)).toEqual([moved.scenes[0].image]);
});
