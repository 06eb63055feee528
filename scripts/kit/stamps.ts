import { PALETTE } from "../../src/canvas/palette.ts";
import { STAMP_IMAGES, stampPath, type StampImage } from "../../src/maptool/addon/names.ts";
import { rasterise } from "./art.ts";

const SIDE = 120;

const tile = (colour: string, opacity: number, dashes = "") =>
  `<rect x="2" y="2" width="116" height="116" fill="${colour}" fill-opacity="${opacity}" stroke="${colour}" stroke-width="4" stroke-dasharray="${dashes}"/>`;

/** As on Foundry's map, a solid's outline is full, a cloud's dotted and that of debris dashed. */
const DRAWINGS: Readonly<Record<StampImage, string>> = {
  solid: tile(PALETTE.spent, 0.85),
  cloud: tile(PALETTE.deep, 0.3, "4 8"),
  debris: tile(PALETTE.faults, 0.25, "18 10"),
  zone: tile(PALETTE.course, 0.15),
  mine: `<g fill="${PALETTE.harm}" stroke="${PALETTE.harm}" stroke-width="6"><circle cx="60" cy="60" r="18"/><path d="M60 26V94M26 60H94M36 36L84 84M84 36L36 84"/></g>`,
};

/** The add-on's files for the stamps that it puts on a map, by their paths. */
export function stampFiles(): Record<string, Uint8Array> {
  const svgOf = (image: StampImage) =>
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${SIDE} ${SIDE}">${DRAWINGS[image]}</svg>`;
  return Object.fromEntries(
    STAMP_IMAGES.map((image) => [`public/${stampPath(image)}`, rasterise(image, svgOf(image), SIDE).bytes]),
  );
}
