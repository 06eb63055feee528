import fc from "fast-check";
import { expect, it } from "vitest";
import { deckSchema } from "../../../src/rules/boarding/deck.ts";
import { landingOf } from "../../../src/rules/boarding/volley.ts";
import { isClear } from "../../../src/rules/boarding/walls.ts";
import { BLAST, wall } from "./fixture.ts";

// Whole coordinates on a small deck put lines through wall ends, corners and the index's cell edges all the time.
const whole = fc.integer({ min: 0, max: 12 });
const point = fc.record({ x: whole, y: whole });
const deckOf = (walls) => deckSchema.parse({ walls });
const turn = (a, b, c) => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
const RUNS = { numRuns: 2000 };

it("sight is symmetric, and agrees with exact arithmetic on every wall", () => {
  const walls = fc.array(fc.record({ id: fc.constant("wall"), a: point, b: point }), { maxLength: 4 });
  const property = fc.property(walls, point, point, (list, from, to) => {
    const blocks = ({ a, b }) =>
      turn(a, b, from) !== turn(a, b, to) &&
      turn(a, b, from) * turn(a, b, to) <= 0 &&
      turn(from, to, a) * turn(from, to, b) <= 0;
    const [deck, clear] = [deckOf(list), !list.some(blocks)];
    expect([isClear(deck, from, to), isClear(deck, to, from)]).toEqual([clear, clear]);
  });
  fc.assert(property, RUNS);
});

const room = deckOf([wall("n", 4, 4, 8, 4), wall("e", 8, 4, 8, 8), wall("s", 8, 8, 4, 8), wall("w", 4, 8, 4, 4)]);
const within = fc.integer({ min: 17, max: 31 }).map((quarters) => quarters / 4);
const inside = fc.record({ x: within, y: within });
const isInside = ({ x, y }) => x > 4 && x < 8 && y > 4 && y < 8;

it("no line leaves a closed room, even through a corner", () => {
  fc.assert(
    fc.property(inside, point, (from, to) => isClear(room, from, to) === isInside(to)),
    RUNS,
  );
});

it("a blast stays in its room, and is lost exactly when it would have reached a wall", () => {
  const drift = fc.record({ degrees: fc.integer({ min: 1, max: 72 }).map((step) => 5 * step), inches: whole });
  const property = fc.property(inside, drift, (from, { degrees, inches }) => {
    const { area, isLost } = landingOf({ deck: room }, from, BLAST, { degrees, inches });
    const reach = (start, share) => Number((start + inches * share((degrees * Math.PI) / 180)).toFixed(9));
    expect([isInside(area.at), isLost]).toEqual([
      true,
      !isInside({ x: reach(from.x, Math.cos), y: reach(from.y, Math.sin) }),
    ]);
  });
  fc.assert(property, RUNS);
});

it("a blast that drifts alongside a wall is not lost", () => {
  const deck = deckOf([wall("w", 0, 4, 30, 4)]);
  fc.assert(
    fc.property(
      within,
      whole,
      (y, inches) => !landingOf({ deck }, { x: 2, y }, BLAST, { degrees: 360, inches }).isLost,
    ),
  );
});
