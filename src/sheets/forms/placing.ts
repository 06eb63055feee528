import {
  docks,
  placeAgain,
  placeApart,
  placeWindow,
  reframing,
  shareHidden,
  type Home,
  type Wish,
} from "../../presentation/core/placement.ts";
import { isSame } from "../../rules/core/changes.ts";
import type { Box } from "../../rules/core/geometry.ts";
import { boxOf, measureScreen } from "./screen.ts";

type Length = number | "auto";

export interface Placeable {
  readonly id: string;
  readonly element: HTMLElement;
  readonly home: Home;
  /** For a resizable window that reads well at less than the usual share of its width. */
  readonly narrowest?: number;
  readonly options: {
    readonly position: { readonly width?: Length; readonly height?: Length };
    readonly window: { readonly resizable?: boolean };
  };
  setPosition(position: { left?: number; top?: number; width?: Length; height?: Length }): unknown;
}

/** Every window can scroll. One that its user could resize holds more, and can also be a little narrower. */
const SMALLEST = { panel: 240, resizable: 330, shareOfWidth: 0.8 };

/** By id, where their user left the windows that they moved or resized. */
const arranged = new Map<string, Box>();
const open = new Map<HTMLElement, Placeable>();
let held: Placeable | undefined;

function wishOf(window: Placeable, { width, height }: Box): Wish {
  const [{ home, options }, narrowest] = [window, "narrowest" in window ? window.narrowest : undefined];
  const full = options.position.width;
  const smallest =
    options.window.resizable && typeof full === "number"
      ? { width: narrowest ?? full * SMALLEST.shareOfWidth, height: SMALLEST.resizable }
      : { width, height: SMALLEST.panel };
  return { home, width, height, smallest };
}

function put(window: Placeable, to: Box): void {
  const from = boxOf(window.element);
  if (isSame(from, to)) return;
  // A window that is as tall as its content stays so, up to the room that it has.
  if (to.height < from.height) window.element.style.maxHeight = `${to.height}px`;
  window.setPosition({ left: to.x, top: to.y, ...(to.width !== from.width && { width: to.width }) });
}

/** Foundry 14 can move a window out to a browser window of its own. */
function isOursToMove(window: Placeable): boolean {
  return window !== held && !arranged.has(window.id) && document.contains(window.element);
}

const overlap = (one: Placeable, other: Placeable) => shareHidden(boxOf(one.element), boxOf(other.element)) > 0;

/** A window that docks keeps its place, and none is moved from under the pointer. */
function makesWay(window: Placeable): boolean {
  return !docks(window.home) && isOursToMove(window) && !window.element.matches(":hover");
}

/** Gives a window its own size back, and the best place for it. */
export function place(window: Placeable): void {
  if (!isOursToMove(window)) return;
  const { width = "auto", height = "auto" } = window.options.position;
  window.element.style.maxHeight = "";
  window.setPosition({ width, height });
  const others = docks(window.home) ? [...open.values()].filter(makesWay) : [];
  const screen = measureScreen(window.element, ...others.map(({ element }) => element));
  put(window, placeWindow(screen, wishOf(window, boxOf(window.element))));
  for (const other of others) if (overlap(other, window)) place(other);
  // A narrower window may have grown taller.
  adjust(window);
}

/** Moves an open window only if it has to. */
export function adjust(window: Placeable): void {
  if (!isOursToMove(window)) return;
  const { element } = window;
  const box = boxOf(element);
  put(window, placeAgain(measureScreen(element), box, wishOf(window, box), element.matches(":hover")));
}

/** Parts a window that has grown from those that it now overlaps. */
function separate(grown: Placeable): void {
  for (const [element, other] of open) {
    if (other === grown || !element.isConnected || !isOursToMove(grown) || !overlap(other, grown)) continue;
    const window = makesWay(other) ? other : grown;
    const box = boxOf(window.element);
    put(window, placeApart(measureScreen(window.element), box, wishOf(window, box)));
  }
}

/** Pans the map, and zooms out if need be, so that a window hides no token however tall it grows. */
export async function showTokensBeside(window: Placeable): Promise<void> {
  const shift = reframing(measureScreen(window.element), { ...boxOf(window.element), y: 0, height: innerHeight });
  if (!shift || !canvas.stage) return;
  const [{ x, y }, scale] = [canvas.canvasCoordinatesFromClient(shift.from), canvas.stage.scale.x * shift.zoom];
  // A pan names the point that goes to the middle of the screen.
  await canvas.animatePan({
    x: x + (innerWidth / 2 - shift.to.x) / scale,
    y: y + (innerHeight / 2 - shift.to.y) / scale,
    scale,
  });
}

function watchDrags(window: Placeable): void {
  const { element } = window;
  function onPress({ target }: PointerEvent): void {
    if (!(target instanceof Element) || !target.closest(".window-header, .window-resize-handle")) return;
    const before = boxOf(element);
    held = window;
    if (target.closest(".window-resize-handle")) {
      element.style.maxHeight = "";
      window.setPosition({ height: before.height });
    }
    const onRelease = () => {
      held = undefined;
      if (!isSame(boxOf(element), before)) arranged.set(window.id, boxOf(element));
    };
    document.addEventListener("pointerup", onRelease, { capture: true, once: true });
  }
  element.addEventListener("pointerdown", onPress, { capture: true });
}

/** Places a window that has just opened, and keeps it out of the way as it grows, until its user moves it. */
export function keepOutOfTheWay(window: Placeable): void {
  const { element } = window;
  const chosen = arranged.get(window.id);
  if (chosen) window.setPosition({ left: chosen.x, top: chosen.y });
  else place(window);
  open.set(element, window);
  watchDrags(window);
  let height = element.offsetHeight;
  function onResize(): void {
    adjust(window);
    if (element.offsetHeight > height) separate(window);
    height = element.offsetHeight;
  }
  // Resizing what is observed from within the callback is an error, so the move waits for the next frame.
  const observer = new ResizeObserver(() => {
    if (element.isConnected) return void requestAnimationFrame(onResize);
    observer.disconnect();
    open.delete(element);
  });
  observer.observe(element);
}
