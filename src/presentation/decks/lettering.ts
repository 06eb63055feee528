import type { Point } from "../../rules/boarding/geometry.ts";
import { least, range } from "../../rules/core/numbers.ts";
import { escaped, pair, stroked, tag } from "./svg.ts";

// Capitals drawn as lines, since a picture may be rendered with no font. Each is 4 wide and 6 high.

// prettier-ignore
const GLYPHS: Readonly<Record<string, string>> = {
  A: "M0 6V1.5L1.3 0H2.7L4 1.5V6M0 3.7H4", B: "M0 3H3L4 4V5L3 6H0V0H2.8L3.7 .9V2.2L3 3", C: "M4 1L3 0H1L0 1V5L1 6H3L4 5",
  D: "M0 0H2.6L4 1.4V4.6L2.6 6H0Z", E: "M4 0H0V6H4M0 3H3", F: "M4 0H0V6M0 3H3", G: "M4 1L3 0H1L0 1V5L1 6H3L4 5V3.2H2.2",
  H: "M0 0V6M4 0V6M0 3H4", I: "M.7 0H3.3M2 0V6M.7 6H3.3", J: "M4 0V5L3 6H1L0 5", K: "M0 0V6M4 0L1.2 3L4 6M0 3H1.2",
  L: "M0 0V6H4", M: "M-.2 6V0L2 3.4L4.2 0V6", N: "M0 6V0L4 6V0", O: "M1 0H3L4 1V5L3 6H1L0 5V1Z", P: "M0 6V0H3L4 1V2.5L3 3.5H0",
  Q: "M1 0H3L4 1V5L3 6H1L0 5V1ZM2.4 4.4L4.2 6.6", R: "M0 6V0H3L4 1V2.4L3 3.4H0M2.2 3.4L4 6",
  S: "M4 .9L3.1 0H1L0 1V2L1 3H3L4 4V5L3 6H.9L0 5.1", T: "M0 0H4M2 0V6", U: "M0 0V5L1 6H3L4 5V0", V: "M0 0L2 6L4 0",
  W: "M-.3 0L.6 6L2 2.6L3.4 6L4.3 0", X: "M0 0L4 6M4 0L0 6", Y: "M0 0L2 3.2L4 0M2 3.2V6", Z: "M0 0H4L0 6H4",
  0: "M1.3 0H2.7L3.7 1V5L2.7 6H1.3L.3 5V1Z", 1: "M.8 1.2L2.2 0V6M.8 6H3.6", 2: "M0 1L1 0H3L4 1V2.3L0 6H4",
  3: "M0 1L1 0H3L4 1V2L3 3H1.6M3 3L4 4V5L3 6H1L0 5", 4: "M3 6V0L0 4.2H4", 5: "M4 0H0V2.7H3L4 3.7V5L3 6H0",
  6: "M3.5 0H1L0 1V5L1 6H3L4 5V3.7L3 2.7H0", 7: "M0 0H4L1.4 6", 8: "M1 3L0 2V1L1 0H3L4 1V2L3 3H1L0 4V5L1 6H3L4 5V4L3 3",
  9: "M.5 6H3L4 5V1L3 0H1L0 1V2.3L1 3.3H4",
  " ": "", "-": "M.8 3.2H3.2", "'": "M2.2 0L1.8 1.6", ".": "M2 5.8V6", ",": "M2.2 5.6L1.6 7", ":": "M2 1.8V2M2 5V5.2",
  "/": "M3.4 0L.6 6", "(": "M3 0L1.6 1.4V4.6L3 6", ")": "M1 0L2.4 1.4V4.6L1 6", "!": "M2 0V3.8M2 5.8V6",
  "?": "M0 1L1 0H3L4 1V2L2 3.5V4M2 5.8V6", "°": "M1.2 0H2.8V1.6H1.2Z", "+": "M.4 3H3.6M2 1.4V4.6",
  "&": "M4 6L.8 2V.7L1.5 0H2.3L3 .7V1.7L0 4V5L1 6H2.4L4 3.6", "#": "M1.2 .5V5.5M2.8 .5V5.5M0 2H4M0 4H4", "…": "M0 5.8V6M2 5.8V6M4 5.8V6",
};

// prettier-ignore
const ACCENTS: Readonly<Record<string, string>> = {
  "\u0301": "M1.5-1.4L2.9-2.3", "\u0300": "M2.5-1.4L1.1-2.3", "\u0302": "M.9-1.4L2-2.3L3.1-1.4", "\u0308": "M1-1.6V-1.8M3-1.6V-1.8",
  "\u0327": "M2.2 6L2.6 7.2L1.5 7.8", "\u0303": "M.6-1.4L1.5-2.1L2.5-1.4L3.4-2.1",
};

const ADVANCE = 5.9;
const LINE = 10;
const TALLEST = 0.66;
const LONGEST_LINE = 20;
const [INK, HALO] = ["#f2f7fb", "#070b10"];

function lettersOf(line: string): string[] {
  return [...new Intl.Segmenter().segment(line)].map(({ segment }) => segment);
}

function shortened(line: string): string {
  const letters = lettersOf(line);
  return letters.length > LONGEST_LINE ? `${letters.slice(0, LONGEST_LINE - 1).join("")}…` : line;
}

function pathOf(letter: string): string | undefined {
  const parts = Array.from(letter.normalize("NFD"), (part) => GLYPHS[part] ?? ACCENTS[part]);
  return parts.includes(undefined) ? undefined : parts.join("");
}

/** A line with a letter that has no drawing is left to the viewer's fonts. */
function lineOf(line: string, y: number): string {
  const paths = lettersOf(line).map(pathOf);
  if (paths.includes(undefined))
    return tag(
      "text",
      { y: y + 6, fill: INK, "font-size": 8, "font-family": "sans-serif", "text-anchor": "middle" },
      escaped(line),
    );
  const left = -(paths.length * ADVANCE - (ADVANCE - 4)) / 2;
  const moved = (index: number) => ({ transform: `translate(${pair({ x: left + index * ADVANCE, y })})` });
  return paths.map((d = "", index) => stroked(d, INK, 0.95, moved(index))).join("");
}

/** A name on a plate, centred on a point, in one line or two so as to fit a width. */
export function nameplate(name: string, at: Point, width: number): string {
  const plain = name
    .toUpperCase()
    .replaceAll("Œ", "OE")
    .replaceAll("Æ", "AE")
    .replace(/[’‘]/g, "'")
    .replace(/[–—]/g, "-");
  const words = plain.split(/\s+/).filter(Boolean);
  if (words.length === 0) return "";
  const lengthOf = (lines: readonly string[]) => Math.max(...lines.map((line) => lettersOf(line).length)) * ADVANCE + 3;
  const scaleOf = (lines: readonly string[]) => Math.min(TALLEST / 6, width / lengthOf(lines));
  const splits = range(0, words.length - 1).map((count) =>
    [words.slice(0, count), words.slice(count)].map((some) => shortened(some.join(" "))).filter(Boolean),
  );
  const lines = least(splits, (some) => -scaleOf(some)) ?? [];
  const [length, height] = [lengthOf(lines), lines.length * LINE + 2];
  return tag(
    "g",
    {
      "aria-label": name,
      transform: `translate(${pair(at)})scale(${scaleOf(lines).toFixed(4)})`,
      "stroke-linecap": "round",
      "stroke-linejoin": "round",
    },
    tag("rect", { x: -length / 2, y: -height / 2, width: length, height, rx: 2, fill: HALO, opacity: 0.62 }),
    ...lines.map((line, index) => lineOf(line, -height / 2 + 3.2 + index * LINE)),
  );
}
