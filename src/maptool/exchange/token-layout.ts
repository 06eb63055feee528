// MapTool has many ways to draw a token in one rectangle. A scenario holds the rectangle, and remembers the way.
import { tokenSchema, type ScenarioToken } from "../../rules/campaign/scenario.ts";
import { isSame } from "../../rules/core/changes.ts";
import { createToken, tokenBounds, type Asset, type Rectangle, type Token } from "../format/index.ts";
import { boundsInPixels, boundsInSquares, nearest, placed, type Frame } from "./frame.ts";
import { sizeOf } from "./images.ts";

type Layout = Pick<ScenarioToken["foreign"], "offset" | "sizing">;

const sizingSchema = tokenSchema.shape.foreign.unwrap().shape.sizing;

function sizingOf(token: Token): Layout["sizing"] {
  const footprints = [...token.footprints].map(([grid, id]) => ({ grid, id }));
  return sizingSchema.safeParse({ ...token, footprints }).data ?? null;
}

/** Each member is null if writing the token would give the same anyway. */
export function layoutOf(token: Token, frame: Frame, art: Asset): Layout {
  const bounds = boundsInPixels(frame, boundsInSquares(frame, tokenBounds(token, frame.grid)));
  const blank = createToken({ id: token.id, name: "", layer: token.layer, ...sizeOf(art) });
  const { x, y } = placed(blank, frame.grid, bounds, null);
  const isUsualPlace = x === token.x && y === token.y && frame.grid.type !== "isometric";
  const offset = isUsualPlace ? null : { x: nearest(token.x - bounds.x), y: nearest(token.y - bounds.y) };
  const sizing = sizingOf(token);
  return { offset, sizing: isSame(sizing, sizingOf(placed(blank, frame.grid, bounds, offset))) ? null : sizing };
}

const isNear = (one: Rectangle, other: Rectangle) =>
  (["x", "y", "width", "height"] as const).every((key) => Math.abs(one[key] - other[key]) < 1);

/** The remembered way is passed over once the token has been resized, or moved off its grid. */
export function laidOut(blank: Token, frame: Frame, token: ScenarioToken): Token {
  const { offset, sizing } = token.foreign;
  const bounds = boundsInPixels(frame, token);
  const usual = placed(blank, frame.grid, bounds, offset);
  if (!sizing) return usual;
  const remembered = { ...usual, ...sizing, footprints: new Map(sizing.footprints.map(({ grid, id }) => [grid, id])) };
  return isNear(tokenBounds(remembered, frame.grid), bounds) ? remembered : usual;
}
