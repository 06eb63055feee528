import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import type { Resvg } from "@resvg/resvg-wasm";
import type { DeckPainter } from "../maptool/exchange/deck-pictures.ts";
import type { ArtPainter } from "../maptool/exchange/lent-art.ts";
import { DECK_WORDS } from "../presentation/decks/english.ts";
import { deckPicture } from "../presentation/decks/picture.ts";

// MapTool draws no SVG.

let renderer: Promise<typeof Resvg> | undefined;

/** It is slow to start, so only a command that draws loads it. */
async function loadRenderer(): Promise<typeof Resvg> {
  const resvg = await import("@resvg/resvg-wasm");
  await resvg.initWasm(readFileSync(createRequire(import.meta.url).resolve("@resvg/resvg-wasm/index_bg.wasm")));
  return resvg.Resvg;
}

async function pngOf(svg: string): Promise<Uint8Array> {
  const drawing = new (await (renderer ??= loadRenderer()))(svg);
  const image = drawing.render();
  const png = image.asPng();
  image.free();
  drawing.free();
  return png;
}

export const paintDeck: DeckPainter = (deck, pixelsPerInch) =>
  pngOf(deckPicture(deck, { nameOf: ({ name, purpose }) => name || DECK_WORDS.purpose[purpose], pixelsPerInch }));

export const artPainterOf =
  (systemFolder: string): ArtPainter =>
  (path) =>
    existsSync(join(systemFolder, path)) ? pngOf(readFileSync(join(systemFolder, path), "utf8")) : undefined;
