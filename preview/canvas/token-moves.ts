/** The token updates that core makes for the mouse and keyboard. */
import type { Data, Point } from "../core/data.ts";
import { settings } from "../core/settings.ts";
import { viewed } from "../core/world.ts";
import { TokenDocument } from "../documents/token.ts";
import { storedPose } from "./animation.ts";
import { controlledTokens, previewLayer, snap } from "./board.ts";
import { createPlaceable } from "./scene-view.ts";
import type { Token } from "./token.ts";

const updateTokens = (updates: Data[], options: Data = {}) =>
  viewed.scene?.updateEmbeddedDocuments("Token", updates, options);

function keepInside(token: Token, { x, y }: Point): Point {
  const { width = 0, height = 0 } = viewed.scene?.dimensions ?? {};
  return { x: Math.max(0, Math.min(x, width - token.w)), y: Math.max(0, Math.min(y, height - token.h)) };
}

function shifted(token: Token, offset: Point): Point {
  const { x, y } = storedPose(token);
  return keepInside(token, snap({ x: x + offset.x, y: y + offset.y }));
}

export async function moveTokens(tokens: Token[], offset: Point, method: "dragging" | "keyboard"): Promise<void> {
  const autoRotate = settings.get("core", "tokenAutoRotate");
  const updates = tokens.flatMap((token) => {
    const [[, to]] = token.constrainMovementPath([storedPose(token), shifted(token, offset)]);
    return to ? [{ _id: token.id, ...to }] : [];
  });
  const movement = Object.fromEntries(
    updates.map(({ _id, x, y }) => [_id, { waypoints: [{ x, y }], method, autoRotate }]),
  );
  await updateTokens(updates, { movement });
}

export async function rotateControlled(next: (rotation: number) => number): Promise<void> {
  await updateTokens(
    controlledTokens().map((token) => ({ _id: token.id, rotation: next(storedPose(token).rotation) })),
  );
}

export function startDrag(): void {
  for (const original of controlledTokens()) {
    const copy = new TokenDocument.implementation(original.document.toObject(), { parent: viewed.scene });
    if (!(copy instanceof TokenDocument)) throw new Error("CONFIG.Token.documentClass must extend TokenDocument");
    const preview = createPlaceable(copy, previewLayer);
    preview._original = original;
    void preview.draw();
  }
}

/** Only the clone's prepared position follows the pointer; its `_source` stays where the drag began. */
export function continueDrag(offset: Point): void {
  for (const preview of previewLayer.children) {
    const { x, y } = shifted(preview, offset);
    preview.renderFlags.set({ refreshPosition: x !== preview.document.x || y !== preview.document.y });
    Object.assign(preview.document, { x, y });
  }
}

/** Returns the tokens that were being dragged. */
export function endDrag(): Token[] {
  const previews = [...previewLayer.children];
  for (const preview of previews) preview.destroy();
  return previews.flatMap(({ _original: original }) => (original && !original.destroyed ? [original] : []));
}
