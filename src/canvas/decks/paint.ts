import { deckOf, frameOf, hasMission, missionOf } from "../../documents/boarding/scene.ts";
import { sidesOf } from "../../documents/boarding/secrecy.ts";
import { isPainted } from "../../documents/decks/painted.ts";
import { pictureOf, rasterised } from "../../documents/decks/picture.ts";
import { isShifting } from "../../documents/exploration/scene.ts";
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
/** A deck that is seen whole needs this share of its resolution, and is drawn much sooner with it. */
const COARSE = 0.5;
const SETTLES_MS = 200;

interface Layer {
  readonly root: PIXI.Container;
  readonly floor: PIXI.Container;
  readonly doors: PIXI.Graphics;
  deck?: Deck;
  /** The deck and the picture that were last drawn, as text. */
  state: string;
  svg: string;
  /** Whether the user has zoomed in far enough to need the whole resolution. */
  isFine: boolean;
}

function createLayer(): Layer {
  const root = addToMap(Object.assign(new PIXI.Container(), { name: "deimos-paint" }), UNDER_TILES);
  root.eventMode = "none";
  const [floor, doors] = [root.addChild(new PIXI.Container()), root.addChild(new PIXI.Graphics())];
  return { root, floor, doors, state: "", svg: "", isFine: false };
}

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

function needsDetail({ root }: Layer, deck: Deck): boolean {
  const shown = INCH * root.scale.x * (canvas.stage?.scale.x ?? 1) * devicePixelRatio;
  return shown > COARSE * resolutionOf(deck);
}

/** The last picture stays until the next is ready. One that comes too late is dropped. */
async function showPicture(own: Layer, deck: Deck): Promise<void> {
  own.isFine ||= needsDetail(own, deck);
  const svg = pictureOf(deck, resolutionOf(deck) * (own.isFine ? 1 : COARSE));
  if (svg === own.svg) return;
  own.svg = svg;
  const sheet = await rasterised(svg);
  if (layer !== own || own.svg !== svg) return;
  for (const old of own.floor.removeChildren()) old.destroy();
  freeTexture();
  texture = new PIXI.Texture(new PIXI.BaseTexture(sheet, { mipmap: PIXI.MIPMAP_MODES.ON }));
  const sprite = own.floor.addChild(new PIXI.Sprite(texture));
  sprite.scale.set((deck.width * INCH) / sheet.width, (deck.height * INCH) / sheet.height);
}

/** A hole that the user's side has not found is still painted as a wall. */
function knownDeck(scene: Scene.Implementation): Deck {
  const deck = deckOf(scene);
  return hasMission(scene) ? knownTo({ deck, mission: missionOf(scene), squads: [] }, ...sidesOf(scene)).deck : deck;
}

/** A zoom or a command comes in several steps, and only the last is worth a picture. */
const repaintSoon = foundry.utils.debounce(() => {
  if (layer?.deck) showPicture(layer, layer.deck).catch(reportError);
}, SETTLES_MS);

function redraw(): void {
  if (layer && isShifting()) return;
  const scene = canvas.ready ? canvas.scene : null;
  const deck = scene && isPainted(scene) && attempt(() => knownDeck(scene));
  if (!scene || !deck || deck instanceof Refused) return removeLayer();
  const own = (layer ??= createLayer());
  const [frame, state] = [frameOf(scene), JSON.stringify(deck)];
  own.root.position.copyFrom(frame.origin);
  own.root.scale.set(frame.pixelsPerInch / INCH);
  if (state === own.state) return;
  [own.deck, own.state] = [deck, state];
  drawDoors(own.doors.clear(), deck.walls);
  if (own.svg) repaintSoon();
  else showPicture(own, deck).catch(reportError);
}

function followZoom(): void {
  if (layer?.deck && !layer.isFine && needsDetail(layer, layer.deck)) repaintSoon();
}

export function showPaint(): void {
  Hooks.on("canvasPan", followZoom);
  Hooks.on("canvasTearDown", removeLayer);
  onChange(redraw);
  redraw();
}
