import { createBattle } from "../../../src/rules/boarding/battle.ts";
import { cornerSpotsOf, endOf, type Deck } from "../../../src/rules/boarding/deck.ts";
import { distanceTo, middleOf, type Point } from "../../../src/rules/boarding/geometry.ts";
import { deckProblems } from "../../../src/rules/boarding/problems.ts";
import { MISSIONS, OBJECTIVES, POINT_MARKS, SIDES } from "../../../src/rules/boarding/vocabulary.ts";
import { isClear, stopsMoves } from "../../../src/rules/boarding/walls.ts";
import { boxAround, encloses, sidesOf } from "../../../src/rules/decks/outline.ts";

// Checks a deck from its walls and outlines alone, with nothing of how it was made.

const BASE_RADIUS = 40 / 25.4 / 2;
const STEP = 1.5;

/** Where a 40 mm base can get from the extraction zone, on a grid finer than its width, without touching a wall. */
export function reachOf(deck: Deck): (point: Point) => boolean {
  const keyOf = ({ x, y }: Point) => Math.round(x / STEP) * 1000 + Math.round(y / STEP);
  const blocked = new Set<number>();
  for (const wall of deck.walls.filter(stopsMoves)) {
    const box = boxAround([wall.a, wall.b]);
    for (let x = Math.floor(box.x / STEP) * STEP; x < box.x + box.width + STEP; x += STEP)
      for (let y = Math.floor(box.y / STEP) * STEP; y < box.y + box.height + STEP; y += STEP)
        if (distanceTo(wall, { x, y }) < BASE_RADIUS) blocked.add(keyOf({ x, y }));
  }
  const reached = new Set([keyOf({ x: 7.5, y: deck.height / 2 })]);
  for (const key of reached) {
    if (key < 1000) throw new Error("The hull leaks");
    for (const next of [key + 1, key - 1, key + 1000, key - 1000]) if (!blocked.has(next)) reached.add(next);
  }
  return (point) => reached.has(keyOf(point));
}

const surfaceOf = (outline) => sidesOf(outline).reduce((sum, { a, b }) => sum + (a.x * b.y - b.x * a.y) / 2, 0);
const terms = MISSIONS.flatMap((type) =>
  OBJECTIVES.map((objective) => createBattle({ squads: [], mission: { type, objective } })),
);

/** Everything that is wrong with a made deck. */
export function faultsOf(deck: Deck): string[] {
  const { plan, marks, walls, lamps } = deck;
  const [isReached, areas] = [reachOf(deck), [...plan.rooms, ...plan.corridors]];
  const faults = terms.flatMap((battle) => deckProblems({ ...battle, deck }).map(({ code }) => code));
  const check = (isRight: boolean, fault: string) => isRight || faults.push(fault);

  for (const mark of marks.filter(({ kind }) => kind === "room" || POINT_MARKS.some((each) => each === kind)))
    check(isReached(middleOf(mark)), `${mark.id} is out of reach`);
  for (const spot of [...cornerSpotsOf(deck), ...SIDES.map((side) => middleOf(endOf(deck, side)))])
    check(isReached(spot), `nobody can deploy at ${spot.x}, ${spot.y}`);

  const boxed = areas.map((area) => ({ ...area, box: boxAround(area.outline) }));
  for (let x = 1.3; x < deck.width; x += 3) {
    const column = boxed.filter(({ box }) => box.x < x && x < box.x + box.width);
    for (let y = 1.6; y < deck.height; y += 3) {
      const owners = column.filter(({ outline }) => encloses(outline, { x, y })).length;
      check(owners === (encloses(plan.hull, { x, y }) ? 1 : 0), `${owners} rooms at ${x}, ${y}`);
    }
  }
  check(
    areas.reduce((sum, { outline }) => sum + surfaceOf(outline), 0) <= surfaceOf(plan.hull) + 0.01,
    "rooms overlap",
  );

  const round = marks.filter(({ kind }) => kind === "waypoint");
  check(
    round.every((from, index) => isClear(deck, from, round[(index + 1) % round.length], stopsMoves)),
    "the patrol meets a wall",
  );
  const ids = [...marks, ...walls, ...lamps, ...plan.corridors].map(({ id }) => id);
  check(new Set(ids).size === ids.length, "an id is repeated");
  return faults;
}
