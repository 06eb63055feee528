/** A scene's tiles and drawings, as they are when it is viewed. */
import { Graphics, LINE_CAP, LINE_JOIN, Sprite, Text, type Container } from "pixi.js";
import { generation } from "../core/session.ts";
import { currentUser, type Classes } from "../core/world.ts";
import { TileDocument, type DrawingDocument } from "../documents/plain.ts";
import { loadTexture } from "./textures.ts";

const [NO_FILL, PATTERN] = [0, 2];
const HIDDEN_ALPHA = 0.5;

/** A tile's position is its corner in version 13, and its centre in 14. */
async function drawTile({ texture, x, y, width, height, rotation, alpha }: TileDocument): Promise<Container> {
  const share = generation >= 14 ? 0 : 0.5;
  const sprite = new Sprite(
    texture.src ? await loadTexture(texture.src, Math.min(2048, Math.max(width, height, 64))) : undefined,
  );
  sprite.anchor.set(0.5);
  Object.assign(sprite, { x: x + width * share, y: y + height * share, width, height, angle: rotation, alpha });
  sprite.scale.set(sprite.scale.x * texture.scaleX, sprite.scale.y * texture.scaleY);
  return sprite;
}

function trace(pen: Graphics, { shape: { type, width, height, points }, fillType }: DrawingDocument): void {
  if (type === "r") pen.drawRect(0, 0, width, height);
  else if (type !== "p") pen.drawEllipse(width / 2, height / 2, width / 2, height / 2);
  else if (fillType !== NO_FILL) pen.drawPolygon(points);
  else {
    pen.moveTo(points[0] ?? 0, points[1] ?? 0);
    for (let at = 2; at < points.length; at += 2) pen.lineTo(points[at] ?? 0, points[at + 1] ?? 0);
  }
}

async function drawDrawing(drawing: DrawingDocument): Promise<Container> {
  const { shape, fillType, fillColor: color, fillAlpha: alpha, texture } = drawing;
  const line = { width: drawing.strokeWidth, color: drawing.strokeColor, alpha: drawing.strokeAlpha };
  const pen = new Graphics().lineStyle({ ...line, cap: LINE_CAP.ROUND, join: LINE_JOIN.ROUND });
  if (fillType === PATTERN && texture)
    pen.beginTextureFill({ texture: await loadTexture(texture, null), color, alpha });
  else if (fillType !== NO_FILL) pen.beginFill(color, alpha);
  trace(pen, drawing);
  pen.endFill();
  const centre = { x: shape.width / 2, y: shape.height / 2 };
  if (drawing.text) {
    const style = { fontSize: drawing.fontSize, fill: drawing.textColor, wordWrap: true, wordWrapWidth: shape.width };
    const text = pen.addChild(new Text(drawing.text, { ...style, align: "center" }));
    text.anchor.set(0.5);
    text.position.copyFrom(centre);
  }
  pen.pivot.copyFrom(centre);
  return Object.assign(pen, { x: drawing.x + centre.x, y: drawing.y + centre.y, angle: drawing.rotation });
}

async function draw(document: TileDocument | DrawingDocument): Promise<Container> {
  const drawn = await (document instanceof TileDocument ? drawTile(document) : drawDrawing(document));
  if (document.hidden) drawn.alpha *= HIDDEN_ALPHA;
  return drawn;
}

/** Lowest first, on either side of elevation 0. At one elevation, drawings are over tiles. */
export async function drawScenery(scene: Classes["Scene"]): Promise<Record<"below" | "above", Container[]>> {
  const shown = [scene.tiles.contents, scene.drawings.contents]
    .flatMap((documents) => [...documents].sort((one, other) => one.sort - other.sort))
    .filter(({ hidden }) => !hidden || currentUser().isGM)
    .sort((one, other) => one.elevation - other.elevation);
  return {
    below: await Promise.all(shown.filter(({ elevation }) => elevation < 0).map(draw)),
    above: await Promise.all(shown.filter(({ elevation }) => elevation >= 0).map(draw)),
  };
}
