/** The window around an application: header, dragging, resizing and stacking. */
import { dataOf, type Data, type Point } from "../core/data.ts";
import { element } from "../page/dom.ts";
import { words } from "../page/words.ts";

export interface Frame {
  title: HTMLElement | null;
  content: HTMLElement;
}

let topLayer = 100;

export function raise(root: HTMLElement): void {
  root.style.zIndex = String(++topLayer);
}

function onDrag(handle: HTMLElement, start: () => (offset: Point) => void): void {
  handle.addEventListener("pointerdown", (down) => {
    if (down.button !== 0 || (down.target instanceof Element && down.target.closest("button"))) return;
    const move = start();
    handle.setPointerCapture(down.pointerId);
    handle.onpointermove = (event) => move({ x: event.clientX - down.clientX, y: event.clientY - down.clientY });
    handle.onlostpointercapture = () => (handle.onpointermove = null);
  });
}

export function buildFrame(root: HTMLElement, options: Data, setPosition: (position: Data) => void): Frame {
  const { frame, resizable, minimizable, contentClasses, contentTag } = dataOf(options.window);
  if (!frame) return { title: null, content: root };
  const title = element("h1.window-title");
  const closing = { type: "button", "data-action": "close", "aria-label": words.close };
  const header = element("header.window-header", {}, title, element("button.header-control", closing, "×"));
  const content = element([contentTag, "window-content", contentClasses].flat().join("."));
  root.classList.add("application");
  root.append(header, content);
  root.addEventListener("pointerdown", () => raise(root));
  if (minimizable) header.addEventListener("dblclick", () => root.classList.toggle("minimized"));
  onDrag(header, () => {
    const { left, top } = root.getBoundingClientRect();
    return ({ x, y }) => setPosition({ left: left + x, top: top + y });
  });
  if (resizable) {
    onDrag(root.appendChild(element("div.window-resize-handle")), () => {
      const { width, height } = root.getBoundingClientRect();
      return ({ x, y }) => setPosition({ width: width + x, height: height + y });
    });
  }
  return { title, content };
}

/** Centres a window that has no position yet, and keeps it on the screen. */
export function place(root: HTMLElement, position: Data): void {
  for (const side of ["width", "height"] as const) {
    root.style[side] = typeof position[side] === "number" ? `${position[side]}px` : "";
  }
  const room = { left: innerWidth - root.offsetWidth, top: innerHeight - root.offsetHeight };
  for (const side of ["left", "top"] as const) {
    const wanted = position[side];
    const offset = Math.max(0, Math.min(typeof wanted === "number" ? wanted : room[side] / 2, room[side]));
    position[side] = offset;
    root.style[side] = `${offset}px`;
  }
}
