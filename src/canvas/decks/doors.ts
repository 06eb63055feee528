import type { Wall } from "../../rules/boarding/deck.ts";
import { between } from "../../rules/boarding/geometry.ts";
import { PALETTE } from "../palette.ts";
import { line } from "./pen.ts";

export const DOOR_COLOURS = {
  none: "#b9c9d8",
  shut: PALETTE.faults,
  open: "#9be564",
  locked: PALETTE.refused,
} as const;

/** The shares of a doorway that its leaves fill, so that the states differ by shape as well as by colour. */
// prettier-ignore
const LEAVES = {
  none: [],
  open: [[0, 0.1], [0.9, 1]],
  shut: [[0, 0.48], [0.52, 1]],
  locked: [[0, 1]],
} as const;

export function drawDoors(pen: PIXI.Graphics, walls: readonly Wall[]): void {
  for (const { a, b, door } of walls) {
    for (const [start, end] of LEAVES[door]) {
      const leaf = { a: between(a, b, start), b: between(a, b, end) };
      line(pen, leaf, PALETTE.ink, 16);
      line(pen, leaf, DOOR_COLOURS[door], 9);
    }
  }
}
