import { frameOf } from "../../documents/boarding/scene.ts";
import { readableExpedition } from "../../documents/exploration/reading.ts";
import { coverOn } from "../../documents/exploration/scene.ts";
import { onChange } from "../../documents/refresh.ts";
import { isDoorUnder, RIM, type Cover } from "../../presentation/exploration/cover.ts";
import type { Wall } from "../../rules/boarding/deck.ts";
import type { Point } from "../../rules/boarding/geometry.ts";
import { boxAround, type Outline } from "../../rules/decks/outline.ts";
import { effectsLevel } from "../effects/settings.ts";
import { addAboveTokens, addToMap } from "../stacking.ts";

/** The cover is painted at this many pixels to the inch, and the blips drawn at as many units. */
const INCH = 20;
/** Over the deck's doors and light, and under the tokens. */
const OVER_THE_DECK = 650;
const COVER = { fill: "#070c13", hatch: "#0e1824", forGm: 0.6 } as const;
const BLIP = "#7dffa8";

let layers: { readonly cover: PIXI.Container; readonly blips: PIXI.Graphics } | undefined;
let painted = "";

function trace(pen: CanvasRenderingContext2D, outline: Outline): void {
  pen.beginPath();
  for (const { x, y } of outline) pen.lineTo(x, y);
  pen.closePath();
}

/** Openings share their sides, which a polygon with holes cannot, so they are rubbed out of a picture. */
function paint({ hull, openings }: Cover): PIXI.Sprite {
  const { x, y, width, height } = boxAround(hull);
  const [right, bottom] = [x + width, y + height];
  const sheet = Object.assign(document.createElement("canvas"), { width: right * INCH, height: bottom * INCH });
  const pen = sheet.getContext("2d");
  if (!pen) throw new Error("The browser gave no canvas to paint the deck's cover on");
  pen.scale(INCH, INCH);
  Object.assign(pen, { fillStyle: COVER.fill, strokeStyle: COVER.hatch, lineWidth: 0.12 });
  trace(pen, hull);
  pen.fill();
  pen.globalCompositeOperation = "source-atop";
  for (let start = 0; start < right + bottom; start++) {
    trace(pen, [
      { x: start, y: 0 },
      { x: start - bottom, y: bottom },
    ]);
    pen.stroke();
  }
  Object.assign(pen, { globalCompositeOperation: "destination-out", lineWidth: 2 * RIM });
  for (const outline of openings) {
    trace(pen, outline);
    pen.fill();
    pen.stroke();
  }
  return new PIXI.Sprite(new PIXI.Texture(new PIXI.BaseTexture(sheet)));
}

function drawBlips(pen: PIXI.Graphics, blips: readonly Point[]): void {
  pen.clear();
  for (const { x, y } of blips) {
    const ring = (radius: number) => pen.drawCircle(x * INCH, y * INCH, radius * INCH);
    pen.lineStyle(0).beginFill(BLIP);
    ring(0.35).endFill().lineStyle(2.5, BLIP, 0.7);
    ring(0.8).lineStyle(1.5, BLIP, 0.35);
    ring(1.25);
  }
}

/** With no token vision, Foundry would show a player the handle of every door. */
function hideHandles(scene: Scene.Implementation, walls: readonly Wall[], cover: Cover | undefined): void {
  const hidden =
    cover && !game.user.isGM ? walls.filter((wall) => wall.door !== "none" && isDoorUnder(cover, wall)) : [];
  for (const { id, object } of scene.walls.contents) {
    if (object?.doorControl) object.doorControl.renderable = !hidden.some((wall) => wall.id === id);
  }
}

function clearCover(): void {
  for (const sprite of layers?.cover.removeChildren() ?? []) sprite.destroy({ texture: true, baseTexture: true });
  painted = "";
}

function removeLayers(): void {
  if (layers && !layers.cover.destroyed) clearCover();
  for (const layer of layers ? [layers.cover, layers.blips] : []) if (!layer.destroyed) layer.destroy();
  [layers, painted] = [undefined, ""];
}

function redraw(): void {
  const scene = canvas.ready ? canvas.scene : undefined;
  const [cover, state] = [coverOn(scene), readableExpedition(scene)];
  if (!scene || (!cover && !layers)) return;
  hideHandles(scene, state?.deck.walls ?? [], cover);
  for (const token of canvas.tokens?.placeables ?? []) token.renderFlags.set({ refreshVisibility: true });
  if (!cover) return removeLayers();
  layers ??= {
    cover: addToMap(Object.assign(new PIXI.Container(), { name: "deimos-cover" }), OVER_THE_DECK),
    blips: addAboveTokens(Object.assign(new PIXI.Graphics(), { name: "deimos-blips" })),
  };
  const frame = frameOf(scene);
  for (const layer of [layers.cover, layers.blips]) {
    layer.eventMode = "none";
    layer.position.copyFrom(frame.origin);
    layer.scale.set(frame.pixelsPerInch / INCH);
  }
  drawBlips(layers.blips, state?.blips ?? []);
  if (painted === JSON.stringify(cover)) return;
  clearCover();
  layers.cover.addChild(paint(cover)).alpha = game.user.isGM ? COVER.forGm : 1;
  painted = JSON.stringify(cover);
}

const TREMOR = { milliseconds: 1400, jolts: 16, pixels: 9 } as const;

/** Shakes the map, less and less. */
export function tremble(): void {
  const view: unknown = canvas.app?.view;
  if (effectsLevel() !== "full" || !(view instanceof HTMLElement)) return;
  const frames = Array.from({ length: TREMOR.jolts + 1 }, (_, jolt) => {
    const reach = TREMOR.pixels * (1 - jolt / TREMOR.jolts);
    return { translate: `${reach * Math.sin(jolt * 2.4)}px ${reach * Math.sin(jolt * 3.9)}px` };
  });
  view.animate(frames, TREMOR.milliseconds);
}

export function registerCover(): void {
  onChange(redraw);
  // At once, or the whole deck would show for a frame.
  Hooks.on("canvasReady", redraw);
  Hooks.on("canvasTearDown", removeLayers);
  redraw();
}
