import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import french from "../../lang/fr.json" with { type: "json" };
import { deckPicture } from "../../src/presentation/decks/picture.ts";
import { deckSchema } from "../../src/rules/boarding/deck.ts";
import { makeDeck } from "../../src/rules/decks/make.ts";

const deck = makeDeck({ seed: 2, infestation: 2 });

test("it gives away no secret: no sensor, entry, patrol, artefact, door's state or unfound hole", () => {
  const hole = { a: { x: 20, y: 20 }, b: { x: 22, y: 20 }, base: 40, dangerous: false, by: "attacker", found: false };
  const other = {
    ...deck,
    marks: deck.marks.filter(({ kind }) => ["room", "cover", "generator"].includes(kind)),
    walls: deck.walls.map((wall) => (wall.door === "shut" ? { ...wall, door: "locked" } : wall)),
    openings: [hole],
  };
  expect(deckPicture(other)).toBe(deckPicture(deck));
});

test("it follows the walls and the cover that the GM has changed", () => {
  const wall = { ...deck.walls.find(({ door }) => door === "none"), a: { x: 7.25, y: 8 }, b: { x: 9.25, y: 8 } };
  expect(deckPicture({ ...deck, walls: [wall] })).toContain('"M7.25 8L9.25 8"');
  expect(deckPicture(deck)).toContain("<use");
  expect(deckPicture({ ...deck, marks: [] })).not.toContain("<use");
});

test("French names need no font, and any other name stays text", () => {
  for (const name of [...Object.values(french.DEIMOS.decks.purpose), "Cœur d’accès à l’île 2 (ça)"])
    expect(deckPicture(deck, { nameOf: () => name })).not.toContain("<text");
  const hostile = deckPicture(deck, { nameOf: () => '"><script>\u0000&' });
  expect(hostile.toLowerCase()).not.toContain("<script");
  expect(hostile).not.toContain("\u0000");
  expect(hostile).toContain("&#60;SCRIPT&#62;");
  expect(deckPicture(deck)).not.toContain("aria-label");
});

test("a deck that was drawn by hand is painted too, with its special rooms named", () => {
  const cruiser = deckSchema.parse(JSON.parse(readFileSync("packs/decks/cruiser.json", "utf8")).deck);
  const picture = deckPicture(cruiser, { nameOf: ({ purpose }) => purpose });
  expect(picture).toContain('width="2400" height="1200"');
  expect([...picture.matchAll(/aria-label="(\w+)"/g)].map(([, name]) => name).sort()).toEqual([
    "armoury",
    "bridge",
    "lab",
    "reactor",
  ]);
});
