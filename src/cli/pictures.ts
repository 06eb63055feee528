import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import type { Resvg } from "@resvg/resvg-wasm";
import type { DeckPainter } from "../maptool/exchange/deck-pictures.ts";
import { artOf, imageOf } from "../maptool/exchange/images.ts";
import { createAsset } from "../maptool/format/index.ts";
import { DECK_WORDS } from "../presentation/decks/english.ts";
import { deckPicture } from "../presentation/decks/picture.ts";
import { SYSTEM_PATH } from "../rules/campaign/deck-scenario.ts";
import type { Scenario, ScenarioImage } from "../rules/campaign/scenario.ts";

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

/** Adds the system's art that a scenario of our own making shows. It keeps its path for an id, as in Foundry's export. */
export async function withOwnArt(scenario: Scenario, systemFolder: string): Promise<Scenario> {
  const images: ScenarioImage[] = [];
  for (const id of artOf(scenario)) {
    const file = join(systemFolder, id.slice(SYSTEM_PATH.length));
    if (!existsSync(file)) continue;
    const name = /([^/]+)\.svg$/.exec(id)?.[1] ?? "";
    images.push({ ...imageOf(createAsset(name, await pngOf(readFileSync(file, "utf8")))), id });
  }
  return { ...scenario, images };
}
