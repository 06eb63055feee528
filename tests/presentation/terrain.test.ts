import { describe, expect, test } from "vitest";
import {
  addModifier,
  erase,
  paint,
  randomise,
  removePatch,
  setBand,
  withEnd,
} from "../../src/presentation/terrain/edits.ts";
import { listingOf } from "../../src/presentation/terrain/listing.ts";
import { isFaded, patchesOf } from "../../src/presentation/terrain/patches.ts";
import { boxesOfStroke } from "../../src/presentation/terrain/strokes.ts";
import { keyOfTile, pixelsPerSquare, TILE, tilesOf } from "../../src/presentation/terrain/tiles.ts";
import { MOST_AREAS } from "../../src/rules/ship/battlefield.ts";

const MAP = { width: 100, height: 100 };
const BRUSH = { look: "asteroid", bottom: -1, top: 1 };
const box = (x, y, width = 1, height = 1) => ({ x, y, width, height });
const rock = (place, others = {}) => ({ kind: "solid", ...BRUSH, ...place, ...others });
const patches = (...terrain) => patchesOf({ terrain }, MAP);
const sizeOf = (boxes) => boxes.reduce((sum, { width, height }) => sum + width * height, 0);

describe("the map's terrain", () => {
  test("areas of one look and band are one thing where they share a side", () => {
    const shown = patches(rock(box(0, 0, 2)), rock(box(1, 1)), rock(box(2, 2)), rock(box(0, 1), { bottom: 0, top: 0 }));
    expect(shown.map(({ squares, label }) => `${squares.length} at ${label.band}`).sort()).toEqual([
      "1 at 0",
      "1 at −1…+1",
      "3 at −1…+1",
    ]);
  });

  test("a ring has two edges, and its label is on the ring", () => {
    const [ring] = patches(rock(box(0, 0, 3)), rock(box(0, 2, 3)), rock(box(0, 1)), rock(box(2, 1)));
    expect(ring.loops.map(({ length }) => length)).toEqual([12, 4]);
    expect(ring.bounds).toEqual(box(0, 0, 3, 3));
    expect(ring.squares).toContainEqual({ x: ring.label.x - 0.5, y: ring.label.y - 0.5 });
  });

  test("a rock is drawn over the cloud that it fills, and their labels keep apart", () => {
    const [under, over] = patches(rock(box(0, 0, 3, 3)), rock(box(0, 0, 3, 3), { kind: "cloud" }));
    expect([under.look, over.look]).toEqual(["nebula", "asteroid"]);
    expect(under.label.y).not.toBe(over.label.y);
  });

  test("a cloud's label keeps off the rock in its middle", () => {
    const [{ label }] = patches(rock(box(1, 1, 3, 3)), rock(box(0, 0, 5, 5), { kind: "cloud" }));
    expect(Math.max(Math.abs(label.x - 2.5), Math.abs(label.y - 2.5))).toBe(2);
  });

  test("what is off the map is left out", () => {
    const shown = patches(rock(box(-99_000, 98, 99_002, 99_000)), rock(box(200, 0)));
    expect(shown.map(({ bounds }) => bounds)).toEqual([box(0, 98, 2, 2)]);
  });

  test("it fades only when no selected ship is in its band", () => {
    const [patch] = patches(rock(box(0, 0)));
    expect([[], [1], [2], [-2, -1]].map((altitudes) => isFaded(patch, altitudes))).toEqual([false, false, true, false]);
  });

  test("an edit or a selection changes only the tiles that it shows on", () => {
    const keys = (terrain, altitudes = []) => tilesOf(patches(...terrain), 1).map((tile) => keyOfTile(tile, altitudes));
    const [near, far] = [rock(box(2, 2)), rock(box(42, 42), { top: 3 })];
    const kept = (after) => after.filter((key) => keys([near, far]).includes(key));
    expect(kept(keys([near, { ...far, width: 2 }]))).toEqual(keys([near]));
    expect(kept(keys([near, far], [3]))).toEqual(keys([far]));
    expect(keys([rock(box(TILE, TILE))])).toHaveLength(4);
  });

  test.each([1, 64, 65, 2500])("%i tiles take 64 MB at most", (tiles) => {
    expect(4 * tiles * (TILE * pixelsPerSquare(tiles)) ** 2).toBeLessThanOrEqual(64 * 2 ** 20);
  });
});

describe("a drag", () => {
  const path = (...points) => points.map(([x, y]) => ({ x: x + 0.5, y: y + 0.5 }));

  test.each(["oval", "box", "freehand"])("that is only a click covers one square, as %s", (shape) => {
    expect(boxesOfStroke(MAP, shape, path([4, 7], [4, 7]))).toEqual([box(4, 7)]);
  });

  test("an oval leaves out the corners of its box", () => {
    expect(["box", "oval"].map((shape) => sizeOf(boxesOfStroke(MAP, shape, path([3, 3], [0, 0]))))).toEqual([16, 12]);
  });

  test("a freehand line is filled once it comes back to its start", () => {
    const open = path([0, 0], [4, 0], [4, 4], [0, 4]);
    expect(sizeOf(boxesOfStroke(MAP, "freehand", open))).toBe(13);
    expect(boxesOfStroke(MAP, "freehand", [...open, ...path([0, 1])])).toEqual([box(0, 0, 5, 5)]);
  });
});

describe("the GM's edits", () => {
  const mine = (x, altitude = 0) => ({ x, y: 0, altitude });

  test("a band cannot be turned upside down", () => {
    expect(withEnd({ bottom: -1, top: 1 }, "bottom", 3)).toEqual({ bottom: 3, top: 3 });
    expect(withEnd({ bottom: -1, top: 1 }, "top", -4)).toEqual({ bottom: -4, top: -4 });
  });

  test("paint is cut at the map's edge, and refused beyond it", () => {
    expect(paint({}, MAP, BRUSH, [box(98, -1, 5, 2)])).toEqual({ terrain: [rock(box(98, 0, 2, 1))] });
    for (const place of [box(100, 0), box(5, 5, -2, 1)])
      expect(paint({}, MAP, BRUSH, [place]).key).toBe("battlefield.offMap");
  });

  test("neither paint nor a hole takes the map past its limit", () => {
    const pebbles = Array.from({ length: MOST_AREAS - 1 }, (_, at) =>
      rock(box(2 * (at % 50), 2 * Math.floor(at / 50))),
    );
    const field = { terrain: [...pebbles, rock(box(0, 90, 3, 3))] };
    expect(paint(field, MAP, BRUSH, [box(50, 95)]).key).toBe("battlefield.tooMany");
    expect(erase(field, [box(1, 91)]).key).toBe("battlefield.tooMany");
    expect(erase(field, [box(0, 0)]).terrain).toHaveLength(MOST_AREAS - 1);
  });

  test("the eraser takes mines, and writes only the lists that it changes", () => {
    const field = { terrain: [rock(box(5, 5))], mines: [mine(0), mine(1)] };
    expect(erase(field, [box(0, 0)])).toEqual({ mines: [mine(1)] });
    expect(erase(field, [box(5, 5)])).toEqual({ terrain: [] });
    expect(erase(field, [box(9, 9)]).key).toBe("battlefield.nothingThere");
  });

  test("a row of the list changes its own patch alone, and keeps its key", () => {
    const [low, high, apart] = [
      rock(box(0, 0)),
      rock(box(0, 0), { look: "tower", bottom: 4, top: 5 }),
      rock(box(5, 5)),
    ];
    const field = { terrain: [low, high, apart], mines: [mine(8), mine(8, 1)] };
    const { rows } = listingOf(patchesOf(field, MAP), 7);
    const rowOf = (look) => rows.find(({ patch }) => patch.look === look);
    expect(removePatch(field, rowOf("asteroid").patch)).toEqual({ terrain: [high, apart] });
    expect(removePatch(field, rowOf("mine").patch).mines).toHaveLength(1);
    const raised = setBand(field, rowOf("asteroid").patch, { bottom: 0, top: 2 });
    expect(raised.terrain).toEqual([high, apart, { ...low, bottom: 0, top: 2 }]);
    expect(listingOf(patchesOf(raised, MAP), 0).rows.find(({ band }) => band === "0…+2").key).toBe(
      rowOf("asteroid").key,
    );
  });

  test("a planet's ground buries no ship, and a map with no room says so", () => {
    const ships = [1, -3].map((altitude) => ({ ...box(1, 1), altitude }));
    expect(randomise({ map: MAP, ships }, "planet", 1).ground).toBe(-3);
    expect(randomise({ map: { width: 3, height: 3 }, ships }, "planet", 1).key).toBe("battlefield.noRoom");
  });

  test("a modifier needs a name and a value", () => {
    const storm = { name: "Ion storm", value: -10, on: "gun" };
    expect(addModifier({}, storm)).toEqual({ modifiers: [storm] });
    for (const bad of [{ name: " " }, { value: 0 }, { value: 201 }])
      expect(addModifier({}, { ...storm, ...bad }).key).toBe("battlefield.badModifier");
    expect(addModifier({ modifiers: Array(20).fill(storm) }, storm).key).toBe("battlefield.tooManyModifiers");
  });
});
