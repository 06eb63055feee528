// Foundry's drawings have no eraser, so a layer on which one was used is painted into a tile.
import * as z from "zod";
import { imageOf } from "../../maptool/exchange/images.ts";
import { createAsset } from "../../maptool/format/index.ts";
import { drawingSchema, type ScenarioDrawing } from "../../rules/campaign/scenario-drawings.ts";
import type { ScenarioScene } from "../../rules/campaign/scenario.ts";
import { tileAnchor } from "../foundry/versions.ts";
import type { Sourced } from "../stored.ts";
import { text } from "../text.ts";
import { uploadImages } from "./art.ts";
import { ELEVATIONS, erasedLayersOf, type Scale } from "./drawing-data.ts";
import { keptFlag, keptOn } from "./kept.ts";
import { boundsOf } from "./outlines.ts";
import { numberAt } from "./stored-values.ts";

type Paint = NonNullable<ScenarioDrawing["fill"]>;
type Pen = OffscreenCanvasRenderingContext2D;
type Box = ReturnType<typeof boundsOf>;

/** What graphics cards and browsers can be trusted to hold. */
const [LONGEST_SIDE, MOST_PIXELS] = [8192, 4096 * 4096];
/** Over the other tiles of its elevation, as a drawing would be. */
const TOPMOST = 1_000_000;

/** `place` is where the tile was put. */
const keptOfPainting = z.object({ drawings: z.array(drawingSchema).default([]), place: z.string().default("") });
const PLACE = ["x", "y", "width", "height", "rotation"] as const;

function pathOf({ shape, points, holes }: ScenarioDrawing): Path2D {
  const path = new Path2D();
  if (shape === "ellipse") {
    const { x, y, width, height } = boundsOf(points);
    path.ellipse(x + width / 2, y + height / 2, width / 2, height / 2, 0, 0, 2 * Math.PI);
    return path;
  }
  for (const ring of [points, ...holes]) {
    ring.forEach(({ x, y }, index) => (index === 0 ? path.moveTo(x, y) : path.lineTo(x, y)));
    if (shape === "polygon") path.closePath();
  }
  return path;
}

/** By path. A texture that cannot be had is left out, and its paint's colour is used. */
async function patternsOf(drawings: readonly ScenarioDrawing[], pen: Pen): Promise<Map<string, CanvasPattern | null>> {
  const paths = new Set(
    drawings.flatMap(({ fill, stroke }) => [fill, stroke].flatMap((one) => one?.texture?.image || [])),
  );
  const load = async (path: string) =>
    pen.createPattern(await createImageBitmap(await (await fetch(path)).blob()), "repeat");
  return new Map(
    await Promise.all([...paths].map(async (path) => [path, await load(path).catch(() => null)] as const)),
  );
}

/** `box` is in squares, each of `size` pixels. */
async function painted(drawings: readonly ScenarioDrawing[], box: Box, size: number): Promise<Blob> {
  const fitting = [LONGEST_SIDE / Math.max(box.width, box.height), Math.sqrt(MOST_PIXELS / (box.width * box.height))];
  const scale = Math.min(size, ...fitting);
  const surface = new OffscreenCanvas(Math.ceil(box.width * scale), Math.ceil(box.height * scale));
  const pen = surface.getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error(text("exchange.refused"));
  const patterns = await patternsOf(drawings, pen);
  pen.setTransform(scale, 0, 0, scale, -box.x * scale, -box.y * scale);

  const dip = ({ colour, texture, opacity }: Paint, erases: boolean) => {
    const pattern = texture && !erases ? patterns.get(texture.image) : null;
    pattern?.setTransform(new DOMMatrix().scale((texture?.scale ?? 1) / size));
    pen.fillStyle = pen.strokeStyle = pattern ?? colour;
    pen.globalAlpha = erases ? 1 : opacity;
    pen.globalCompositeOperation = erases ? "destination-out" : "source-over";
  };
  for (const drawing of drawings) {
    const [path, { fill, stroke, erases }] = [pathOf(drawing), drawing];
    if (fill && drawing.shape !== "line") {
      dip(fill, erases);
      pen.fill(path, "evenodd");
    }
    if (stroke?.width) {
      dip(stroke, erases);
      pen.lineWidth = stroke.width;
      pen.lineCap = stroke.sharp ? "square" : "round";
      pen.lineJoin = stroke.sharp ? "miter" : "round";
      pen.stroke(path);
    }
  }
  return surface.convertToBlob({ type: "image/webp", quality: 0.95 });
}

/** Whole squares around all that is painted. */
function boxAround(drawings: readonly ScenarioDrawing[]): Box {
  const corners = drawings.flatMap(({ points, stroke }) => {
    const [{ x, y, width, height }, margin] = [boundsOf(points), stroke?.width ?? 0];
    return [
      { x: Math.floor(x - margin), y: Math.floor(y - margin) },
      { x: Math.floor(x + width + margin) + 1, y: Math.floor(y + height + margin) + 1 },
    ];
  });
  return boundsOf(corners);
}

/** Uploads a picture of each such layer, and gives its tile. */
export async function erasedLayersData(scene: ScenarioScene, { size, pixel }: Scale): Promise<object[]> {
  const tiles: object[] = [];
  for (const drawings of erasedLayersOf(scene)) {
    const marks = drawings.filter(({ erases }) => !erases);
    if (!marks[0]) continue;
    const [box, { layer, hidden }] = [boxAround(marks), marks[0]];
    const bytes = new Uint8Array(await (await painted(drawings, box, scene.grid.size)).arrayBuffer());
    const [src] = (await uploadImages([imageOf(createAsset(scene.name, bytes))])).values();
    const anchor = pixel({ x: box.x + box.width * tileAnchor(), y: box.y + box.height * tileAnchor() });
    const place = { ...anchor, width: box.width * size, height: box.height * size, rotation: 0 };
    const flags = keptFlag({ drawings, place: PLACE.map((field) => place[field]).join() });
    const sort = TOPMOST + Number(hidden);
    tiles.push({ ...place, texture: { src }, elevation: ELEVATIONS.drawings[layer], sort, hidden, flags });
  }
  return tiles;
}

/** The drawings that a tile was painted from. None if it is any other tile, or has been moved since. */
export function drawingsPaintedOn(tile: Sourced): ScenarioDrawing[] {
  const { drawings, place } = keptOn(tile, keptOfPainting);
  const hidden = numberAt(tile, "hidden") === 1;
  const isInPlace = place === PLACE.map((field) => numberAt(tile, field)).join();
  return isInPlace ? drawings.map((drawing) => ({ ...drawing, hidden })) : [];
}
