// The picture on a stamp of terrain. Its band of altitudes is part of it, so that it follows the stamp.
import { LOOK_COLOURS, TERRAIN_EDGES } from "../../presentation/terrain/colours.ts";
import { bandText } from "../../presentation/terrain/patches.ts";
import { boundsOf } from "../../rules/battlefields/boxes.ts";
import { centreOf, type Point } from "../../rules/core/geometry.ts";
import { clamp, least } from "../../rules/core/numbers.ts";
import { lookOf, type Area, type TerrainLook } from "../../rules/ship/battlefield.ts";
import { pngOf } from "./png.ts";

const [PIXELS_A_SQUARE, LONGEST_SIDE] = [48, 768];
const [CLEAR, PLATE, LETTERS] = [0, 0x08111cd9, 0xf2f7fbff];

/** Five rows of three dots, an octal digit a row. */
const GLYPHS: Readonly<Record<string, string>> = {
  ...{ 0: "75557", 1: "26227", 2: "71747", 3: "71317", 4: "55711", 5: "74717", 6: "74757", 7: "71222" },
  ...{ 8: "75757", 9: "75717", "+": "02720", "−": "00700", "…": "00005" },
};

type Layer = (x: number, y: number) => number | undefined;

function labelAt(centre: Point, text: string, dot: number): Layer {
  const [columns, rows] = [4 * text.length + 1, 7];
  const [left, top] = [Math.round(centre.x - (columns * dot) / 2), Math.round(centre.y - (rows * dot) / 2)];
  return (x, y) => {
    const [column, row] = [Math.floor((x - left) / dot), Math.floor((y - top) / dot)];
    if (column < 0 || column >= columns || row < 0 || row >= rows) return undefined;
    const dots = Number(GLYPHS[text.charAt(column >> 2)]?.[row - 1] ?? 0);
    return dots & (8 >> (column % 4)) ? LETTERS : PLATE;
  };
}

/** From 0 to 1, and the same at each call. */
function chanceAt(x: number, y: number): number {
  const mixed = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y + 1, 0x165667b1);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 0) / 2 ** 32;
}

/** The same, changing smoothly between whole numbers. */
function swellAt(x: number, y: number): number {
  const [left, top] = [Math.floor(x), Math.floor(y)];
  const mix = (from: number, to: number, share: number) => from + (to - from) * share * share * (3 - 2 * share);
  const row = (at: number) => mix(chanceAt(left, at), chanceAt(left + 1, at), x - left);
  return mix(row(top), row(top + 1), y - top);
}

type Pattern = (x: number, y: number) => number;

const rough: Pattern = (x, y) => 0.55 * swellAt(2 * x, 2 * y) + 0.3 * swellAt(6 * x, 6 * y);
const plated: Pattern = (x, y) =>
  (2 * x) % 1 < 0.08 || (2 * y) % 1 < 0.08 ? 1 : 0.4 * chanceAt(Math.floor(2 * x), Math.floor(2 * y));
const billowing: Pattern = (x, y) => (0.7 * swellAt(0.8 * x, 0.8 * y) + 0.3 * swellAt(2.5 * x, 2.5 * y)) ** 2;
const scattered: Pattern = (x, y) => Number(swellAt(7 * x + 3 * y, 7 * y - 3 * x) > 0.8);
const sown: Pattern = (x, y) => Number(Math.hypot(((2 * x) % 1) - 0.5, ((2 * y) % 1) - 0.5) < 0.2);

/** How much of a look's detail shows at a point, in squares. */
const PATTERNS: Readonly<Record<TerrainLook, Pattern>> = {
  ...{ asteroid: rough, ridge: rough, station: plated, tower: plated },
  ...{ nebula: billowing, dust: billowing, smoke: billowing, wreckage: scattered, minefield: sown },
};
const OPACITIES = { solid: [255, 255], cloud: [120, 170], debris: [60, 255] } as const;
/** Few shades keep the file small. */
const SHADES = 12;

const rgb = (colour: string) => Number.parseInt(colour.slice(1), 16) * 256;

function shadesOf(area: Area): number[] {
  const [[body, detail], [faint, strong]] = [LOOK_COLOURS[lookOf(area)], OPACITIES[area.kind]];
  const [from, to] = [rgb(body) + faint, rgb(detail) + strong];
  return Array.from({ length: SHADES + 1 }, (_, step) =>
    [24, 16, 8, 0].reduce((colour, shift) => {
      const [one, other] = [(from >>> shift) & 255, (to >>> shift) & 255];
      return colour * 256 + Math.round(one + ((other - one) * step) / SHADES);
    }, 0),
  );
}

/** A PNG of areas of one look and band, which fills their bounds. */
export function terrainPictureOf(areas: readonly [Area, ...Area[]]): Uint8Array {
  const [[first], bounds] = [areas, boundsOf(areas)];
  const scale = Math.min(PIXELS_A_SQUARE, LONGEST_SIDE / Math.max(bounds.width, bounds.height));
  const pixelOf = ({ x, y }: Point) => ({
    x: Math.round((x - bounds.x) * scale),
    y: Math.round((y - bounds.y) * scale),
  });
  const endOf = (box: typeof bounds) => pixelOf({ x: box.x + box.width, y: box.y + box.height });
  const [width, height] = [Math.max(1, endOf(bounds).x), Math.max(1, endOf(bounds).y)];
  const covered = new Uint8Array(width * height);
  for (const area of areas) {
    const [from, to] = [pixelOf(area), endOf(area)];
    for (let y = from.y; y < to.y; y++) covered.fill(1, y * width + from.x, y * width + to.x);
  }
  const isIn = (x: number, y: number) => x >= 0 && x < width && covered[y * width + x] === 1;

  const edge = TERRAIN_EDGES[first.kind];
  const [rim, edgeColour] = [Math.max(1, Math.round(edge.width * scale)), rgb(edge.colour) + 255];
  const [dash = 1, gap = 0] = edge.dashes;
  const isOnEdge = (x: number, y: number) =>
    !(isIn(x - rim, y - rim) && isIn(x + rim, y - rim) && isIn(x - rim, y + rim) && isIn(x + rim, y + rim)) &&
    ((x + y) / scale) % (dash + gap) < Math.max(dash, edge.width);

  const text = bandText(first);
  const widest = least(areas, (area) => -area.width * area.height) ?? first;
  const dot = clamp(Math.floor((widest.width * scale) / (4 * text.length + 1)), 1, Math.ceil(scale / 16));
  const label = labelAt(pixelOf(centreOf(widest)), text, dot);
  const [shades, pattern] = [shadesOf(first), PATTERNS[lookOf(first)]];
  return pngOf(width, height, (x, y) => {
    if (!isIn(x, y)) return label(x, y) ?? CLEAR;
    return (
      label(x, y) ??
      (isOnEdge(x, y) ? edgeColour : (shades[Math.round(SHADES * pattern(x / scale, y / scale))] ?? CLEAR))
    );
  });
}
