import { onChange } from "../../documents/refresh.ts";
import { attempt, Refused } from "../../documents/refusals.ts";
import { currentIntent, order, selectedShip, viewOf, withChosenFacing } from "../../documents/ship/controls.ts";
import type { View } from "../../documents/ship/controls.ts";
import { withEnemies } from "../../documents/ship/enemies.ts";
import { hasSquareGrid, pixelAt, rotationOf, squareAt, squareUnder } from "../../documents/ship/grid.ts";
import { written } from "../../documents/text.ts";
import * as courses from "../../presentation/ship/course.ts";
import { shadowsOf } from "../../presentation/ship/shadows.ts";
import { isSame } from "../../rules/core/changes.ts";
import type { Ship } from "../../rules/ship/battle.ts";
import type { Command } from "../../rules/ship/commands.ts";
import type { Point } from "../../rules/ship/geometry.ts";
import { hideCaption, showCaption } from "../caption.ts";
import { addAboveTokens, addBelowTokens } from "../stacking.ts";
import { drawArcs, drawCourse, drawReach, drawShadows, middleOffset } from "./drawing.ts";
import { hideGhost, showGhost } from "./ghost.ts";

/** What the pointer or the focus is on: a square being dragged to, or a control. */
interface Pointed {
  readonly square?: Point | undefined;
  readonly command?: Command | undefined;
  readonly weapon?: string | undefined;
}

/** The selected ship among its enemies, and its ghost if a move is being weighed. */
export interface Shown {
  readonly view: View;
  readonly ghost: Ship | undefined;
}

/** In pixels of the screen, from a ghost down to its caption. Under a handle's ghost, it must clear the handles. */
const CAPTION_GAP = { square: 22, command: 62 };

let layers: ReturnType<typeof createLayers> | undefined;
let view: View | undefined;
let pointed: Pointed = {};
let dragged: Token.Implementation | undefined;
let onShown: ((shown: Shown | undefined) => void) | undefined;

function pointedCourse(shown: View): courses.Course | undefined {
  const { square, command } = pointed;
  if (command) return courses.courseOf(shown, command);
  return square && (dragged ? courses.courseOfDrag : courses.courseTo)(shown, withChosenFacing(square));
}

function captionCourse(scene: Scene.Implementation, { end, plan, caption }: courses.Course): void {
  const { x, y } = pixelAt(scene, { x: end.x + end.width / 2, y: end.y + end.height });
  const gap = CAPTION_GAP[pointed.command ? "command" : "square"] / (canvas.stage?.scale.y ?? 1);
  showCaption(caption.map(written).join("\n"), { x, y: y + gap }, !plan, { x, y: pixelAt(scene, end).y - gap });
}

/** The ghost, its course and its arcs, which follow the pointer. */
function drawAim(): void {
  const { scene } = canvas;
  document.body.classList.toggle("deimos-dragging", dragged !== undefined);
  hideCaption();
  hideGhost();
  if (!layers || !view || !scene) return onShown?.(undefined);
  const course = pointedCourse(view);
  const from = course?.end ?? view.ship.placement;
  const ghost = course && courses.ghostOf(view.ship, course);
  layers.course.clear();
  drawShadows(layers.shadows.clear(), scene.grid.size, shadowsOf(view, ghost ?? view.ship, pointed.weapon));
  drawArcs(layers.arcs.clear(), scene.grid.size, from, view.ship.weapons, pointed.weapon);
  if (dragged && dragged.document.rotation !== rotationOf(from.facing)) {
    dragged.document.rotation = rotationOf(from.facing);
    dragged.renderFlags.set({ refreshRotation: true });
  }
  onShown?.({ view, ghost });
  if (!course) return;
  drawCourse(layers.course, scene.grid.size, course);
  // Foundry's own copy of a dragged token stands in for the artwork.
  showGhost(scene, course, view.ship.placement, dragged ? undefined : view.shipRef.token?.object?.mesh?.texture);
  captionCourse(scene, course);
}

function pointAt(next: Pointed): void {
  if (isSame(pointed, next)) return;
  pointed = next;
  drawAim();
}

/** Leaving a control never takes away the square that a drag or the pointer is on. */
export function pointAtControl(control: Pick<Pointed, "command" | "weapon">): void {
  if (!dragged && (control.command ?? control.weapon ?? !pointed.square)) pointAt(control);
}

function viewToDraw(): View | undefined {
  const shipRef = selectedShip();
  if (!shipRef || !canvas.scene || !hasSquareGrid(canvas.scene)) return undefined;
  const found = attempt(() => withEnemies(viewOf(shipRef)));
  return found instanceof Refused || !courses.isPlotted(found) ? undefined : found;
}

/** A click on a lit square flies there, as a drag would. */
function takeClicks(reach: PIXI.Graphics, scene: Scene.Implementation): void {
  const squareOf = (event: PIXI.FederatedPointerEvent, { ship }: View) => {
    const [{ x, y }, offset, { size }] = [event.getLocalPosition(reach), middleOffset(ship.placement), scene.grid];
    return squareAt(scene, pixelAt(scene, { x: x / size - offset.x - 0.5, y: y / size - offset.y - 0.5 }));
  };
  reach.cursor = "pointer";
  reach.on("pointermove", (event) => view && pointAt({ square: squareOf(event, view) }));
  reach.on("pointerout", () => pointAt({}));
  reach.on("pointerdown", (event) => {
    if (!view || event.button !== 0) return;
    event.stopPropagation();
    const flight = courses.flightTo(view, withChosenFacing(squareOf(event, view)));
    if (flight) void order(flight);
    pointAt({});
  });
}

function createLayers(scene: Scene.Implementation) {
  const root = Object.assign(new PIXI.Container(), { name: "deimos-overlay" });
  const layer = (): PIXI.Graphics => root.addChild(Object.assign(new PIXI.Graphics(), { eventMode: "none" } as const));
  const [shadows, reach, arcs, course, map] = [layer(), layer(), layer(), layer(), layer()];
  arcs.mask = map.beginFill(0).drawRect(0, 0, scene.dimensions.sceneWidth, scene.dimensions.sceneHeight);
  root.position.copyFrom(pixelAt(scene, { x: 0, y: 0 }));
  takeClicks(reach, scene);
  return { root, shadows, reach, arcs, course };
}

function stopPointing(): void {
  dragged = undefined;
  pointed = {};
  drawAim();
}

function removeLayers(): void {
  if (layers && !layers.root.destroyed) layers.root.destroy({ children: true });
  layers = view = undefined;
  stopPointing();
}

function redraw(): void {
  const { scene } = canvas;
  const before = view;
  view = canvas.ready ? viewToDraw() : undefined;
  if (!view || !scene) return removeLayers();
  if (before?.ship.id !== view.ship.id) pointed = {};
  layers ??= createLayers(scene);
  drawReach(layers.reach.clear(), scene.grid.size, view.ship.placement, courses.squaresInReach(view));
  const { plotting } = currentIntent();
  layers.reach.eventMode = plotting ? "static" : "none";
  // It hides part of the markers, so it lies over them only while it must take clicks.
  (plotting ? addAboveTokens : addBelowTokens)(layers.root);
  drawAim();
}

function followDrag(token: Token.Implementation): void {
  const original = view?.shipRef.token;
  if (!token.isPreview || !original?.parent || token.document.id !== original.id) return;
  dragged = token;
  pointAt({ square: squareUnder(original.parent, original, token.document) });
}

/** Draws the overlay from now on, and tells `listener` what it shows each time. */
export function startShipOverlay(listener: typeof onShown): void {
  onShown = listener;
  redraw();
  onChange(redraw);
  Hooks.on("canvasTearDown", removeLayers);
  Hooks.on("refreshToken", followDrag);
  // The caption is HTML, and would stay behind.
  Hooks.on("canvasPan", () => void (pointed.command && drawAim()));
  Hooks.on("destroyToken", (token) => {
    if (token === dragged) stopPointing();
  });
}
