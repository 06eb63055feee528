import { middleOf, type Box } from "../../rules/boarding/geometry.ts";
import { clamp, range } from "../../rules/core/numbers.ts";
import type { FurnitureKind } from "../../rules/decks/plan.ts";
import { disc, filled, glow, pair, panel, placed, stroked, tag } from "./svg.ts";

// Furniture from above, with its back to the north, on a sheet of 24 by 13. Round pieces have a sheet of 24 by 24.

const EDGE = { stroke: "#0c1014", "stroke-width": 0.55 };
const slab = (x: number, y: number, width: number, height: number, fill: string, rx = 0.6) =>
  panel({ x, y, width, height }, fill, { rx, ...EDGE });
const patch = (x: number, y: number, width: number, height: number, fill: string, rx = 0.3) =>
  panel({ x, y, width, height }, fill, { rx });
const drum = (x: number, y: number, r: number, fill: string) => disc({ x, y }, r, fill, EDGE);
const dot = (x: number, y: number, r: number, fill: string) => disc({ x, y }, r, fill);
const each = (places: readonly number[], draw: (place: number, index: number) => string) => places.map(draw).join("");

function crate(x: number, y: number, side: number, fill: string): string {
  const inner = side - 3;
  const braces = `M${x + 1.5} ${y + 1.5}h${inner}v${inner}h${-inner}zl${inner} ${inner}m0 ${-inner}l${-inner} ${inner}`;
  return (
    slab(x, y, side, side, fill) +
    stroked(braces, "#000", 0.7, { opacity: 0.35 }) +
    stroked(`M${x + 0.7} ${y + side - 1}V${y + 0.7}H${x + side - 1}`, "#fff", 0.5, { opacity: 0.3 })
  );
}

const barrel = (x: number, y: number, r: number, fill: string) =>
  drum(x, y, r, fill) +
  disc({ x, y }, r * 0.7, "none", { stroke: "#0005", "stroke-width": 0.6 }) +
  dot(x - r * 0.3, y - r * 0.25, 0.7, "#e8e8e0");
const spokes = (count: number, drawing: string) =>
  each(range(1, count), (index) => placed({ x: 12, y: 12 }, (360 * index) / count, drawing));

const DRAWINGS: Readonly<Record<FurnitureKind, string>> = {
  crates: crate(0, 0, 12.6, "#a57c45") + crate(13.4, 0.4, 10.4, "#62798a") + patch(15.5, 4.6, 6, 2, "#e3c75a"),
  barrels: barrel(4.6, 4.8, 4.4, "#a8483a") + barrel(12.2, 8.6, 4.2, "#4f7ba0") + barrel(19.5, 4.6, 4.3, "#c09a38"),
  console:
    filled("M0 0H24V6L20.5 8.5H3.5L0 6Z", "#2c3743", EDGE) +
    each(
      [1.6, 8.9, 16.2],
      (x, index) =>
        patch(x, 1.2, 6.2, 3.6, index === 1 ? "#7be4ff" : "#39a5cf") +
        stroked(`M${x + 0.8} 3.6l1.3-1.3 1.3 1.2 2-1.3`, "#eaffff", 0.4),
    ) +
    each([5, 7.8, 10.6, 13.4, 16.2, 19], (x, index) => dot(x, 6.6, 0.6, index % 3 ? "#8fa3b3" : "#ffb347")) +
    slab(9, 8.4, 6, 4.4, "#7a4a3c", 2),
  chart:
    disc({ x: 12, y: 12 }, 22, "url(#cold)") +
    drum(12, 12, 11.6, "#35424f") +
    drum(12, 12, 9.2, "#0f3a55") +
    stroked("M12 3V21M3 12H21M12 6a6 6 0 1 0 .01 0M12 9a3 3 0 1 0 .01 0", "#6fdcff", 0.35) +
    filled("M12 12L18.4 5.6A9 9 0 0 1 21 12Z", "#6fdcff", { opacity: 0.4 }) +
    dot(8, 15, 0.7, "#ffd166") +
    dot(15, 7.5, 0.6, "#fff"),
  reactor:
    disc({ x: 12, y: 12 }, 26, "url(#cold)") +
    drum(12, 12, 11.2, "#39414a") +
    spokes(8, slab(-1.6, -12, 3.2, 5.4, "#8d98a3") + patch(-0.9, -11, 1.8, 1, "#f0a43a")) +
    drum(12, 12, 7, "#15202b") +
    dot(12, 12, 5.6, "#1f8fd0") +
    dot(12, 12, 4.2, "#6fe3ff") +
    dot(12, 12, 2.5, "#fff") +
    spokes(4, patch(-0.4, -7, 0.8, 3, "#15202b")),
  machine:
    slab(0, 0, 24, 12, "#59636d", 1) +
    slab(1.5, 1.5, 10, 9, "#b9772f") +
    stroked("M3.5 3V9M5.5 3V9M7.5 3V9M9.5 3V9", "#3a2410", 0.8) +
    drum(17.8, 6, 4.6, "#1d242b") +
    stroked("M14.2 6H21.4M17.8 2.4V9.6M15.3 3.5l5 5M20.3 3.5l-5 5", "#93a1ad", 0.9) +
    drum(17.8, 6, 1.2, "#d7dee4"),
  bunk:
    slab(0, 0, 24, 12, "#48505a", 1) +
    patch(1, 1, 22, 10, "#d5d3c8", 1) +
    slab(1.8, 2.4, 4.6, 7.2, "#f4f2ea", 1.5) +
    patch(8, 1, 15, 10, "#4a6b8f", 0.8) +
    patch(8, 1, 2.4, 10, "#86a3c2"),
  bed:
    slab(0, 0.5, 24, 11.5, "#aebbc4", 2) +
    patch(1.2, 1.7, 21.6, 9.1, "#eef4f6", 1.5) +
    slab(2, 3, 4.4, 6.5, "#fff", 1.5) +
    patch(9, 1.7, 13.8, 9.1, "#7cc4bb", 1) +
    stroked("M16 3.8V8.8M13.5 6.3H18.5", "#fff", 1.5),
  lockers: each(
    [0, 6, 12, 18],
    (x, index) =>
      slab(x, 0, 6, 11, index % 2 ? "#66778a" : "#748799") +
      stroked(`M${x + 1.4} 2.2h3.2m-3.2 1.5h3.2m-3.2 1.5h3.2`, "#26303a", 0.55) +
      patch(x + 2, 8.6, 2, 0.9, "#e3c75a"),
  ),
  rack:
    slab(0, 0, 24, 12.5, "#2a2e33") +
    patch(0.5, 5.5, 23, 1.3, "#a83e34") +
    each([2.4, 6.7, 11, 15.3, 19.6], (x) =>
      filled(`M${x + 0.5} 1h.8v3.5h.6v2.3h1.1v1.1h-1.1l.3 3.6h-2.2v-7h.5z`, "#b4bec7"),
    ),
  bench:
    slab(0, 0, 24, 11.5, "#c3ced4", 1) +
    slab(1.8, 1.8, 7, 5, "#1f4652") +
    stroked("M2.8 4.8h1.2l1-2 1.2 3 .8-1.4h1", "#8cf5de", 0.45) +
    drum(12.5, 3.5, 1.5, "#6fd66f") +
    drum(16, 5, 1.2, "#d66fc0") +
    drum(13, 7.8, 1.1, "#f0c04a") +
    slab(18.6, 2, 3.8, 7, "#6e7c88") +
    patch(2.5, 8.2, 5.6, 1.6, "#76848f"),
  table:
    each([4.5, 12, 19.5], (x) => drum(x, 2, 1.9, "#a5523f") + drum(x, 11, 1.9, "#a5523f")) +
    slab(0.5, 2.6, 23, 7.8, "#b8a88c", 2) +
    each(
      [5, 12.5, 18.5],
      (x, index) =>
        dot(x, 5.7 + (index % 2) * 1.6, 1.4, "#f1eee6") + dot(x + 2.5, 7.5 - (index % 2) * 2, 0.6, "#5b4636"),
    ),
  tanks:
    stroked("M0 2H24", "#0c1014", 2.4) +
    stroked("M0 2H24", "#b0763c", 1.4) +
    each(
      [6, 18],
      (x) =>
        drum(x, 7, 5.6, "#5f9c9a") +
        dot(x - 0.7, 6.3, 4, "#83bfba") +
        drum(x, 7, 1.7, "#d0d8dc") +
        stroked(`M${x - 1.7} 7h3.4M${x} 5.3v3.4`, "#b03a30", 0.6),
    ),
  pods: each(
    [0.3, 8.3, 16.3],
    (x) =>
      slab(x, 0, 7.4, 13, "#aab8c4", 3) +
      patch(x + 1.2, 1.3, 5, 9, "#4fb4dd", 2.4) +
      dot(x + 3.7, 3.7, 1.2, "#1d5876") +
      patch(x + 2.2, 5.1, 3, 4.6, "#1d5876", 1.2) +
      patch(x + 2.7, 11, 2, 0.9, "#7dff9a"),
  ),
  planter:
    slab(0, 0, 24, 12.5, "#8b979c", 1.5) +
    patch(1.2, 1.2, 21.6, 10.1, "#33261b", 1) +
    each(
      [4, 8, 12, 16, 20],
      (x, index) =>
        dot(x, 4.5 + (index % 2) * 3.5, 3.1, "#2f7a38") +
        dot(x - 0.6, 4 + (index % 2) * 3.5, 1.9, "#62b653") +
        dot(x + 1, 5 + (index % 2) * 3, 0.55, "#ee6a4d"),
    ),
  servers: each(
    [0, 8, 16],
    (x) =>
      slab(x, 0, 8, 12, "#232a38") +
      each(
        [2, 4.6, 7.2, 9.8],
        (y, index) =>
          patch(x + 1, y - 0.7, 4.2, 1.4, "#46526b") +
          dot(x + 6.5, y, 0.55, (index + x / 8) % 3 ? "#6dff9c" : "#ffb347"),
      ),
  ),
};

export const FITTING_DEFS =
  glow("cold", "#5fd4ff", 0.5) +
  Object.entries(DRAWINGS)
    .map(([id, drawing]) => tag("g", { id }, drawing))
    .join("");

const MOST_REPEATS = 12;

/** Fills a box with a piece, side by side if it is long. */
export function fitting(kind: FurnitureKind, box: Box, back: number): string {
  const isRound = kind === "reactor" || kind === "chart";
  const [width, height] = back % 2 ? [box.height, box.width] : [box.width, box.height];
  const repeats = (length: number, usual: number) => (isRound ? 1 : clamp(Math.round(length / usual), 1, MOST_REPEATS));
  const [columns, rows] = [repeats(width, 2.4), repeats(height, 1.4)];
  const scale = { x: width / columns / 24, y: height / rows / (isRound ? 24 : 13) };
  const copies = range(0, columns * rows - 1).map((index) => {
    const corner = {
      x: width * ((index % columns) / columns - 0.5),
      y: height * (Math.floor(index / columns) / rows - 0.5),
    };
    return tag("use", { href: `#${kind}`, transform: `translate(${pair(corner)})scale(${pair(scale)})` });
  });
  const shadow = panel({ ...box, x: box.x + 0.08, y: box.y + 0.12 }, "#000", {
    opacity: 0.3,
    rx: isRound ? width / 2 : 0.3,
  });
  return shadow + placed(middleOf(box), 90 * back, ...copies);
}
