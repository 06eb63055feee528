import { cellAt, footprintsFor, positionInCell, tokenBounds } from "../format/index.ts";
import type { Grid, Point, Rectangle, Token } from "../format/index.ts";
import { nearest } from "./frame.ts";

const isNear = (one: number, other: number) => Math.abs(one - other) < 1;

/** One of MapTool's named sizes if any fits, and otherwise a free size. */
function sized(token: Token, grid: Grid, { width, height }: Rectangle): Token {
  const named = footprintsFor(grid.type).map(({ id }) => ({ ...token, footprints: new Map([[grid.type, id]]) }));
  const fitting = named.find((candidate) => {
    const bounds = tokenBounds(candidate, grid);
    return isNear(bounds.width, width) && isNear(bounds.height, height);
  });
  return fitting ?? { ...token, snapToScale: false, scaleX: width / token.width, scaleY: height / token.height };
}

/** A new token, drawn in a rectangle. It snaps to the grid if it can. `offset` is from that corner to its `x`, `y`. */
export function placed(blank: Token, grid: Grid, bounds: Rectangle, offset: Point | null): Token {
  const token = sized(blank, grid, bounds);
  const anchored = (at: Point, snapToGrid: boolean): Token => {
    const drawn = tokenBounds({ ...token, ...at, snapToGrid }, grid);
    const anchor = (wanted: number, got: number) => (isNear(wanted, got) ? 0 : nearest(wanted - got));
    return { ...token, ...at, snapToGrid, anchorX: anchor(bounds.x, drawn.x), anchorY: anchor(bounds.y, drawn.y) };
  };
  const corner = { x: nearest(bounds.x) + (offset?.x ?? 0), y: nearest(bounds.y) + (offset?.y ?? 0) };
  if (grid.type === "gridless") return anchored(corner, false);

  const reach = (length: number) => (grid.type === "square" ? Math.min(length, grid.size) : length) / 2;
  const cell = positionInCell(
    grid,
    cellAt(grid, { x: bounds.x + reach(bounds.width), y: bounds.y + reach(bounds.height) }),
  );
  const snapped = anchored(offset ? corner : cell, true);
  const isOnCorner = grid.type === "square" && !offset && cell.x === corner.x && cell.y === corner.y;
  return isOnCorner || (snapped.anchorX === 0 && snapped.anchorY === 0) ? snapped : anchored(corner, false);
}
