import { mapSizeOf, pixelAt } from "../../documents/ship/grid.ts";
import type { Box, Point } from "../../rules/core/geometry.ts";
import { clamp } from "../../rules/core/numbers.ts";
import { PALETTE } from "../palette.ts";
import { addAboveTokens } from "../stacking.ts";

let stopPicking: (() => void) | undefined;

export function cancelPicking(): void {
  stopPicking?.();
}

function boxBetween(one: Point, other: Point): Box {
  const [x, y] = [Math.min(one.x, other.x), Math.min(one.y, other.y)];
  return { x, y, width: Math.abs(one.x - other.x) + 1, height: Math.abs(one.y - other.y) + 1 };
}

/** The squares that the user next drags over. There are none if they press Escape, or leave the scene. */
export function pickZone(scene: Scene.Implementation): Promise<Box | undefined> {
  cancelPicking();
  const [{ size }, map] = [scene.grid, mapSizeOf(scene)];
  const glass = addAboveTokens(Object.assign(new PIXI.Container(), { name: "deimos-zone-picker" }));
  const pen = glass.addChild(new PIXI.Graphics());
  glass.position.copyFrom(pixelAt(scene, { x: 0, y: 0 }));
  // A drag may start or end beyond the edge of the map.
  glass.hitArea = { contains: () => true };
  glass.eventMode = "static";
  glass.cursor = "crosshair";

  function squareOf(event: PIXI.FederatedPointerEvent): Point {
    const { x, y } = event.getLocalPosition(glass);
    return { x: clamp(Math.floor(x / size), 0, map.width - 1), y: clamp(Math.floor(y / size), 0, map.height - 1) };
  }

  return new Promise((resolve) => {
    let from: Point | undefined;
    const hook = Hooks.on("canvasTearDown", () => finish());
    function finish(box?: Box): void {
      stopPicking = undefined;
      Hooks.off("canvasTearDown", hook);
      window.removeEventListener("keydown", onKey, { capture: true });
      if (!glass.destroyed) glass.destroy({ children: true });
      resolve(box);
    }
    function onKey(event: KeyboardEvent): void {
      if (event.key !== "Escape") return;
      // Foundry would close the window too.
      event.stopPropagation();
      finish();
    }
    stopPicking = finish;
    window.addEventListener("keydown", onKey, { capture: true });
    glass.on("pointerdown", (event) => {
      if (event.button !== 0) return;
      event.stopPropagation();
      from = squareOf(event);
    });
    glass.on("pointermove", (event) => {
      const to = squareOf(event);
      const { x, y, width, height } = boxBetween(from ?? to, to);
      pen.clear().lineStyle(4, PALETTE.paper).beginFill(PALETTE.paper, 0.15);
      pen.drawRect(x * size, y * size, width * size, height * size).endFill();
    });
    glass.on("pointerup", (event) => {
      const box = from && boxBetween(from, squareOf(event));
      // PIXI is still walking the glass's ancestors with this event.
      if (box) queueMicrotask(() => finish(box));
    });
  });
}
