import { TERRAIN_EDGES } from "../../presentation/terrain/colours.ts";
import type { Patch } from "../../presentation/terrain/patches.ts";
import type { Point } from "../../rules/core/geometry.ts";
import { PALETTE } from "../palette.ts";
import { CLOUD_ART } from "./clouds.ts";
import { DEBRIS_ART } from "./debris.ts";
import { exactEdge, fill, stroke, type Art, type Pen } from "./pen.ts";
import { SOLID_ART } from "./solids.ts";

const ART: Readonly<Record<Patch["look"], Art>> = { ...SOLID_ART, ...CLOUD_ART, ...DEBRIS_ART };

/** The pen's unit is one square. Details are drawn on `squares` only. */
export function drawPatch(pen: Pen, patch: Patch, squares: readonly Point[] = patch.squares): void {
  const [{ colour, wash, dashes, width }, edge] = [TERRAIN_EDGES[patch.kind], exactEdge(patch)];
  function drawEdge(): void {
    pen.setLineDash([...dashes]);
    // Light on dark, to show on any map.
    stroke(pen, edge, `${PALETTE.ink}80`, width + 0.04);
    stroke(pen, edge, `${colour}c0`, width);
    pen.setLineDash([]);
  }
  pen.lineCap = pen.lineJoin = "round";
  fill(pen, edge, wash);
  if (patch.kind === "solid") drawEdge();
  ART[patch.look](pen, patch, squares);
  if (patch.kind !== "solid") drawEdge();
}

/** The room that a label needs, in squares. */
export const LABEL_BOX = { width: 2, height: 0.625 } as const;
/** Browsers round or refuse a font of less than one unit, so a label is drawn in hundredths of a square. */
const LABEL_UNITS = 100;

/** Around a point, in squares. Its plate is square, round or pointed, which tells the kind without its colour. */
export function drawLabel(pen: Pen, { kind, label: { band } }: Patch, { x, y }: Point): void {
  pen.save();
  pen.translate(x, y);
  pen.scale(1 / LABEL_UNITS, 1 / LABEL_UNITS);
  pen.font = "700 40px Signika, Inter, sans-serif";
  const half = Math.min(pen.measureText(band).width, 150) / 2;
  const plate = new Path2D(
    {
      solid: `M${-half - 9} -25H${half + 9}V25H${-half - 9}Z`,
      cloud: `M${8 - half} -25H${half - 8}a25 25 0 0 1 0 50H${8 - half}a25 25 0 0 1 0 -50Z`,
      debris: `M${-half - 3} -25H${half + 3}l16 25l-16 25H${-half - 3}l-16 -25Z`,
    }[kind],
  );
  fill(pen, plate, `${PALETTE.ink}d9`);
  stroke(pen, plate, TERRAIN_EDGES[kind].colour, 3);
  [pen.fillStyle, pen.textAlign] = [PALETTE.paper, "center"];
  pen.fillText(band, 0, 14, 2 * half);
  pen.restore();
}

/** A blank canvas and its pen. It is kept in memory and not on the graphics card, where small shapes draw slowly. */
export function createSheet(width: number, height: number, pixels: number) {
  const size = { width: Math.ceil(width * pixels), height: Math.ceil(height * pixels) };
  const sheet = Object.assign(document.createElement("canvas"), size);
  const pen = sheet.getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("This browser cannot draw the terrain");
  pen.scale(pixels, pixels);
  return { sheet, pen };
}
