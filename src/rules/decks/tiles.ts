import type { Box, Point, Segment } from "../boarding/geometry.ts";
import { range } from "../core/numbers.ts";
import { encloses, type Outline } from "./outline.ts";
import { TILE } from "./plan.ts";

/** North, east, south and west. Corner n is where side n starts, going clockwise. */
export const WAYS = [0, 1, 2, 3] as const;

/** A square of floor. Its x and y are those of its middle. */
export interface Tile extends Point {
  readonly column: number;
  readonly row: number;
  /** Its neighbour each way. */
  readonly next: (Tile | undefined)[];
  /** The corner that the hull cuts off, leaving a triangle. */
  cut?: number;
}

export type Tiles = ReadonlySet<Tile>;

export const isWhole = (tile: Tile): boolean => tile.cut === undefined;
export const turned = (way: number, quarters: number): number => (way + quarters) % 4;

export function cornerOf({ x, y }: Point, corner: number, reach = TILE / 2): Point {
  return { x: x + (corner === 1 || corner === 2 ? reach : -reach), y: y + (corner > 1 ? reach : -reach) };
}

export function sideOf(tile: Tile, way: number): Segment {
  return { a: cornerOf(tile, way), b: cornerOf(tile, turned(way, 1)) };
}

/** A point well inside a tile, even a cut one. */
export function heartOf(tile: Tile): Point {
  return tile.cut === undefined ? tile : cornerOf(tile, turned(tile.cut, 2), TILE / 6);
}

export function tilesWhere(columns: number, rows: number, has: (column: number, row: number) => boolean): Tile[] {
  const grid = range(0, columns - 1).map((column) =>
    range(0, rows - 1).map((row): Tile | undefined =>
      has(column, row) ? { column, row, x: (column + 0.5) * TILE, y: (row + 0.5) * TILE, next: [] } : undefined,
    ),
  );
  const tiles = grid.flat().filter((tile) => !!tile);
  for (const { column, row, next } of tiles)
    next.push(grid[column]?.[row - 1], grid[column + 1]?.[row], grid[column]?.[row + 1], grid[column - 1]?.[row]);
  return tiles;
}

/** The tiles that a hull was traced from. */
export function tilesIn(hull: Outline, columns: number, rows: number): Tile[] {
  const cornersOut = (column: number, row: number) =>
    WAYS.filter((way) => !encloses(hull, cornerOf({ x: (column + 0.5) * TILE, y: (row + 0.5) * TILE }, way, 1)));
  const tiles = tilesWhere(columns, rows, (column, row) => cornersOut(column, row).length < 4);
  for (const tile of tiles) {
    const isOut = (way: number) => {
      const { a, b } = sideOf(tile, way);
      return !encloses(hull, { x: (a.x + b.x + tile.x) / 3, y: (a.y + b.y + tile.y) / 3 });
    };
    const cut = WAYS.find((way) => isOut(way) && isOut(turned(way, 3)));
    if (cut !== undefined) tile.cut = cut;
  }
  return tiles;
}

/** The groups of tiles that touch. */
export function piecesOf(tiles: Iterable<Tile>): Set<Tile>[] {
  const [left, pieces]: [Set<Tile>, Set<Tile>[]] = [new Set(tiles), []];
  for (const first of left) {
    const piece = new Set([first]);
    for (const tile of piece) {
      left.delete(tile);
      for (const next of tile.next) if (next && left.has(next)) piece.add(next);
    }
    pieces.push(piece);
  }
  return pieces;
}

/** Whether a tile is part of a square of two by two. One that is not makes a poor bit of room. */
export function isRoomy(tile: Tile, tiles: Pick<Tiles, "has">): boolean {
  for (const way of WAYS) {
    const one = tile.next[way];
    if (!one || !tiles.has(one)) continue;
    const other = tile.next[turned(way, 1)];
    const across = one.next[turned(way, 1)];
    if (other && across && tiles.has(other) && tiles.has(across)) return true;
  }
  return false;
}

/** The tiles met going one way from a tile, itself included, for as long as they will do. */
export function runFrom(first: Tile | undefined, way: number, willDo: (tile: Tile) => boolean): Tile[] {
  const run: Tile[] = [];
  for (let tile = first; tile && willDo(tile); tile = tile.next[way]) run.push(tile);
  return run;
}

/** The largest box of whole tiles, with a liking for square ones. */
export function boxIn(tiles: Tiles): Box {
  const isIn = (tile: Tile) => tiles.has(tile) && isWhole(tile);
  let [best, most] = [{ x: 0, y: 0, width: 0, height: 0 }, 0];
  for (const first of tiles) {
    let columns = Infinity;
    for (const [index, tile] of runFrom(first, 2, isIn).entries()) {
      columns = Math.min(columns, runFrom(tile, 1, isIn).length);
      const worth = columns * (index + 1) + 2 * Math.min(columns, index + 1);
      if (worth > most)
        [best, most] = [{ ...cornerOf(first, 0), width: columns * TILE, height: (index + 1) * TILE }, worth];
    }
  }
  return best;
}

/** One tile's part of the border of some tiles. */
export interface Edge extends Segment {
  readonly tile: Tile;
  /** None on the hull's diagonals. */
  readonly way?: number;
  readonly beyond?: Tile | undefined;
}

function edgesOfTile(tile: Tile, tiles: Tiles): Edge[] {
  return WAYS.flatMap((way): Edge[] => {
    const beyond = tile.next[way];
    if (way === tile.cut) return [{ tile, a: cornerOf(tile, turned(way, 3)), b: cornerOf(tile, turned(way, 1)) }];
    return turned(way, 1) === tile.cut || (beyond && tiles.has(beyond))
      ? []
      : [{ tile, way, beyond, ...sideOf(tile, way) }];
  });
}

/** The border in order, clockwise. There is none for tiles that surround others, or lie in two groups. */
export function borderOf(tiles: Tiles): Edge[] | undefined {
  const edges = [...tiles].flatMap((tile) => edgesOfTile(tile, tiles));
  const keyOf = ({ x, y }: Point) => x * 1000 + y;
  const starting = new Map(edges.map((edge) => [keyOf(edge.a), edge]));
  const border = new Set(edges.slice(0, 1));
  for (const { b } of border) {
    const next = starting.get(keyOf(b));
    if (next) border.add(next);
  }
  return starting.size === edges.length && border.size === edges.length ? [...border] : undefined;
}

/** Above 0 where the second segment turns to the right of the first, and 0 where it runs on. */
export function bendOf(one: Segment, other: Segment): number {
  return (one.b.x - one.a.x) * (other.b.y - other.a.y) - (one.b.y - one.a.y) * (other.b.x - other.a.x);
}

export function outlineOf(border: readonly Segment[]): Point[] {
  return border.filter((edge, index) => bendOf(border.at(index - 1) ?? edge, edge) !== 0).map(({ a }) => a);
}
