import { boundsOf, merged } from "../../rules/battlefields/boxes.ts";
import type { Box, Point } from "../../rules/core/geometry.ts";

/** Squares that are joined by their sides. */
export interface Piece {
  /** The first is the leftmost of the top row. */
  readonly squares: readonly Point[];
  readonly bounds: Box;
  /** Its edge and those of its holes, corner by corner, one square's side apart, with the inside on the right. */
  readonly loops: readonly (readonly Point[])[];
}

/** Wider than any map. */
const ROW = 2 ** 20;
const keyOf = (x: number, y: number) => y * ROW + x;
const squareOf = (key: number): Point => ({ x: key % ROW, y: Math.floor(key / ROW) });

/** A walk clockwise round a square, by its top, right, bottom and left: each side's first corner, and its way. */
const SIDES = [
  { corner: keyOf(0, 0), ahead: 1, outside: -ROW },
  { corner: keyOf(1, 0), ahead: ROW, outside: 1 },
  { corner: keyOf(1, 1), ahead: -1, outside: ROW },
  { corner: keyOf(0, 1), ahead: -ROW, outside: -1 },
] as const;

function loopsAround(piece: ReadonlySet<number>): Point[][] {
  const [walked, loops] = [new Set<number>(), new Array<Point[]>()];
  function walk(square: number, side: number): Point[] {
    const loop: Point[] = [];
    while (!walked.has(4 * square + side)) {
      walked.add(4 * square + side);
      const { corner, ahead, outside } = SIDES[side] ?? SIDES[0];
      loop.push(squareOf(square + corner));
      if (!piece.has(square + ahead)) side = (side + 1) % 4;
      else if (piece.has(square + ahead + outside)) [square, side] = [square + ahead + outside, (side + 3) % 4];
      else square += ahead;
    }
    return loop;
  }
  for (const square of piece) {
    SIDES.forEach(({ outside }, side) => {
      if (!piece.has(square + outside) && !walked.has(4 * square + side)) loops.push(walk(square, side));
    });
  }
  return loops;
}

/** The boxes must lie on the map. */
export function piecesOf(boxes: readonly Box[]): Piece[] {
  const left = new Set<number>();
  for (const { x, y, width, height } of merged(boxes)) {
    for (let row = y; row < y + height; row++) for (let at = x; at < x + width; at++) left.add(keyOf(at, row));
  }
  const pieces: Piece[] = [];
  for (const first of Float64Array.from(left).sort()) {
    if (!left.delete(first)) continue;
    // A set's loop also visits what is added on the way.
    const piece = new Set([first]);
    for (const square of piece)
      for (const { ahead } of SIDES) if (left.delete(square + ahead)) piece.add(square + ahead);
    const loops = loopsAround(piece);
    const bounds = boundsOf(loops.flat().map(({ x, y }) => ({ x, y, width: 0, height: 0 })));
    pieces.push({ squares: [...piece].map(squareOf), bounds, loops });
  }
  return pieces;
}
