import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import {
  cornersOf,
  deckSchema,
  endOf,
  isAboard,
  isHull,
  lightPointsOf,
  spotAboard,
} from "../../../src/rules/boarding/deck.ts";
import { contains, middleOf } from "../../../src/rules/boarding/geometry.ts";
import { deckOfShip, scarred } from "../../../src/rules/campaign/ship-deck.ts";
import { makeDeck } from "../../../src/rules/decks/make.ts";
import { areaAt, DECK_SIZES, DECK_STYLES, roomAt } from "../../../src/rules/decks/plan.ts";
import { shifted } from "../../../src/rules/decks/shift.ts";
import { createShip } from "../../../src/rules/ship/battle.ts";
import { faultsOf, reachOf } from "./survey.ts";

const markOf = ({ marks }, id) => marks.find((mark) => mark.id === id);

describe("a made deck", () => {
  test("is the same for the same seed, typed or not, and survives being stored", () => {
    const deck = makeDeck({ seed: 7 });
    expect(makeDeck({ seed: " 7 " })).toEqual(deck);
    expect(deckSchema.parse(JSON.parse(JSON.stringify(deck)))).toEqual(deck);
    expect(makeDeck({ seed: 8 }).walls).not.toEqual(deck.walls);
  });

  test.each([-1, 0, 0.5, 1e300, "", "Déimos <b>", "🙂".repeat(500)])("comes from any seed (%#)", (seed) => {
    const deck = makeDeck({ seed, size: "small" });
    expect(faultsOf(deck)).toEqual([]);
    expect(makeDeck({ seed: deck.plan.seed, size: "small" })).toEqual(deck);
  });

  test.each([
    [{ seed: NaN }, /seed/],
    [{ size: "huge" }, /size/],
    [{ infestation: 4 }, /infestation/],
    [{ rooms: [{ id: "a" }, { id: "a" }] }, /same id/],
  ])("refuses %j by name", (request, cause) => {
    expect(() => makeDeck({ seed: 1, ...request })).toThrow(cause);
  });

  test.each(DECK_STYLES)("as a %s grows with its size, and has the text's light at the usual one", (style) => {
    const [small, medium, large] = DECK_SIZES.map((size) => makeDeck({ seed: 1, style, size }));
    expect([small, medium, large].flatMap(faultsOf)).toEqual([]);
    expect(small.width < medium.width && medium.width < large.width).toBe(true);
    expect(lightPointsOf(medium.lamps)).toBeGreaterThanOrEqual(15);
    expect(lightPointsOf(medium.lamps)).toBeLessThanOrEqual(25);
    expect(lightPointsOf(large.lamps)).toBeGreaterThan(25);
  });

  test("has more growth the more it is infested, and nothing else changes", () => {
    const decks = [0, 1, 2, 3].map((infestation) => makeDeck({ seed: 3, infestation }));
    const [none, ...some] = decks.map(({ plan }) => plan.growth.length);
    expect(none === 0 && some[0] > 0 && some[0] < some[1] && some[1] < some[2]).toBe(true);
    expect({ ...decks[3], plan: null }).toEqual({ ...decks[0], plan: null });
  });

  test("ends at its hull, while a drawn deck is its whole rectangle", () => {
    const deck = makeDeck({ seed: 1, style: "dart" });
    const bow = { x: deck.width - 4, y: 4 };
    expect([isAboard(deck, bow), isAboard({ ...deck, plan: undefined }, bow)]).toEqual([false, true]);
    expect([roomAt(deck, bow), reachOf(deck)(spotAboard(deck, bow))]).toEqual([undefined, true]);
    expect(["attacker", "defender"].map((side) => roomAt(deck, middleOf(endOf(deck, side))).purpose)).toEqual([
      "airlock",
      "bridge",
    ]);
    expect(cornersOf(deck).map((corner) => isAboard(deck, middleOf(corner)))).toEqual([true, true, true, true]);
    expect(deck.walls.filter((wall) => wall.door !== "none" && isHull(deck, wall))).toEqual([]);
  });

  // Tables write seeds down, and adventures are built on them.
  test("keeps the layout that its seed has always given", () => {
    const walls = DECK_SIZES.map((size) => makeDeck({ seed: "Déimos", size }).walls);
    expect(createHash("sha256").update(JSON.stringify(walls)).digest("hex").slice(0, 12)).toBe("3b96fb6bfd1d");
  });
});

describe("a boarded ship's deck", () => {
  const shipOf = (length, kind = "spaceship") =>
    createShip({
      id: "any",
      kind,
      compartments: Array.from({ length }, (_, index) => ({ id: `c${index}`, name: `Bay ${index}` })),
    });

  test.each(
    [1, 2, 9, 10, 24].flatMap((length) => [
      [length, "spaceship"],
      [length, "structure"],
    ]),
  )("has all %i compartments of a %s under their names, and each can be breached", (length, kind) => {
    const ship = shipOf(length, kind);
    const deck = deckOfShip(ship);
    expect(faultsOf(deck)).toEqual([]);
    expect(deckOfShip({ ...ship, id: "other", hull: { value: 1, max: 60 } })).toEqual(deck);
    const breaches = ship.compartments.map(({ id }) => id);
    const { openings } = scarred(deck, { breaches, fires: [], shorts: [], power: "full" });
    for (const { id, name } of ship.compartments) {
      const room = markOf(deck, `room.${id}`);
      expect(roomAt(deck, middleOf(room)).name).toBe(name);
      expect(openings.some((hole) => isHull(deck, hole) && contains(room, hole.a) && contains(room, hole.b))).toBe(
        true,
      );
    }
  });

  test("of format 1 is still breached in the outer wall of its room", () => {
    const rooms = [0, 14].map((y) => ({ id: `room.at${y}`, kind: "room", x: 38, y, width: 10, height: 10 }));
    const deck = deckSchema.parse({ format: 1, marks: rooms });
    const { openings } = scarred(deck, { breaches: ["at0", "at14", "gone"], fires: [], shorts: [], power: "full" });
    expect(openings).toMatchObject([0, 24].map((y) => ({ a: { y }, b: { y } })));
    expect(openings.map(({ a, b }) => [a.x, b.x].sort())).toEqual([
      [41.5, 44.5],
      [41.5, 44.5],
    ]);
  });
});

describe("a shift", () => {
  const deck = makeDeck({
    seed: 5,
    infestation: 2,
    rooms: [{ id: "drive", name: "Wormhole drive", purpose: "engines" }],
  });
  const seen = deck.plan.rooms.filter(({ purpose }) => ["airlock", "lab"].includes(purpose));
  const scout = deck.marks.find(({ kind }) => kind === "sensor");
  const ids = seen.map(({ id }) => id);

  test("leaves what was seen, and whoever stands elsewhere, and changes the rest", () => {
    const opened = {
      ...deck,
      walls: deck.walls.map((wall) => (wall.door === "shut" ? { ...wall, door: "open" } : wall)),
    };
    const after = shifted(opened, ids, [scout], "again");
    expect(faultsOf(after)).toEqual([]);
    expect(after.plan.rooms).toEqual(expect.arrayContaining(seen));
    expect(areaAt(after, scout)).toEqual(areaAt(deck, scout));
    const onSeen = ({ a, b }) =>
      [-0.05, 0.05].some((by) =>
        ids.includes(roomAt(deck, { x: (a.x + b.x) / 2 + by, y: (a.y + b.y) / 2 + by / 2 })?.id),
      );
    expect(after.walls.filter(onSeen)).toEqual(opened.walls.filter(onSeen));
    const others = ({ plan }) => plan.rooms.filter(({ id }) => !ids.includes(id) && id !== "drive");
    expect(others(after).filter(({ id }) => markOf(deck, id))).toEqual([]);
    expect(others(after).map(({ outline }) => outline)).not.toEqual(others(deck).map(({ outline }) => outline));
    expect(after.plan.rooms.find(({ id }) => id === "drive")).toMatchObject({
      name: "Wormhole drive",
      purpose: "engines",
    });
    expect(shifted(opened, ids, [scout], "again")).toEqual(after);
  });

  test("with nothing seen remakes it all, and with everything seen or no plan does nothing", () => {
    expect(faultsOf(shifted(deck, ["unknown"], [{ x: -5, y: 0 }], 1))).toEqual([]);
    expect(
      shifted(
        deck,
        [...deck.plan.rooms, ...deck.plan.corridors].map(({ id }) => id),
        [],
        1,
      ),
    ).toBe(deck);
    const drawn = deckSchema.parse({});
    expect(shifted(drawn, [], [], 1)).toBe(drawn);
  });
});
