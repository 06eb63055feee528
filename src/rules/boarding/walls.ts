import { clamp } from "../core/numbers.ts";
import { wallSchema, type Deck, type Wall } from "./deck.ts";
import { between, crossing, distance, distanceTo, EPSILON, type Point, type Segment } from "./geometry.ts";
import { remembered } from "../core/memory.ts";

export type Barrier = (wall: Wall) => boolean;

export const stopsSight: Barrier = (wall) => wall.stopsSight && wall.door !== "open";
export const stopsLight: Barrier = (wall) => wall.stopsLight && wall.door !== "open";
export const stopsBlasts: Barrier = (wall) => wall.stopsMoves && wall.door !== "open";
/** A shut door opens on contact (B16). */
export const stopsMoves: Barrier = (wall) => wall.stopsMoves && (wall.door === "none" || wall.door === "locked");

const CELL = 4;
const ROWS = 2 ** 16;
const MARGIN = 1e-4;
const NO_WALLS: readonly Entry[] = [];

/** Visits the grid cells that a line touches, from its start, until `visit` says to stop. */
function someCell(from: Point, to: Point, visit: (cell: number) => boolean): boolean {
  const left = Math.min(from.x, to.x);
  const right = Math.max(from.x, to.x);
  const first = Math.floor((left - MARGIN) / CELL);
  const last = Math.floor((right + MARGIN) / CELL);
  const isUpright = right - left < MARGIN;
  const slope = isUpright ? 0 : (to.y - from.y) / (to.x - from.x);
  for (let step = 0; step <= last - first; step++) {
    const column = from.x <= to.x ? first + step : last - step;
    const one = from.y + (clamp(column * CELL - MARGIN, left, right) - from.x) * slope;
    const other = isUpright ? to.y : from.y + (clamp((column + 1) * CELL + MARGIN, left, right) - from.x) * slope;
    const bottom = Math.floor((Math.max(one, other) + MARGIN) / CELL);
    for (let row = Math.floor((Math.min(one, other) - MARGIN) / CELL); row <= bottom; row++) {
      if (visit(column * ROWS + row)) return true;
    }
  }
  return false;
}

/** Points come in objects of many shapes, and a loop that meets only one is far quicker. */
const plainPoint = ({ x, y }: Point): Point => ({ x, y });

/** A wall's ends, and its place in the list. */
interface Entry extends Segment {
  readonly index: number;
}

/** Where some walls lie, cell by cell. A line is tested only against those in its cells. */
interface Layout {
  readonly walls: readonly Wall[];
  readonly cells: Map<number, Entry[]>;
}

const layouts = new WeakMap<readonly Wall[], Layout>();
/** The latest layouts of each deck, found by a point that all its states share. */
const latest = new WeakMap<Point, Layout[]>();
const MOST_LATEST = 8;

function liesAs(wall: Wall, other: Wall | undefined): boolean {
  return wall.a === other?.a && wall.b === other.b && stopsMoves(wall) === stopsMoves(other);
}

function makeLayout(walls: readonly Wall[]): Layout {
  const cells = new Map<number, Entry[]>();
  for (const [index, { a, b }] of walls.entries()) {
    const entry = { index, a: plainPoint(a), b: plainPoint(b) };
    someCell(a, b, (cell) => {
      if (!cells.get(cell)?.push(entry)) cells.set(cell, [entry]);
      return false;
    });
  }
  return { walls, cells };
}

/** A list of walls is never edited, so it is indexed once. Lists that differ only by a door ajar share one layout. */
export function layoutOf(walls: readonly Wall[]): Layout {
  return (
    layouts.get(walls) ??
    remembered(layouts, walls, () => {
      const kin = walls[0] ? remembered(latest, walls[0].a, (): Layout[] => []) : [];
      const isSame = (other: Layout) =>
        other.walls.length === walls.length && walls.every((wall, index) => liesAs(wall, other.walls[index]));
      const found = kin.findIndex(isSame);
      const [layout = makeLayout(walls)] = found < 0 ? [] : kin.splice(found, 1);
      kin.unshift(layout);
      kin.length = Math.min(kin.length, MOST_LATEST);
      return layout;
    })
  );
}

export function isClear({ walls }: Deck, start: Point, end: Point, stops: Barrier = stopsSight): boolean {
  const { cells } = layoutOf(walls);
  const from = plainPoint(start);
  const to = plainPoint(end);
  return !someCell(from, to, (cell) => {
    for (const entry of cells.get(cell) ?? NO_WALLS) {
      const wall = crossing(from, to, entry) !== undefined && walls[entry.index];
      if (wall && stops(wall)) return true;
    }
    return false;
  });
}

interface Impact {
  readonly wall: Wall;
  readonly share: number;
}

export function firstWall({ walls }: Deck, from: Point, to: Point, stops: Barrier): Impact | undefined {
  const { cells } = layoutOf(walls);
  let first: Impact | undefined;
  someCell(from, to, (cell) => {
    for (const entry of cells.get(cell) ?? NO_WALLS) {
      const share = crossing(from, to, entry);
      if (share === undefined || (first && share >= first.share)) continue;
      const wall = walls[entry.index];
      if (wall && stops(wall)) first = { wall, share };
    }
    return false;
  });
  return first;
}

/** The last point of a line that keeps some room from the segment that it meets, however glancing the angle. */
export function shortOf(from: Point, to: Point, share: number, { a, b }: Segment, room: number): Point {
  const approach = Math.abs((to.x - from.x) * (b.y - a.y) - (to.y - from.y) * (b.x - a.x)) / distance(a, b);
  return between(from, to, Math.max(0, share - room / (approach + EPSILON)));
}

/** A host rounds a wall's ends to pixels. */
const ROUNDING = 0.1;

/** Joins what is left of a wall on each side of a hole. It takes back the id that it had before it was cut. */
export function withHoleClosed(walls: readonly Wall[], { a, b }: Segment): readonly Wall[] {
  const isAt = (one: Point, other: Point) => distance(one, other) < ROUNDING;
  const isBetween = (point: Point, a: Point, b: Point) => distanceTo({ a, b }, point) < ROUNDING;
  const before = walls.find((wall) => stopsMoves(wall) && isAt(wall.b, a) && isBetween(a, wall.a, b));
  const after = walls.find((wall) => stopsMoves(wall) && isAt(wall.a, b) && isBetween(b, a, wall.b));
  const piece = before ?? after;
  if (!piece) return [...walls, wallSchema.parse({ id: `patch${walls.length}`, a, b })];
  const whole = { ...piece, id: piece.id.replace(/\/[12]$/, ""), a: before?.a ?? a, b: after?.b ?? b };
  return walls.flatMap((wall) => (wall === piece ? whole : wall === after ? [] : wall));
}
