import type { Deck, Lamp, Mark } from "../boarding/deck.ts";
import { CORNER, END } from "../boarding/deck.ts";
import { contains, distance, inset, middleOf, type Box, type Point } from "../boarding/geometry.ts";
import type { MarkKind } from "../boarding/vocabulary.ts";
import { isClear, stopsMoves } from "../boarding/walls.ts";
import type { Dice } from "../core/dice.ts";
import { least } from "../core/numbers.ts";
import { shuffled } from "./chance.ts";
import type { Hull } from "./hulls.ts";
import { boxAround } from "./outline.ts";
import { TILE, type Plan, type Purpose } from "./plan.ts";
import type { Space } from "./rooms.ts";
import { boxIn, cornerOf, isWhole, type Tile } from "./tiles.ts";

// What the nine scenarios need of a deck. The attacker comes from the west.

export function markAt(id: string, kind: MarkKind, { x, y, width = 0, height = 0 }: Point & Partial<Box>): Mark {
  return { id, kind, x, y, width, height, room: "plain", save: 4 };
}

/** Each is as far as can be from those before it. */
function spreadOut<Place extends Point>(places: readonly Place[], count: number, from: readonly Point[]): Place[] {
  const chosen: Place[] = [];
  while (chosen.length < count) {
    const gap = (place: Point) => Math.min(...[...from, ...chosen].map((other) => distance(other, place)));
    const next = least(places, (place) => -gap(place));
    if (!next) break;
    chosen.push(next);
  }
  return chosen;
}

/** A round of the longest corridor, by its four farthest points. A patrol walks straight, so every turn is marked. */
export function patrolOf(deck: Deck, corridors: readonly Tile[]): Point[] {
  const floor = new Set(corridors.filter(isWhole));
  /** Every tile that leads to a goal, with the next step from it. */
  const waysTo = (goal: Tile) => {
    const onward = new Map<Tile, Tile | undefined>([[goal, undefined]]);
    for (const [tile] of onward)
      for (const next of tile.next)
        if (next && floor.has(next) && !onward.has(next) && isClear(deck, tile, next, stopsMoves))
          onward.set(next, tile);
    return onward;
  };
  const beats: Tile[][] = [];
  for (const tile of floor) if (!beats.some((beat) => beat.includes(tile))) beats.push([...waysTo(tile).keys()]);
  const beat = least(beats, ({ length }) => -length) ?? [];
  const stops = [1, 2, 3, 0].flatMap((corner) => {
    const way = cornerOf({ x: 0, y: 0 }, corner);
    return least(beat, ({ x, y }) => -x * way.x - y * way.y) ?? [];
  });
  const walk = stops.flatMap((from, index) => {
    const goal = stops[(index + 1) % stops.length] ?? from;
    const onward = waysTo(goal);
    const steps: Tile[] = [];
    for (let tile: Tile | undefined = from; tile && tile !== goal; tile = onward.get(tile)) steps.push(tile);
    return steps;
  });
  return walk.filter((tile, index) => {
    const [before = tile, after = tile] = [walk.at(index - 1), walk[(index + 1) % walk.length]];
    return before.x + after.x !== 2 * tile.x || before.y + after.y !== 2 * tile.y;
  });
}

/** Sensors, entries and objectives for new spaces, less those that the deck still has among its `marks`. */
export function missionMarks(
  dice: Dice,
  spaces: readonly Space[],
  marks: readonly Mark[],
  idOf: (kind: string) => string,
): Mark[] {
  const all = [...marks];
  const rooms = spaces.filter(({ purpose }) => purpose && purpose !== "airlock");
  const floorOf = (some: readonly Space[]) =>
    shuffled(
      dice,
      some.flatMap(({ tiles }) => [...tiles].filter(isWhole)),
    );
  const having = (wanted: Purpose) => floorOf(rooms.filter(({ purpose }) => purpose === wanted).slice(0, 1));
  const covers = marks.filter(({ kind }) => kind === "cover").map((mark) => inset(mark, 0.2));
  const isVacant = (tile: Tile) => !all.some(({ x, y, width }) => width === 0 && x === tile.x && y === tile.y);
  const isBare = ({ x, y }: Tile) =>
    !covers.some((box) => x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height);
  function place(kind: MarkKind, count: number, ...choices: readonly (readonly Tile[])[]): void {
    const present = all.filter((mark) => mark.kind === kind);
    const needed = count - present.length;
    const options = [...choices, floorOf(spaces)]
      .map((tiles) => tiles.filter(isVacant))
      .flatMap((tiles) => [tiles.filter(isBare), tiles]);
    for (const tile of spreadOut(options.find(({ length }) => length >= needed) ?? [], needed, present))
      all.push(markAt(idOf(kind), kind, tile));
  }
  const [left, right] = [Math.min, Math.max].map((end) => end(...floorOf(spaces).map(({ x }) => x)));
  const shareOf = ({ x }: Point) => (x - (left ?? 0)) / ((right ?? 0) - (left ?? 0) || 1);
  const indoors = rooms.flatMap((room) => {
    const box = boxIn(room.tiles);
    return floorOf([room])
      .filter((tile) => contains(box, tile))
      .slice(0, 2);
  });
  const corridors = floorOf(spaces.filter(({ purpose }) => !purpose));
  place("generator", 3, having("reactor"), floorOf(rooms));
  place("artefact", 1, having("lab"), floorOf(rooms));
  place(
    "entry",
    3,
    indoors.filter((tile) => shareOf(tile) > 0.5),
    indoors,
  );
  place(
    "sensor",
    3,
    corridors.filter((tile) => shareOf(tile) > 0.2 && shareOf(tile) < 0.8),
    corridors,
  );
  return all.slice(marks.length);
}

/** Lamps worth some points in all. Rooms that matter or were asked for are lit first and best, and some places stay dark. */
export function lampsFor(
  dice: Dice,
  spaces: readonly Space[],
  points: number,
  asked: readonly (string | undefined)[],
  idOf: (kind: string) => string,
): Lamp[] {
  const worthOf = ({ id, purpose, tiles }: Space) =>
    dice(6) +
    (asked.includes(id) ? 3 : 0) +
    (purpose === "bridge" || purpose === "reactor"
      ? 9
      : purpose === "airlock"
        ? -9
        : !purpose && tiles.size > 2
          ? 2
          : 0);
  const sites = spaces
    .map((space) => ({ box: boxIn(space.tiles), worth: worthOf(space), grade: 0 }))
    .filter(({ box }) => box.width > 0)
    .sort((one, other) => other.worth - one.worth);
  let left = points;
  for (const site of [...sites, ...sites, ...sites]) {
    const added = Math.max(0, Math.min(left, 3 - site.grade, site.worth > 9 ? 3 : dice(3) > 1 ? 2 : 1));
    [site.grade, left] = [site.grade + added, left - added];
  }
  return sites
    .filter(({ grade }) => grade > 0)
    .map(({ box, grade }) => ({ id: idOf("lamp"), ...middleOf(box), grade }));
}

/** The middle of each zone is clear of walls, whatever rooms there are. */
export function zonesOf({ tiles, columns, rows }: Hull): Pick<Plan, "corners" | "ends"> {
  const [width, height] = [columns * TILE, rows * TILE];
  const endFrom = (x: number) => {
    const across = boxAround(tiles.filter((tile) => tile.x > x && tile.x < x + END));
    return { x, y: across.y - TILE / 2, width: END, height: across.height + TILE };
  };
  const inland = tiles.filter((tile) => isWhole(tile) && tile.next.filter(Boolean).length > 2);
  const corners = [0, 1, 3, 2].flatMap((corner) => {
    const way = cornerOf({ x: 0, y: 0 }, corner, 1);
    const tile = least(inland, ({ x, y }) => -(x * way.x) / width - (0.7 * y * way.y) / height);
    return tile ? [{ ...cornerOf(tile, 0, CORNER / 2), width: CORNER, height: CORNER }] : [];
  });
  return { corners, ends: { attacker: endFrom(TILE), defender: endFrom(width - TILE - END) } };
}
