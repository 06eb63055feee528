import { freeHand } from "../../documents/boarding/orders.ts";
import { centreAt, readableMission, type SceneBattle } from "../../documents/boarding/reading.ts";
import { frameOf } from "../../documents/boarding/scene.ts";
import { isPainted } from "../../documents/decks/painted.ts";
import { isExplored, isFoughtOver } from "../../documents/exploration/scene.ts";
import { draggedPath } from "../../documents/foundry/untyped.ts";
import { onChange } from "../../documents/refresh.ts";
import { written } from "../../documents/text.ts";
import { cornersOf } from "../../documents/token-document.ts";
import { thisViewer } from "../../documents/viewer.ts";
import { deckView, dragView, reachView, squadsView, type Figure } from "../../presentation/boarding/map.ts";
import { viewOf, type View } from "../../presentation/boarding/view.ts";
import { squadIn } from "../../rules/boarding/battle.ts";
import type { Deck } from "../../rules/boarding/deck.ts";
import type { Area } from "../../rules/boarding/events.ts";
import { headingOf, offset, type Point } from "../../rules/boarding/geometry.ts";
import { pixelsOf } from "../../rules/boarding/scene.ts";
import { range } from "../../rules/core/numbers.ts";
import { hideCaption, showCaption } from "../caption.ts";
import { box, fieldOf, INCH, line, polygon, shape } from "../decks/pen.ts";
import { PALETTE } from "../palette.ts";
import { addAboveTokens, addBelowTokens, addToMap } from "../stacking.ts";
import { drawDeck } from "./deck-drawing.ts";
import { SIDE_COLOURS } from "./markers.ts";

const REACH = { edge: "#d6fff9", straight: "#2f9d92", roundCorners: "#1b5a6b", alpha: 0.45 } as const;

/** Takes two points of the deck: where a press began, and where it ended. */
type Tool = (from: Point, to: Point) => void;

let layers: ReturnType<typeof createLayers> | undefined;
let viewed: SceneBattle | undefined;
let drawn = "";
let drawnReach = "";
let areas: readonly Area[] = [];
let dragged: Token.Implementation | undefined;
let tool: Tool | undefined;

/** The glass takes the presses of the GM's tools. */
function takePresses(glass: PIXI.Container, pointer: PIXI.Graphics): void {
  let from: Point | undefined;
  const pointOf = (event: PIXI.FederatedPointerEvent) => {
    const { x, y } = event.getLocalPosition(glass);
    return { x: Math.round((2 * x) / INCH) / 2, y: Math.round((2 * y) / INCH) / 2 };
  };
  glass.cursor = "crosshair";
  glass.on("pointerdown", (event) => {
    if (event.button !== 0) return;
    event.stopPropagation();
    from = pointOf(event);
  });
  glass.on("pointermove", (event) => {
    const to = pointOf(event);
    if (from) shape(pointer.clear(), [from, { x: to.x, y: from.y }, to, { x: from.x, y: to.y }], PALETTE.paper, 0.1, 3);
  });
  glass.on("pointerup", (event) => {
    if (from) tool?.(from, pointOf(event));
    from = undefined;
    pointer.clear();
  });
}

function createLayers() {
  const root = addBelowTokens(Object.assign(new PIXI.Container(), { name: "deimos-deck" }));
  const glass = addAboveTokens(Object.assign(new PIXI.Container(), { name: "deimos-glass" }));
  const floor = addToMap(Object.assign(new PIXI.Container(), { name: "deimos-floor" }));
  const [deck, squads, pointer] = [new PIXI.Container(), new PIXI.Graphics(), new PIXI.Graphics()];
  for (const layer of [deck, squads, pointer]) root.addChild(layer).eventMode = "none";
  const [reach, structure] = [floor.addChild(new PIXI.Graphics()), floor.addChild(new PIXI.Container())];
  reach.filters = [new PIXI.AlphaFilter(REACH.alpha)];
  takePresses(glass, pointer);
  return { root, floor, reach, structure, deck, squads, pointer, glass };
}

function drawArea(pen: PIXI.Graphics, { shape: kind, from, at, radius }: Area): void {
  const [first, last] = kind === "flame" ? [-9, 9] : [0, 35];
  const rim = range(first, last).map((step) => offset(at, headingOf(from, at) + 10 * step, Math.max(radius, 0.15)));
  shape(pen, kind === "flame" ? [from, ...rim] : rim, PALETTE.damage, 0.3, 3);
  if (kind === "blast") line(pen, { a: from, b: at }, PALETTE.damage, 4);
}

function drawSquad(pen: PIXI.Graphics, deck: Deck, { side, at, radius, zones }: Figure): void {
  shape(pen, fieldOf(deck, at, radius), SIDE_COLOURS[side], 0.1, 2);
  for (const zone of zones) box(pen, zone, SIDE_COLOURS[side], 0.08);
}

/** The outlines overlap, so they are drawn opaque and fade together. Their fills hide every edge but the outermost. */
function drawReach(pen: PIXI.Graphics, view: View, selected: readonly string[]): void {
  const state = JSON.stringify([selected, view.sides, selected.length > 0 && view.battle]);
  if (state === drawnReach) return;
  drawnReach = state;
  const { straight, all } = reachView(view, selected);
  const draw = (outlines: typeof all, colour: string, edge = 0) => {
    pen.lineStyle({ width: edge, color: colour, miterLimit: 1 });
    for (const outline of outlines) polygon(pen.beginFill(colour), outline).endFill();
  };
  pen.clear().visible = all.length > 0;
  draw(all, REACH.edge, 8);
  draw(all, REACH.roundCorners);
  draw(straight, REACH.straight);
}

function removeLayers(): void {
  for (const layer of layers ? [layers.root, layers.floor, layers.glass] : [])
    if (!layer.destroyed) layer.destroy({ children: true });
  layers = viewed = undefined;
  drawn = drawnReach = "";
}

function redraw(): void {
  viewed = canvas.ready ? readableMission() : undefined;
  if (!viewed) return removeLayers();
  const { scene, battle } = viewed;
  const { root, floor, reach, structure, deck, squads, glass } = (layers ??= createLayers());
  const frame = frameOf(scene);
  for (const layer of [root, floor, glass]) {
    layer.position.copyFrom(frame.origin);
    layer.scale.set(frame.pixelsPerInch / INCH);
  }
  glass.hitArea = new PIXI.Rectangle(0, 0, battle.deck.width * INCH, battle.deck.height * INCH);
  glass.eventMode = tool ? "static" : "none";

  const known = viewOf(battle, thisViewer());
  const shown = deckView(known);
  const look = !isPainted(scene) ? "bare" : tool ? "editing" : "painted";
  // A deck that is being explored shows a mission only while one is under way, or the GM edits it.
  const isAtPeace = !tool && isExplored(scene) && !isFoughtOver(scene);
  const state = JSON.stringify([shown, look, isAtPeace]);
  if (state !== drawn) {
    for (const child of [...structure.removeChildren(), ...deck.removeChildren()]) child.destroy();
    if (!isAtPeace) drawDeck(deck, structure, shown, look);
    drawn = state;
  }
  squads.clear();
  const selected = canvas.tokens?.controlled.map(({ document }) => document.uuid) ?? [];
  drawReach(reach, known, selected);
  for (const figure of squadsView(known, selected)) drawSquad(squads, shown.deck, figure);
  for (const area of areas) drawArea(squads, area);
}

function drawPath(pen: PIXI.Graphics, from: Point, path: readonly Point[], colour: string, width: number): void {
  for (const [index, b] of path.entries()) line(pen, { a: path[index - 1] ?? from, b }, colour, width);
}

function followDrag(token: Token.Implementation): void {
  const original = token.isPreview ? viewed?.scene.tokens.find(({ id }) => id === token.document.id) : undefined;
  const squad = viewed && original && squadIn(viewed.battle, original.uuid);
  if (!viewed || !layers || !original || !squad || freeHand.isOn) return;
  const { scene, battle } = viewed;
  const corners = original.object ? cornersOf(draggedPath(original.object)).slice(1, -1) : [];
  const to = centreAt(scene, original, token.document);
  const path = [...corners.map((corner) => centreAt(scene, original, corner)), to];
  const drag = dragView(viewOf(battle, thisViewer(), squad), squad.id, path);
  if (!drag) return;
  dragged = token;
  drawPath(layers.pointer.clear(), squad.at, path, PALETTE.refused, 4);
  drawPath(layers.pointer, squad.at, drag.strides, PALETTE.course, 8);
  showCaption(written(drag.caption), pixelsOf(frameOf(scene), { x: to.x, y: to.y + 1.6 }), drag.isRefused);
  document.body.classList.add("deimos-marching");
}

/** Shows where the last blasts and flames fell, until the next order. */
export function showAreas(shown: readonly Area[]): void {
  areas = shown;
  redraw();
}

export function holdTool(held: Tool | undefined): void {
  tool = held;
  redraw();
}

export function registerDeckOverlay(): void {
  onChange(redraw);
  Hooks.on("canvasTearDown", () => {
    areas = [];
    removeLayers();
  });
  Hooks.on("refreshToken", followDrag);
  Hooks.on("destroyToken", (token) => {
    if (token !== dragged) return;
    dragged = undefined;
    layers?.pointer.clear();
    hideCaption();
    document.body.classList.remove("deimos-marching");
  });
}
