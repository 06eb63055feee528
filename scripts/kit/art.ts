import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import type { Art } from "../../src/canvas/marker-art.ts";
import { PALETTE } from "../../src/canvas/palette.ts";
import { createAsset, type Asset } from "../../src/maptool/format/index.ts";

await initWasm(readFileSync(createRequire(import.meta.url).resolve("@resvg/resvg-wasm/index_bg.wasm")));

/** MapTool cannot be counted on to draw SVG. */
export function rasterise(name: string, svg: string, width: number): Asset {
  return createAsset(name, new Resvg(svg, { fitTo: { mode: "width", value: width } }).render().asPng());
}

/** Strokes in a box 24 wide and 40 high, since the build can count on no font. */
const GLYPHS: Readonly<Record<string, string>> = {
  "+": "M3 20H21M12 11V29",
  "-": "M3 20H21",
  0: "M12 0Q0 0 0 20T12 40T24 20T12 0Z",
  1: "M3 8L14 0V40",
  2: "M1 8Q4 0 12 0Q23 0 23 11C23 21 8 28 1 40H24",
  3: "M2 4C14 -5 26 3 21 13Q18 19 10 19Q24 19 23 30C22 42 8 42 1 36",
  4: "M18 40V0L0 28H25",
  5: "M22 0H4L2 18C14 12 24 18 23 28C22 42 8 42 1 36",
  6: "M20 1Q0 -2 0 24Q0 40 12 40T24 27T12 15Q4 15 0 23",
};
const GLYPH_STEP = 32;

function numeralOf(numeral: string, colour: string, width: number): string {
  const left = 54 - (GLYPH_STEP * numeral.length) / 2;
  const strokes = [...numeral].map(
    (glyph, index) => `<path transform="translate(${left + GLYPH_STEP * index} 29)" d="${GLYPHS[glyph]}"/>`,
  );
  return `<g fill="none" stroke="${colour}" stroke-width="${width}" stroke-linecap="round">${strokes.join("")}</g>`;
}

/** Where a badge's square of 100 goes on a token of 300. The corners are those of the Foundry system. */
const PLACES = {
  topLeft: "translate(0 0)",
  topRight: "translate(200 0)",
  bottomLeft: "translate(0 200)",
  bottomRight: "translate(200 200)",
  bottom: "translate(110 218) scale(0.8)",
  middle: "translate(70 70) scale(1.6)",
};

export interface Badge extends Art {
  readonly place: keyof typeof PLACES;
}

/** A clear image as large as the token, with the badge in its place. */
export function badgeImage(name: string, { path, colour, place, numeral = "", details }: Badge): Asset {
  const shape = `<path d="${path}" fill="${colour}" stroke-width="9" paint-order="stroke"/>`;
  const over = details?.map((each) => `<path d="${each.path}" fill="${each.colour}" stroke="none"/>`).join("") ?? "";
  const written = details
    ? numeralOf(numeral, PALETTE.ink, 18) + numeralOf(numeral, PALETTE.paper, 8)
    : numeralOf(numeral, PALETTE.ink, 8);
  const badge = `<g transform="${PLACES[place]}" stroke="${PALETTE.ink}" stroke-linejoin="round">${shape}${over}${written}</g>`;
  return rasterise(name, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 300 300">${badge}</svg>`, 300);
}
