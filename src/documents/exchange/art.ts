import { fileNameOf } from "../../maptool/exchange/scenario-file.ts";
import type { DeckPainter } from "../../maptool/exchange/deck-pictures.ts";
import { assetOf, imageOf } from "../../maptool/exchange/images.ts";
import { createAsset } from "../../maptool/format/index.ts";
import type { ScenarioDrawing } from "../../rules/campaign/scenario-drawings.ts";
import type { Scenario, ScenarioImage } from "../../rules/campaign/scenario.ts";
import { pictureOf, rasterised } from "../decks/picture.ts";
import { worldFolder, type WorldFolder } from "../foundry/uploads.ts";
import { text } from "../text.ts";

const OUR_ART = "systems/deimos/assets/";
/** MapTool draws no SVG, so ours is redrawn with at least this many pixels across. */
const LEAST_PIXELS = 256;

/** The path of each image, by its id. Files are named for their content, so one never replaces another. */
export async function uploadImages(images: readonly ScenarioImage[]): Promise<Map<string, string>> {
  const paths = new Map<string, string>();
  let folder: WorldFolder | undefined;
  for (const image of images.filter(({ id }) => !id.startsWith(OUR_ART))) {
    folder ??= await worldFolder("maptool");
    const asset = assetOf(image);
    const name = asset && fileNameOf(image.name, `${asset.id}.${image.extension}`);
    const file = name && new File([new Uint8Array(asset.bytes)], name, { type: `image/${asset.extension}` });
    const path = file && (await folder.upload(file));
    if (!path) throw new Error(text("exchange.uploadFailed", { name: image.name || image.id }));
    paths.set(image.id, path);
  }
  return paths;
}

/** Undefined if the browser cannot read the image. */
async function meanColourOf(image: ScenarioImage): Promise<string | undefined> {
  const blob = new Blob([new Uint8Array(assetOf(image)?.bytes ?? [])]);
  const shrunk = { resizeWidth: 1, resizeHeight: 1, resizeQuality: "medium" } as const;
  const pixel = await createImageBitmap(blob, shrunk).catch(() => undefined);
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  if (!pixel || !pen) return undefined;
  pen.drawImage(pixel, 0, 0);
  const channels = pen.getImageData(0, 0, 1, 1).data.subarray(0, 3);
  return `#${Array.from(channels, (channel) => channel.toString(16).padStart(2, "0")).join("")}`;
}

/** Foundry's lines have no texture, so each takes the mean colour of its own. */
export async function withStrokeColours(scenario: Scenario): Promise<Scenario> {
  const wanted = new Set(
    scenario.scenes.flatMap(({ drawings }) => drawings.map(({ stroke }) => stroke?.texture?.image)),
  );
  const textures = scenario.images.filter(({ id }) => wanted.has(id));
  const colours = new Map(await Promise.all(textures.map(async (one) => [one.id, await meanColourOf(one)] as const)));
  function coloured(drawing: ScenarioDrawing): ScenarioDrawing {
    const { stroke } = drawing;
    const colour = stroke?.texture && colours.get(stroke.texture.image);
    return colour ? { ...drawing, stroke: { ...stroke, colour } } : drawing;
  }
  return {
    ...scenario,
    scenes: scenario.scenes.map((scene) => ({ ...scene, drawings: scene.drawings.map(coloured) })),
  };
}

async function redrawn(blob: Blob): Promise<Blob> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(blob) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const scale = Math.max(1, LEAST_PIXELS / image.width);
  const surface = new OffscreenCanvas(Math.round(image.width * scale), Math.round(image.height * scale));
  surface.getContext("2d")?.drawImage(image, 0, 0, surface.width, surface.height);
  return surface.convertToBlob();
}

export const paintDeck: DeckPainter = async (deck, pixelsPerInch) => {
  const sheet = await rasterised(pictureOf(deck, pixelsPerInch));
  const png = await new Promise<Blob | null>((resolve) => sheet.toBlob(resolve));
  if (!png) throw new Error(text("exchange.refused"));
  return new Uint8Array(await png.arrayBuffer());
};

/** Our own art keeps its path for an id, so that another world uses its copy. Undefined if it cannot be had. */
export async function fetchImage(path: string): Promise<ScenarioImage | undefined> {
  try {
    const blob = await (await fetch(path)).blob();
    const drawn = /svg|avif/.test(blob.type) ? await redrawn(blob) : blob;
    const [, name = ""] = /([^/.]{1,60})(\.[\da-f]{32})?\.\w+$/.exec(decodeURIComponent(path.slice(-300))) ?? [];
    const image = imageOf(createAsset(name, new Uint8Array(await drawn.arrayBuffer())));
    return path.startsWith(OUR_ART) ? { ...image, id: path } : image;
  } catch {
    return undefined;
  }
}
