import type { Dice } from "../core/dice.ts";
import type { Box } from "../core/geometry.ts";
import { range } from "../core/numbers.ts";
import { transposed } from "./boxes.ts";

// Random outlines, around the square at 0, 0. They use no sine, whose last digits differ between browsers.

export function between(dice: Dice, least: number, most: number): number {
  return least + dice(Math.round(most - least) + 1) - 1;
}

/** Rows with one run each, and each joined to the one above: such a shape is in one piece and has no hole. */
function stacked(dice: Dice, count: number, runAt: (row: number) => { middle: number; width: number }): Box[] {
  const rows: Box[] = [];
  for (const row of range(0, count - 1)) {
    const { middle, width } = runAt(row);
    const [start, above] = [Math.round(middle - width / 2), rows.at(-1)];
    const end = start + Math.max(1, Math.round(width));
    const x = above ? Math.min(start, above.x + above.width - 1) : start;
    rows.push({ x, y: row - Math.floor(count / 2), width: (above ? Math.max(end, above.x + 1) : end) - x, height: 1 });
  }
  return dice(2) === 1 ? rows : rows.map(transposed);
}

/** A leaning, dented oval, about `size` squares across. */
export function lump(dice: Dice, size: number): Box[] {
  const count = Math.max(1, Math.round((size * between(dice, 75, 110)) / 100));
  const lean = between(dice, -45, 45) / 100;
  return stacked(dice, count, (row) => {
    const offset = row - (count - 1) / 2;
    const share = (2 * offset) / count;
    const width = size * Math.sqrt(1 - share * share) + between(dice, -6, 6) / 10;
    return { middle: lean * offset + between(dice, -4, 4) / 10, width };
  });
}

/** A long, wandering strip. */
export function streak(dice: Dice, length: number, thickness: number): Box[] {
  let [middle, drift] = [0, between(dice, -6, 6) / 10];
  return stacked(dice, length, (row) => {
    drift = 0.8 * drift + between(dice, -4, 4) / 10;
    middle += drift;
    const isEnd = row === 0 || row === length - 1;
    return { middle, width: isEnd ? thickness / 2 : thickness + between(dice, -3, 6) / 10 };
  });
}

/** Three lumps that run into each other. */
export function billow(dice: Dice, size: number): Box[] {
  const stray = () => between(dice, -Math.floor(size / 3), Math.floor(size / 3));
  return range(1, 3).flatMap(() => {
    const [dx, dy] = [stray(), stray()];
    return lump(dice, size * 0.7).map((box) => ({ ...box, x: box.x + dx, y: box.y + dy }));
  });
}

/** A long hull with a crosspiece. */
export function hulk(dice: Dice, length: number): Box[] {
  const [x, thickness] = [-Math.floor(length / 2), length > 5 ? 2 : 1];
  const boxes = [
    { x, y: 0, width: length, height: thickness },
    { x: x + between(dice, 0, length - thickness), y: -1, width: thickness, height: thickness + dice(2) },
  ];
  return dice(2) === 1 ? boxes : boxes.map(transposed);
}
