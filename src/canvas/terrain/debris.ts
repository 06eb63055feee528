import type { Point } from "../../rules/core/geometry.ts";
import { range } from "../../rules/core/numbers.ts";
import { toward, TURN } from "../effects/motion.ts";
import { PALETTE } from "../palette.ts";
import { disc, eachSquare, fill, near, pathThrough, stroke, type Art, type Pen } from "./pen.ts";

const SCRAP_COLOURS = ["#aab6c2", "#7c8a99", "#c9773f", "#5a6774", "#d5dce3"];

/** A torn plate, a girder, a shard and a piece of a ring, each about two units across. */
const SCRAP_OUTLINES = [
  "M-1 -.6H.7L.3 -.2L1 .1L.4 .3L.6 .7H-.8ZM-.4 -.6V.7",
  "M-1.3 -.25H1.3L1 .25H-1.2ZM-.9 .25L-.5 -.25L-.1 .25L.3 -.25L.7 .25",
  "M-.9 .6L-.2 -.9L.1 -.1L.9 .3Z",
  "M-1 .4A1.05 1.05 0 0 1 1 .1L.6 .1L.5 .4A.6 .6 0 0 0 -.5 .5Z",
];
let scraps: readonly Path2D[] | undefined;

const wreckage: Art = (pen, _patch, squares) => {
  const shapes = (scraps ??= SCRAP_OUTLINES.map((outline) => new Path2D(outline)));
  eachSquare(squares, (centre, chance) => {
    const anyOf = <Item>(items: readonly Item[]) => items[Math.floor(items.length * chance())];
    for (const size of [0.06, 0.08, 0.12, 0.17 + 0.15 * chance()]) {
      const [{ x, y }, shape] = [near(centre, 0.48 - size, chance), anyOf(shapes)];
      if (!shape) continue;
      pen.save();
      pen.translate(x, y);
      pen.rotate(TURN * chance());
      pen.scale(size, size);
      fill(pen, shape, anyOf(SCRAP_COLOURS) ?? "");
      stroke(pen, shape, PALETTE.ink, 0.028 / size);
      pen.restore();
    }
  });
};

function spikedBall(pen: Pen, centre: Point, radius: number, turn: number): void {
  const star = pathThrough(
    range(0, 15).map((tip) => toward(centre, turn + (TURN * tip) / 16, (tip % 2 ? 0.75 : 1.65) * radius)),
  );
  fill(pen, star, "#d5dce3");
  stroke(pen, star, PALETTE.ink, 0.025);
  disc(pen, centre, radius, "#2b3440");
  disc(pen, centre, 0.45 * radius, PALETTE.harm);
}

const minefield: Art = (pen, _patch, squares) =>
  eachSquare(squares, (centre, chance) => spikedBall(pen, near(centre, 0.22, chance), 0.15, chance()));

const mine: Art = (pen, _patch, squares) =>
  eachSquare(squares, (centre) => {
    disc(pen, centre, 0.46, `${PALETTE.harm}55`);
    spikedBall(pen, centre, 0.23, 0);
  });

export const DEBRIS_ART = { wreckage, minefield, mine };
