import { onChange } from "../../documents/refresh.ts";
import { unreadableOn } from "../../documents/ship/battlefield.ts";
import { hasSquareGrid, pixelAt, placementOf } from "../../documents/ship/grid.ts";
import { patchesOn } from "../../documents/terrain/scene.ts";
import { text, warn } from "../../documents/text.ts";
import { isFaded, type Patch } from "../../presentation/terrain/patches.ts";
import { keyOfTile, pixelsPerSquare, TILE, tilesOf, type Tile } from "../../presentation/terrain/tiles.ts";
import { addToMap } from "../stacking.ts";
import { createSheet, drawLabel, drawPatch, LABEL_BOX } from "./drawing.ts";
import { OVERHANG } from "./pen.ts";

// The terrain under the tokens. A frame costs one sprite for each tile and label, however many areas there are.

/** How much is left of what lies outside the selected ships' altitudes. */
const FADED = { art: 0.33, label: 0.6 } as const;
const LABEL_PIXELS = 128;

function createLayer() {
  const root = addToMap(Object.assign(new PIXI.Container(), { name: "deimos-terrain" }));
  root.eventMode = "none";
  return { root, textures: new Map<string, PIXI.Texture>() };
}

let layer: ReturnType<typeof createLayer> | undefined;
let shown: { readonly patches: readonly Patch[]; readonly tiles: readonly Tile[]; readonly view: string } | undefined;

function drawTile({ x, y, parts }: Tile, altitudes: readonly number[], pixels: number): HTMLCanvasElement {
  const { sheet, pen } = createSheet(TILE, TILE, pixels);
  pen.translate(-x, -y);
  const faded = parts.filter(({ patch }) => isFaded(patch, altitudes));
  for (const { patch, squares } of faded) drawPatch(pen, patch, squares);
  // They fade together, or each stroke would show through the next.
  [pen.globalCompositeOperation, pen.fillStyle] = ["destination-in", `rgba(0, 0, 0, ${FADED.art})`];
  if (faded.length > 0) pen.fillRect(x, y, TILE, TILE);
  pen.globalCompositeOperation = "source-over";
  for (const { patch, squares } of parts) if (!isFaded(patch, altitudes)) drawPatch(pen, patch, squares);
  return sheet;
}

function drawPlate(patch: Patch): HTMLCanvasElement {
  const { sheet, pen } = createSheet(LABEL_BOX.width, LABEL_BOX.height, LABEL_PIXELS);
  drawLabel(pen, patch, { x: LABEL_BOX.width / 2, y: LABEL_BOX.height / 2 });
  return sheet;
}

/** Draws only the pictures that it does not have yet, and frees those that it no longer shows. */
function show(patches: readonly Patch[], tiles: readonly Tile[], altitudes: readonly number[]): PIXI.Container {
  const { root, textures } = (layer ??= createLayer());
  const unused = new Map(textures);
  function add(key: string, pixels: number, draw: () => HTMLCanvasElement): PIXI.Sprite {
    const texture =
      textures.get(key) ?? new PIXI.Texture(new PIXI.BaseTexture(draw(), { mipmap: PIXI.MIPMAP_MODES.ON }));
    textures.set(key, texture);
    unused.delete(key);
    const sprite = root.addChild(new PIXI.Sprite(texture));
    sprite.scale.set(1 / pixels);
    return sprite;
  }
  for (const sprite of root.removeChildren()) sprite.destroy();
  const pixels = pixelsPerSquare(tiles.length);
  for (const tile of tiles) {
    const key = `${pixels} ${keyOfTile(tile, altitudes)}`;
    add(key, pixels, () => drawTile(tile, altitudes, pixels)).position.set(tile.x, tile.y);
  }
  for (const patch of patches) {
    const plate = add(`${patch.kind} ${patch.label.band}`, LABEL_PIXELS, () => drawPlate(patch));
    plate.anchor.set(0.5);
    plate.position.set(patch.label.x, patch.label.y);
    plate.alpha = isFaded(patch, altitudes) ? FADED.label : 1;
  }
  for (const [key, texture] of unused) {
    texture.destroy(true);
    textures.delete(key);
  }
  return root;
}

function removeLayer(): void {
  if (layer && !layer.root.destroyed) layer.root.destroy({ children: true });
  for (const texture of layer?.textures.values() ?? []) texture.destroy(true);
  layer = shown = undefined;
}

function selectedAltitudes(scene: Scene.Implementation): number[] {
  const ships = canvas.tokens?.controlled.filter(({ actor }) => actor?.type === "ship") ?? [];
  return [...new Set(ships.map(({ document }) => placementOf(scene, document).altitude))].sort(
    (one, other) => one - other,
  );
}

function redraw(): void {
  const scene = canvas.ready ? canvas.scene : null;
  const patches = scene && hasSquareGrid(scene) ? patchesOn(scene) : [];
  if (!scene || patches.length === 0) return removeLayer();
  const altitudes = selectedAltitudes(scene);
  if (shown?.patches === patches && shown.view === String(altitudes)) return;
  const tiles = shown?.patches === patches ? shown.tiles : tilesOf(patches, OVERHANG);
  const [root, corner] = [show(patches, tiles, altitudes), pixelAt(scene, { x: 0, y: 0 })];
  root.position.set(corner.x, corner.y);
  root.scale.set(scene.grid.size);
  shown = { patches, tiles, view: String(altitudes) };
}

const reported = new WeakMap<Scene.Implementation, number>();

function reportDamage(): void {
  const { scene } = canvas;
  if (!scene || !game.user.isGM) return;
  const count = unreadableOn(scene);
  if (count > (reported.get(scene) ?? 0)) warn(text("battlefield.unreadable", { count }));
  reported.set(scene, count);
}

export function showTerrain(): void {
  Hooks.on("canvasTearDown", removeLayer);
  for (const listener of [reportDamage, redraw]) {
    onChange(listener);
    listener();
  }
}
