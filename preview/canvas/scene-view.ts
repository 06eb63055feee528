/** Draws the viewed scene and keeps its placeables in step with its tokens. */
import { Graphics, Rectangle, Sprite, type Container } from "pixi.js";
import { createQueue } from "../core/activity.ts";
import { GRID_TYPES } from "../core/constants.ts";
import { numberOf, type Data } from "../core/data.ts";
import { Hooks } from "../core/hooks.ts";
import { generation } from "../core/session.ts";
import { viewed, type Classes } from "../core/world.ts";
import { tokenObjects, type TokenDocument } from "../documents/token.ts";
import { board, canvas, layers, pan, placeables, previewLayer, tokenLayer } from "./board.ts";
import { drawScenery } from "./scenery.ts";
import { loadTexture } from "./textures.ts";
import { tokenConfig, type Token } from "./token.ts";

type Scene = Classes["Scene"];

/** What the sidebar, the top bar and the hotbar cover, in pixels. */
const COVERED = { right: 348, top: 44, bottom: 74 };
const REDRAWN_BY = ["grid", "width", "height", "padding", "background", "backgroundColor", "tokenVision"];

const queue = createQueue();

// `canvas.primary` is sorted by `sortLayer`, where the other layers go by `zIndex`.
layers.artwork.on("childAdded", () =>
  layers.artwork.children.sort((a, b) => numberOf(Reflect.get(a, "sortLayer")) - numberOf(Reflect.get(b, "sortLayer"))),
);

export function createPlaceable(document: TokenDocument, layer: Container<Token>): Token {
  const token = layer.addChild(new tokenConfig.objectClass(document));
  tokenObjects.set(document, token);
  return token;
}

function isOnView({ parent, _source }: TokenDocument): boolean {
  const { scene } = viewed;
  return !!scene && parent === scene && (generation < 14 || scene.levels[0]?._id === _source.level);
}

function removePlaceable(token: Token): void {
  token.release();
  token.setTarget(false, { releaseOthers: false });
  if (board.hovered === token) board.hovered = null;
  token.destroy();
  tokenObjects.delete(token.document);
  token.document.reset();
}

function tearDown(): void {
  board.ready = false;
  Hooks.callAll("canvasTearDown", canvas);
  [...previewLayer.children, ...placeables()].forEach(removePlaceable);
  layers.interface.removeChild(tokenLayer, previewLayer);
  for (const layer of Object.values(layers))
    for (const child of layer.removeChildren()) child.destroy({ children: true });
}

async function drawBackground(scene: Scene): Promise<void> {
  const { dimensions, grid } = scene;
  const background = scene._background;
  const { sceneX: x, sceneY: y, sceneWidth: width, sceneHeight: height, size } = dimensions;
  const ground = background.src
    ? Object.assign(new Sprite(await loadTexture(background.src, 2048)), { x, y, width, height })
    : new Graphics().beginFill(background.color).drawRect(x, y, width, height);
  const lines = new Graphics().lineStyle({ width: 1, color: grid.color, alpha: grid.alpha, native: true });
  if (grid.type === GRID_TYPES.SQUARE) {
    for (let left = x; left <= x + width; left += size) lines.moveTo(left, y).lineTo(left, y + height);
    for (let top = y; top <= y + height; top += size) lines.moveTo(x, top).lineTo(x + width, top);
  }
  const { below, above } = await drawScenery(scene);
  // A picture is at elevation 0, where a plain colour is behind everything.
  const stack = background.src ? [...below, ground, ...above] : [ground, ...below, ...above];
  for (const child of [...stack, lines]) layers.background.addChild(child);
}

/** The scene's own initial view, or else all of it, centred in what the interface leaves free. */
function showInitialView({ dimensions, initial }: Scene): void {
  const { width, height, sceneWidth, sceneHeight } = dimensions;
  const fit = Math.min(
    (innerWidth - COVERED.right) / sceneWidth,
    (innerHeight - COVERED.top - COVERED.bottom) / sceneHeight,
  );
  const scale = initial.scale ?? fit;
  const [x, y] = [initial.x ?? width / 2, initial.y ?? height / 2];
  pan({ x: x + COVERED.right / scale / 2, y: y + (COVERED.bottom - COVERED.top) / scale / 2, scale });
}

export function drawScene(scene: Scene | null): Promise<void> {
  return queue(async () => {
    const previous = viewed.scene;
    if (previous) tearDown();
    viewed.scene = scene;
    if (!scene) return;
    layers.interface.addChild(tokenLayer, previewLayer);
    // The active layer covers the whole scene, so only what is sorted above it can be clicked.
    tokenLayer.hitArea = new Rectangle(0, 0, scene.dimensions.width, scene.dimensions.height);
    await drawBackground(scene);
    await Promise.all(scene.tokens.filter(isOnView).map((document) => createPlaceable(document, tokenLayer).draw()));
    if (scene !== previous) showInitialView(scene);
    board.ready = true;
    Hooks.callAll("canvasReady", canvas);
  });
}

/** Registered before the system loads, so that its own hooks find the placeables up to date. */
export function followDocuments(): void {
  Hooks.on("createToken", (document: TokenDocument) => {
    const add = (): void => {
      if (isOnView(document) && !document.object) void createPlaceable(document, tokenLayer).draw();
    };
    if (board.ready) add();
    else void queue(add);
  });
  Hooks.on("deleteToken", ({ object }: TokenDocument) => object && removePlaceable(object));
  Hooks.on("createScene", (scene: Scene) => (scene.active || !viewed.scene) && drawScene(scene));
  Hooks.on("deleteScene", (scene: Scene) => scene.isView && drawScene(null));
  Hooks.on("updateScene", (scene: Scene, changed: Data) => {
    if (scene.isView ? REDRAWN_BY.some((key) => key in changed) : changed.active) void drawScene(scene);
  });
}
