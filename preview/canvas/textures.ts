import { Texture } from "pixi.js";
import { track } from "../core/activity.ts";

const textures = new Map<string, Promise<Texture>>();
const patterns = new Map<string, Promise<Texture>>();

/** Draws the image at a size of our choosing, so that an SVG stays sharp when zoomed. */
function rasterise(src: string, longestSide: number | null): Promise<Texture> {
  return new Promise((resolve) => {
    const image = new Image();
    image.onerror = () => {
      reportError(new Error(`Cannot load the image ${src}`));
      resolve(Texture.WHITE);
    };
    image.onload = () => {
      const scale = longestSide === null ? 1 : longestSide / Math.max(image.width, image.height);
      const size = { width: Math.round(image.width * scale), height: Math.round(image.height * scale) };
      const surface = Object.assign(document.createElement("canvas"), size);
      surface.getContext("2d", { willReadFrequently: true })?.drawImage(image, 0, 0, size.width, size.height);
      resolve(Texture.from(surface));
    };
    image.src = src;
  });
}

/** With null for its longest side, an image keeps its own size. */
export function loadTexture(src: string, longestSide: number | null = 512): Promise<Texture> {
  const known = longestSide === null ? patterns : textures;
  const texture = known.get(src) ?? track(rasterise(src, longestSide));
  known.set(src, texture);
  return texture;
}
