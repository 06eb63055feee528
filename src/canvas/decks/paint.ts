import { deckOf, frameOf, hasMission, missionOf } from "../../documents/boarding/scene.ts";
import { sidesOf } from "../../documents/boarding/secrecy.ts";
import { isPainted } from "../../documents/decks/painted.ts";
import { pictureOf, rasterised } from "../../documents/decks/picture.ts";
import { onChange } from "../../documents/refresh.ts";
import { attempt, Refused } from "../../documents/refusals.ts";
import { resolutionOf } from "../../presentation/decks/resolution.ts";
import type { Deck } from "../../rules/boarding/deck.ts";
import { knownTo } from "../../rules/boarding/secrecy.ts";
import { addToMap } from "../stacking.ts";
import { drawDoors } from "./doors.ts";
import { INCH } from "./pen.ts";

// A deck's picture, under the tokens. A frame costs one sprite and the doors, which are all that play changes.

/** Over the scene's background, and under any tile that the GM lays on the deck. */
const UNDER_TILES = 100;

function createLayer() {
  const root = addToMap(Object.assign(new PIXI.Container(), { name: "deimos-paint" }), UNDER_TILES);
  root.eventMode = "none";
  const [floor, doors] = [root.addChild(new PIXI.Container()), root.addChild(new PIXI.Graphics())];
  return { root, floor, doors, deck: "", svg: "" };
}
type Layer = ReturnType<typeof createLayer>;

let layer: Layer | undefined;
let texture: PIXI.Texture | undefined;

function freeTexture(): void {
  texture?.destroy(true);
  texture = undefined;
}

function removeLayer(): void {
  if (layer && !layer.root.destroyed) layer.root.destroy({ children: true });
  freeTexture();
  layer = undefined;
}

/** The last picture stays until the next is ready. One that comes too late is dropped. */
async function showPicture(own: Layer, deck: Deck): Promise<void> {
  const svg = pictureOf(deck, resolutionOf(deck));
  if (svg === own.svg) return;
  own.svg = svg;
  const sheet = await rasterised(svg);
  if (layer !== own || own.svg !== svg) return;
  for (const sprite of own.floor.removeChildren()) sprite.destroy();
  freeTexture();
  texture = new PIXI.Texture(new PIXI.BaseTexture(sheet, { mipmap: PIXI.MIPMAP_MODES.ON }));
  own.floor.addChild(new PIXI.Sprite(texture)).scale.set((deck.width * INCH) / sheet.width);
}

/** A hole that the user's side has not found is still painted as a wall. */
function knownDeck(scene: Scene.Implementation): Deck {
  const deck = deckOf(scene);
  return hasMission(scene) ? knownTo({ deck, mission: missionOf(scene), squads: [] }, ...sidesOf(scene)).deck : deck;
}

function redraw(): void {
  const scene = canvas.ready ? canvas.scene : null;
  const deck = scene && isPainted(scene) && attempt(() => knownDeck(scene));
  if (!scene || !deck || deck instanceof Refused) return removeLayer();
  const own = (layer ??= createLayer());
  const [frame, state] = [frameOf(scene), JSON.stringify(deck)];
  own.root.position.copyFrom(frame.origin);
  own.root.scale.set(frame.pixelsPerInch / INCH);
  if (state === own.deck) return;
  own.deck = state;
  drawDoors(own.doors.clear(), deck.walls);
  showPicture(own, deck).catch(reportError);
}

export function showPaint(): void {
  Hooks.on("canvasTearDown", removeLayer);
  onChange(redraw);
  redraw();
}
