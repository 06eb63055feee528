import { patchesOf } from "../../presentation/terrain/patches.ts";
import type { MapSize } from "../../rules/battlefields/boxes.ts";
import { areasOf } from "../../rules/battlefields/painting.ts";
import type { Battlefield, TerrainLook } from "../../rules/ship/battlefield.ts";
import { createSheet, drawLabel, drawPatch } from "./drawing.ts";

const [MOST_PIXELS_A_SQUARE, MOST_PIXELS_A_SIDE] = [40, 1600];

/**
 * The address of a transparent picture of a whole map's terrain and mines, for use outside the map. It is drawn at each
 * call, so keep it.
 */
export function terrainPicture(field: Battlefield, map: MapSize): string {
  const pixels = Math.min(MOST_PIXELS_A_SQUARE, MOST_PIXELS_A_SIDE / Math.max(map.width, map.height));
  const [{ sheet, pen }, patches] = [createSheet(map.width, map.height, pixels), patchesOf(field, map)];
  for (const patch of patches) drawPatch(pen, patch);
  for (const patch of patches) drawLabel(pen, patch, patch.label);
  return sheet.toDataURL();
}

const SWATCH = { width: 2, height: 2 };
const swatches = new Map<TerrainLook, string>();

/** The address of a small picture of a look. */
export function swatchOf(look: TerrainLook): string {
  const known = swatches.get(look);
  if (known) return known;
  const { sheet, pen } = createSheet(SWATCH.width, SWATCH.height, 24);
  const terrain = areasOf({ look, bottom: 0, top: 0 }, [{ x: 0, y: 0, ...SWATCH }]);
  for (const patch of patchesOf({ terrain }, SWATCH)) drawPatch(pen, patch);
  const swatch = sheet.toDataURL();
  swatches.set(look, swatch);
  return swatch;
}
