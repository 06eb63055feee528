import { fileNameOf } from "../../maptool/exchange/scenario-file.ts";
import type { DeckPainter } from "../../maptool/exchange/deck-pictures.ts";
import { assetOf, imageOf } from "../../maptool/exchange/images.ts";
import { createAsset } from "../../maptool/format/index.ts";
import type { ScenarioImage } from "../../rules/campaign/scenario.ts";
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
