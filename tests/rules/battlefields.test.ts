import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { merged } from "../../src/rules/battlefields/boxes.ts";
import { erased, painted } from "../../src/rules/battlefields/painting.ts";
import { FIELD_KINDS, randomField } from "../../src/rules/battlefields/random.ts";
import { salvaged } from "../../src/rules/battlefields/salvage.ts";
import { boxesAlong, boxesInside, boxesWhere } from "../../src/rules/battlefields/tracing.ts";
import { areaSchema, battlefieldSchema, MOST_AREAS } from "../../src/rules/ship/battlefield.ts";

const box = (x, y, width = 1, height = 1) => ({ x, y, width, height });
const MAP = { width: 12, height: 12 };

/** Each box's squares, so a square that two boxes share is there twice. */
const squaresOf = (boxes) =>
  boxes
    .flatMap(({ x, y, width, height }) =>
      Array.from({ length: width * height }, (_, index) => `${x + (index % width)} ${y + Math.floor(index / width)}`),
    )
    .sort();

function isOnePiece(squares) {
  const left = new Set(squares.slice(1));
  const reached = squares.slice(0, 1);
  for (const square of reached) {
    const [x, y] = square.split(" ").map(Number);
    reached.push(
      ...[`${x + 1} ${y}`, `${x - 1} ${y}`, `${x} ${y + 1}`, `${x} ${y - 1}`].filter((next) => left.delete(next)),
    );
  }
  return left.size === 0;
}

const upTo = (min, max) => fc.integer({ min, max });
const boxes = fc.array(fc.record({ x: upTo(-3, 8), y: upTo(-3, 8), width: upTo(1, 5), height: upTo(1, 5) }));

describe("painting", () => {
  const ROCK = { look: "asteroid", bottom: 0, top: 1 };

  test("merging keeps every square, once", () => {
    fc.assert(
      fc.property(boxes, (some) => void expect(squaresOf(merged(some))).toEqual([...new Set(squaresOf(some))])),
    );
  });

  test("erasing leaves exactly the other squares", () => {
    fc.assert(
      fc.property(boxes, boxes, (drawn, cut) => {
        const left = new Set(squaresOf(drawn));
        for (const square of squaresOf(cut)) left.delete(square);
        expect(squaresOf(erased(painted([], ROCK, drawn), cut))).toEqual([...left]);
      }),
    );
  });

  test("a hole that is painted over leaves one area again", () => {
    const holed = erased(painted([], ROCK, [box(0, 0, 5, 5)]), [box(2, 2)]);
    expect(holed).toHaveLength(4);
    expect(painted(holed, ROCK, [box(2, 2)])).toEqual([{ kind: "solid", ...ROCK, ...box(0, 0, 5, 5) }]);
  });

  test.each([
    [{ look: "station", bottom: 1, top: 3 }, ["station"]],
    [{ look: "station", bottom: 2, top: 3 }, ["asteroid", "station"]],
    [{ look: "nebula", bottom: 0, top: 1 }, ["asteroid", "nebula"]],
  ])("%o over a rock leaves %o", (brush, looks) => {
    expect(painted(painted([], ROCK, [box(0, 0)]), brush, [box(0, 0)]).map(({ look }) => look)).toEqual(looks);
  });
});

describe("tracing", () => {
  const point = fc.record({ x: upTo(0, 47).map((x) => x / 4), y: upTo(0, 47).map((y) => y / 4) });

  test("a wall's squares hold both of its ends, and are joined by their sides", () => {
    fc.assert(
      fc.property(point, point, (from, to) => {
        const squares = squaresOf(boxesAlong(MAP, [[from, to]]));
        for (const { x, y } of [from, to]) expect(squares).toContain(`${Math.floor(x)} ${Math.floor(y)}`);
        expect(isOnePiece(squares)).toBe(true);
        const [across, down] = ["x", "y"].map((axis) => Math.abs(Math.floor(to[axis]) - Math.floor(from[axis])));
        expect(squares).toHaveLength(across + down + 1);
      }),
      { numRuns: 500 },
    );
  });

  test("a wall is cut at the map's edge, and one along that edge stays on the map", () => {
    const along = (x, y, endX, endY) =>
      boxesAlong(MAP, [
        [
          { x, y },
          { x: endX, y: endY },
        ],
      ]);
    expect(along(-50, 2.5, 3.5, 2.5)).toEqual([box(0, 2, 4, 1)]);
    expect(along(12, 0, 12, 12)).toEqual([box(11, 0, 1, 12)]);
    expect(along(20, 0, 30, 5)).toEqual([]);
  });

  test("an outline takes the squares whose centre is inside", () => {
    const triangle = [
      { x: 0, y: 0 },
      { x: 3.2, y: 0 },
      { x: 0, y: 3.2 },
    ];
    const inside = ["0 0", "0 1", "0 2", "1 0", "1 1", "2 0"];
    expect(squaresOf(boxesInside(MAP, triangle))).toEqual(inside);
    expect(squaresOf(boxesWhere(MAP, ({ x, y }) => x + y < 3.2))).toEqual(inside);
  });
});

describe.each(FIELD_KINDS)("a random field of kind %s", (kind) => {
  const request = { kind, seed: 1, width: 40, height: 30 };

  test("follows from its seed", () => {
    expect(randomField(request)).toEqual(randomField(request));
    expect(randomField({ ...request, seed: 2 })).not.toEqual(randomField(request));
    expect(randomField({ ...request, altitude: -2 }).ground).toBe(kind === "planet" ? -2 : null);
  });

  test("stays on any map, off the ships and above the ground, and seals nothing", () => {
    fc.assert(
      fc.property(fc.nat(), upTo(1, 45), upTo(1, 45), upTo(-5, 5), (seed, width, height, altitude) => {
        const [ship, zone] = [box(width >> 1, height >> 1, 2, 2), box(3, 3, 6, 6)];
        const { terrain, ground } = randomField({
          kind,
          seed,
          width,
          height,
          altitude,
          keepClear: [ship],
          keepOpen: [zone],
        });
        expect(battlefieldSchema.safeParse({ terrain }).error).toBeUndefined();
        const [all, near] = [
          new Set(squaresOf([box(0, 0, width, height)])),
          squaresOf([box(ship.x - 2, ship.y - 2, 6, 6)]),
        ];
        expect(squaresOf(terrain).filter((square) => !all.has(square) || near.includes(square))).toEqual([]);
        expect(terrain.filter(({ bottom }) => bottom < (ground ?? -5))).toEqual([]);
        const solid = new Set(squaresOf(terrain.filter((area) => area.kind === "solid")));
        expect(squaresOf([zone]).filter((square) => solid.has(square))).toEqual([]);
        expect(isOnePiece([...all].filter((square) => !solid.has(square)))).toBe(true);
      }),
      { numRuns: 30 },
    );
  });

  test("has terrain at the ships' altitude that two levels would clear", () => {
    const inTheWay = randomField(request).terrain.filter(({ bottom, top }) => bottom <= 0 && top >= 0);
    expect(squaresOf(inTheWay).length).toBeGreaterThan(60);
    expect(inTheWay.filter(({ bottom, top }) => top < 2 || (kind !== "planet" && bottom > -2)).length).toBeGreaterThan(
      inTheWay.length / 2,
    );
  });

  test("fits the limit on a huge map", () => {
    const { length } = randomField({ ...request, width: 1000, height: 1000 }).terrain;
    expect(length).toBeGreaterThan(0);
    expect(length).toBeLessThan(MOST_AREAS);
  });
});

describe("a stored list", () => {
  const good = { kind: "solid", ...box(1, 1), bottom: 0, top: 0 };

  test.each([
    ["that is absent", undefined, 0, 0],
    ["that is no list", "rocks", 0, 1],
    ["with an upside-down band and a hole", [good, { ...good, bottom: 1 }, null, good], 2, 2],
    ["past the limit", Array(MOST_AREAS + 3).fill(good), MOST_AREAS, 3],
  ])("%s keeps what is good, and counts the rest", (_name, stored, kept, lost) => {
    expect(salvaged(stored, areaSchema)).toEqual({ entries: Array(kept).fill(good), lost });
  });
});
