import { mapSizeOf, pixelAt } from "../../documents/ship/grid.ts";
import type { Box, Point } from "../../rules/core/geometry.ts";
import { addAboveTokens } from "../stacking.ts";

// While the GM holds a brush, a sheet of glass over the map takes the left button and shows what a drag covers.

export interface MapTool {
  readonly colour: string;
  /** The squares that a drag covers, from where the pointer has been, in squares. */
  cover(path: readonly Point[]): readonly Box[];
  apply(boxes: readonly Box[]): void;
}

/** In squares. A point nearer than this to the last adds nothing to a path. */
const SHORTEST_STEP = 0.2;

let glass: PIXI.Container | undefined;
let held: MapTool | undefined;

function createGlass(): PIXI.Container {
  const made = addAboveTokens(Object.assign(new PIXI.Container(), { name: "deimos-terrain-glass" }));
  const pen = made.addChild(new PIXI.Graphics());
  let path: Point[] | undefined;

  function follow(event: PIXI.FederatedPointerEvent): readonly Box[] {
    const { x, y } = event.getLocalPosition(made);
    const last = path?.at(-1);
    if (!last || Math.hypot(x - last.x, y - last.y) >= SHORTEST_STEP) path?.push({ x, y });
    const boxes = held?.cover([...(path ?? []), { x, y }]) ?? [];
    pen.clear().beginFill(held?.colour, 0.4);
    for (const box of boxes) pen.drawRect(box.x, box.y, box.width, box.height);
    return boxes;
  }

  function finish(event: PIXI.FederatedPointerEvent): void {
    if (!path || event.button !== 0) return;
    const boxes = follow(event);
    path = undefined;
    pen.clear();
    held?.apply(boxes);
  }

  made.eventMode = "static";
  made.cursor = "crosshair";
  made.on("pointerdown", (event) => {
    if (event.button !== 0) return;
    event.stopPropagation();
    path = [];
    follow(event);
  });
  made.on("pointermove", (event) => void follow(event));
  made.on("pointerout", () => void (path ?? pen.clear()));
  made.on("pointerup", finish);
  made.on("pointerupoutside", finish);
  return made;
}

/** Call it again after each change, since drawing the scene anew takes the glass away. */
export function holdMapTool(tool: MapTool | undefined): void {
  const scene = canvas.ready ? canvas.scene : null;
  held = tool;
  if (glass && !glass.destroyed && !(tool && scene)) glass.destroy({ children: true });
  if (!tool || !scene) return;
  if (!glass?.parent) glass = createGlass();
  const [corner, { width, height }] = [pixelAt(scene, { x: 0, y: 0 }), mapSizeOf(scene)];
  glass.position.set(corner.x, corner.y);
  glass.scale.set(scene.grid.size);
  // A drag may start beside the map.
  glass.hitArea = new PIXI.Rectangle(-width, -height, 3 * width, 3 * height);
}
