// Where MapTool puts cells and tokens. A gridless map is treated as having square cells.
import { facingToRotation } from "./facing.ts";
import { footprintOf } from "./footprints.ts";
import type { Area, Blocking, Grid, Point, Rectangle, Token } from "./types.ts";

const swap = ({ x, y }: Point): Point => ({ x: y, y: x });
const centreOf = ({ x, y, width, height }: Rectangle): Point => ({ x: x + width / 2, y: y + height / 2 });
const isHex = ({ type }: Grid) => type.startsWith("hex");

/** Pointed-top hexagons are flat-top ones with the axes exchanged. */
const asFlatTop = (grid: Grid): Grid => ({
  ...grid,
  type: "hex-vertical",
  offsetX: grid.offsetY,
  offsetY: grid.offsetX,
});
function swapRectangle(bounds: Rectangle): Rectangle {
  return { ...swap(bounds), width: bounds.height, height: bounds.width };
}

/** The rectangle around a cell, given by its column `x` and row `y`. */
export function cellBounds(grid: Grid, cell: Point): Rectangle {
  const { size, offsetX, offsetY } = grid;
  switch (grid.type) {
    case "hex-horizontal":
      return swapRectangle(cellBounds(asFlatTop(grid), swap(cell)));
    case "hex-vertical": {
      const width = size / grid.hexRatio;
      return {
        x: offsetX + cell.x * width * 0.75,
        y: offsetY + (cell.y + (cell.x & 1) / 2) * size,
        width,
        height: size,
      };
    }
    case "isometric":
      return {
        x: offsetX + (cell.x - cell.y - 1) * size,
        y: offsetY + ((cell.x + cell.y) * size) / 2,
        width: 2 * size,
        height: size,
      };
    default:
      return { x: offsetX + cell.x * size, y: offsetY + cell.y * size, width: size, height: size };
  }
}

function flatTopAt(grid: Grid, point: Point): Point {
  const width = grid.size / grid.hexRatio;
  const column = Math.floor((point.x - grid.offsetX) / (width * 0.75));
  const inColumn = (x: number) => ({ x, y: Math.floor((point.y - grid.offsetY) / grid.size - (x & 1) / 2) });
  const cell = inColumn(column);
  const bounds = cellBounds(grid, cell);
  // The two corners to the left of its slanted sides belong to the column before.
  const slant = (Math.abs(point.y - centreOf(bounds).y) / grid.size) * (width / 2);
  return point.x - bounds.x < slant ? inColumn(column - 1) : cell;
}

/** The column and row of the cell that holds a point. */
export function cellAt(grid: Grid, point: Point): Point {
  const [x, y] = [(point.x - grid.offsetX) / grid.size, (point.y - grid.offsetY) / grid.size];
  switch (grid.type) {
    case "hex-horizontal":
      return swap(flatTopAt(asFlatTop(grid), swap(point)));
    case "hex-vertical":
      return flatTopAt(grid, point);
    case "isometric":
      return { x: Math.floor(y + x / 2), y: Math.floor(y - x / 2) };
    default:
      return { x: Math.floor(x), y: Math.floor(y) };
  }
}

/** The `x` and `y` that put a snapped token on a cell. On squares, a large token spreads right and down from it. */
export function positionInCell(grid: Grid, cell: Point): Point {
  const bounds = cellBounds(grid, cell);
  const { x, y } = isHex(grid) || grid.type === "isometric" ? centreOf(bounds) : bounds;
  return { x: Math.round(x), y: Math.round(y) };
}

function footprintBounds(grid: Grid, token: Token, across: number): Rectangle {
  const cell = cellBounds(grid, cellAt(grid, token));
  const wideShare = isHex(grid) ? 1 + 0.75 * (across - 1) : across;
  const width = cell.width * (grid.type === "hex-vertical" ? wideShare : across);
  const height = cell.height * (grid.type === "hex-horizontal" ? wideShare : across);
  const centre = centreOf(cell);
  if (grid.type === "gridless") return { x: token.x, y: token.y, width, height };
  if (grid.type === "isometric") return { x: centre.x - width / 2, y: cell.y, width, height };
  if (isHex(grid) && across % 2 === 1) return { x: centre.x - width / 2, y: centre.y - height / 2, width, height };
  return { x: cell.x, y: cell.y, width, height };
}

/** The rectangle in which a token is drawn, before it is turned. */
export function tokenBounds(token: Token, grid: Grid): Rectangle {
  const { across, scale } = footprintOf(token, grid.type);
  const cells = footprintBounds(grid, token, across);
  const width = token.snapToScale ? cells.width * scale * token.sizeScale : token.width * token.scaleX;
  const height = token.snapToScale ? cells.height * scale * token.sizeScale : token.height * token.scaleY;
  const centred = { x: cells.x + (cells.width - width) / 2, y: cells.y + (cells.height - height) / 2 };
  const { x, y } = !token.snapToGrid ? token : token.layer === "BACKGROUND" ? cells : centred;
  return { x: x + token.anchorX, y: y + token.anchorY, width, height };
}

/** A token's blocking areas in map pixels: scaled, flipped and turned with its image. */
export function tokenBlocking(token: Token, grid: Grid): Blocking {
  const bounds = tokenBounds(token, grid);
  const [width, height] = [token.width || bounds.width, token.height || bounds.height];
  const fit = Math.min(bounds.width / width, bounds.height / height);
  const scaleX = (token.snapToScale ? fit : token.scaleX) * (token.flippedX ? -1 : 1);
  const scaleY = (token.snapToScale ? fit : token.scaleY) * (token.flippedY ? -1 : 1);
  const angle = token.shape === "TOP_DOWN" ? (facingToRotation(token.facing) * Math.PI) / 180 : 0;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const centre = centreOf(bounds);
  const pivot = { x: centre.x - token.anchorX, y: centre.y - token.anchorY };

  const place = (rings: Area): Area =>
    rings.map((ring) =>
      ring.map((corner) => {
        const x = (corner.x - width / 2) * scaleX + token.anchorX;
        const y = (corner.y - height / 2) * scaleY + token.anchorY;
        return { x: pivot.x + x * cos - y * sin, y: pivot.y + x * sin + y * cos };
      }),
    );
  const { wall, hill, pit, cover, movement } = token.blocking;
  return { wall: place(wall), hill: place(hill), pit: place(pit), cover: place(cover), movement: place(movement) };
}
