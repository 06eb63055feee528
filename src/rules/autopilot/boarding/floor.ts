import { isAboard, isHull, type Deck, type Mark, type Opening } from "../../boarding/deck.ts";
import { contains, crossing, distance, edgesOf, type Box, type Point } from "../../boarding/geometry.ts";
import { remembered } from "../../core/memory.ts";
import { roughGroundOf } from "../../boarding/terrain.ts";
import { firstWall, isClear, layoutOf, stopsMoves } from "../../boarding/walls.ts";
import { range } from "../../core/numbers.ts";

// A deck as a grid of cells, and what each step between them costs. Costs are in fifths of a cell.

export const STRAIGHT = 5;
const DIAGONAL = 7;
const DIFFICULT = 2;
/** Paid on the way in and again on the way out. */
const DANGEROUS = 30;
const UNKNOWN = 0;
/** A step through a wall that could be cut or smashed. */
export const WALL = 254;
export const BLOCKED = 255;
/** Cells are an inch wide, unless that would make more than this many. */
const MOST_CELLS = 20_000;

const DIRECTIONS = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => ({ x, y }))).filter(({ x, y }) => x || y);

export interface Floor {
  /** Its doors may since have been opened or shut, which changes no way. */
  readonly deck: Deck;
  /** The side of a cell, in inches. */
  readonly step: number;
  readonly columns: number;
  readonly rows: number;
  /** What to add to a cell's number to reach each of its eight neighbours. */
  readonly offsets: readonly number[];
  /** Eight for each cell, filled in when the cell is first reached. */
  readonly costs: Uint8Array;
  /** The holes that are too small for the squads that this floor is for. */
  readonly narrow: readonly Opening[];
  readonly rough: readonly Mark[];
}

const floors = new WeakMap<object, Map<string, Floor>>();
const MOST_FLOORS = 8;
const lastFloors = new WeakMap<Deck, Map<number, Floor>>();

function makeFloor(deck: Deck, narrow: readonly Opening[], rough: readonly Mark[]): Floor {
  const step = Math.ceil(Math.sqrt((deck.width * deck.height) / MOST_CELLS));
  const [columns, rows] = [Math.ceil(deck.width / step), Math.ceil(deck.height / step)];
  const offsets = DIRECTIONS.map(({ x, y }) => y * columns + x);
  return { deck, step, columns, rows, offsets, costs: new Uint8Array(8 * columns * rows), narrow, rough };
}

/** The floor for squads whose largest base is this wide. It is shared by every state of a deck with the same walls. */
export function floorFor(deck: Deck, base: number): Floor {
  return remembered(
    remembered(lastFloors, deck, () => new Map<number, Floor>()),
    base,
    () => {
      const narrow = deck.openings.filter((hole) => hole.base < base);
      const rough = roughGroundOf(deck);
      const holes = deck.openings.map(({ a, dangerous }) => [a.x, a.y, dangerous]);
      const key = JSON.stringify([deck.width, deck.height, narrow.map(({ a }) => a), holes, rough]);
      const ofWalls = remembered(floors, layoutOf(deck.walls), () => new Map<string, Floor>());
      if (ofWalls.size > MOST_FLOORS) ofWalls.clear();
      return remembered(ofWalls, key, () => makeFloor(deck, narrow, rough));
    },
  );
}

export function pointOf({ columns, step }: Floor, cell: number): Point {
  return { x: ((cell % columns) + 0.5) * step, y: (Math.floor(cell / columns) + 0.5) * step };
}

/** Whether a squad can walk a straight line. */
export function isOpen({ deck, narrow }: Floor, from: Point, to: Point): boolean {
  return isClear(deck, from, to, stopsMoves) && narrow.every((hole) => crossing(from, to, hole) === undefined);
}

function cellIn({ columns, rows }: Floor, column: number, row: number): number | undefined {
  return column >= 0 && column < columns && row >= 0 && row < rows ? row * columns + column : undefined;
}

/** The cells whose middles are in a box. */
export function cellsIn(floor: Floor, { x, y, width, height }: Box): number[] {
  const across = (start: number, length: number) =>
    range(Math.ceil(start / floor.step - 0.5), Math.floor((start + length) / floor.step - 0.5));
  return across(y, height).flatMap((row) => across(x, width).flatMap((column) => cellIn(floor, column, row) ?? []));
}

/** The nearest cell that can be walked to from a point. */
export function cellAt(floor: Floor, point: Point): number | undefined {
  const [column, row] = [Math.floor(point.x / floor.step), Math.floor(point.y / floor.step)];
  const own = cellIn(floor, column, row);
  if (own !== undefined && isOpen(floor, point, pointOf(floor, own))) return own;
  return DIRECTIONS.flatMap(({ x, y }) => cellIn(floor, column + x, row + y) ?? [])
    .sort((one, other) => distance(point, pointOf(floor, one)) - distance(point, pointOf(floor, other)))
    .find((cell) => isOpen(floor, point, pointOf(floor, cell)));
}

/** Whether a line goes into or out of dangerous ground. */
export function entersDanger({ rough }: Floor, from: Point, to: Point): boolean {
  return rough.some(
    (mark) => mark.kind === "dangerous" && edgesOf(mark).some((edge) => crossing(from, to, edge) !== undefined),
  );
}

function costOfStep(floor: Floor, from: Point, to: Point, isStraight: boolean): number {
  const { deck, narrow, rough } = floor;
  if (!isAboard(deck, to) || narrow.some((hole) => crossing(from, to, hole) !== undefined)) return BLOCKED;
  const impact = firstWall(deck, from, to, stopsMoves);
  if (impact) return isStraight && !isHull(deck, impact.wall) ? WALL : BLOCKED;
  let cost = isStraight ? STRAIGHT : DIAGONAL;
  if (rough.some((mark) => mark.kind === "difficult" && (contains(mark, from) || contains(mark, to))))
    cost += DIFFICULT;
  if (entersDanger(floor, from, to)) cost += DANGEROUS;
  if (deck.openings.some((hole) => hole.dangerous && crossing(from, to, hole) !== undefined)) cost += 2 * DANGEROUS;
  return Math.min(cost, WALL - 1);
}

/** Fills in the costs of the steps from a cell, if that has not been done. */
export function survey(floor: Floor, cell: number): void {
  const { costs, columns } = floor;
  if (costs[8 * cell] !== UNKNOWN) return;
  const from = pointOf(floor, cell);
  DIRECTIONS.forEach(({ x, y }, direction) => {
    const next = cellIn(floor, (cell % columns) + x, Math.floor(cell / columns) + y);
    // A step costs the same both ways, and the opposite of direction n is 7 - n.
    const back = next === undefined ? BLOCKED : costs[8 * next + 7 - direction];
    costs[8 * cell + direction] = back || costOfStep(floor, from, pointOf(floor, next ?? cell), !x || !y);
  });
}
