import { deckPicture } from "../../presentation/decks/picture.ts";
import type { Deck } from "../../rules/boarding/deck.ts";
import { text } from "../text.ts";

/** A deck as SVG, with its rooms named in the user's language. */
export function pictureOf(deck: Deck, pixelsPerInch?: number): string {
  return deckPicture(deck, { nameOf: ({ name, purpose }) => name || text(`decks.purpose.${purpose}`), pixelsPerInch });
}

/** An address that an image can show. Free it with `URL.revokeObjectURL`. */
export function addressOfSvg(svg: string): string {
  return URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
}

/** SVG in pixels, at its own size. */
export async function rasterised(svg: string): Promise<HTMLCanvasElement> {
  const image = Object.assign(new Image(), { src: addressOfSvg(svg) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const sheet = Object.assign(document.createElement("canvas"), { width: image.width, height: image.height });
  sheet.getContext("2d", { willReadFrequently: true })?.drawImage(image, 0, 0);
  return sheet;
}
