import { pixelAt, rotationOf } from "../../documents/ship/grid.ts";
import { altitudeText } from "../../presentation/core/text.ts";
import type { Course } from "../../presentation/ship/course.ts";
import { centreOf, type Placement } from "../../rules/ship/geometry.ts";
import { PALETTE } from "../palette.ts";
import { addAboveTokens } from "../stacking.ts";

// The ship as it would be at the end of a course. It lies over the tokens, since a turn ends where the ship is.

let ghost: PIXI.Container | undefined;

/** A ring with a point at the bow, which faces down as the artwork does. */
function outline(radius: number, colour: string, isFilled: boolean): PIXI.Graphics {
  const pen = new PIXI.Graphics().lineStyle(0.09 * radius, colour);
  pen.beginFill(PALETTE.ink, isFilled ? 0.85 : 0).drawCircle(0, 0, radius);
  const bow = [0, 1.5, 0.34, 1.02, -0.34, 1.02].map((share) => share * radius);
  return pen.lineStyle(0).beginFill(colour).drawPolygon(bow).endFill();
}

function artwork(texture: PIXI.Texture, width: number, height: number): PIXI.Sprite {
  const sprite = new PIXI.Sprite(texture);
  sprite.anchor.set(0.5);
  sprite.scale.set(Math.min(width / texture.width, height / texture.height));
  return sprite;
}

/** It keeps its size on the screen. */
function altitudeLabel(from: number, to: number): PIXI.Text {
  const style = {
    fontFamily: "Signika, Inter, sans-serif",
    fontSize: 32,
    fontWeight: "800",
    lineJoin: "round",
  } as const;
  const words = `${to > from ? "▲" : "▼"}${altitudeText(to)}`;
  const label = new PIXI.Text(words, { ...style, fill: PALETTE.paper, stroke: PALETTE.ink, strokeThickness: 9 });
  label.anchor.set(0.5);
  label.scale.set(0.5 / (canvas.stage?.scale.x ?? 1));
  return label;
}

export function showGhost(
  scene: Scene.Implementation,
  { end, plan }: Course,
  from: Placement,
  texture: PIXI.Texture | null | undefined,
): void {
  hideGhost();
  const [width, height] = [end.width * scene.grid.size, end.height * scene.grid.size];
  ghost = addAboveTokens(Object.assign(new PIXI.Container(), { name: "deimos-ghost", eventMode: "none" } as const));
  ghost.position.copyFrom(pixelAt(scene, centreOf(end)));
  const hull = ghost.addChild(Object.assign(new PIXI.Container(), { angle: rotationOf(end.facing) }));
  hull.addChild(outline(0.62 * Math.max(width, height), plan ? PALETTE.course : PALETTE.refused, !!texture));
  const hasLabel = end.altitude !== from.altitude;
  if (texture) hull.addChild(artwork(texture, width, height)).alpha = hasLabel ? 0.35 : 0.85;
  if (hasLabel) ghost.addChild(altitudeLabel(from.altitude, end.altitude));
}

export function hideGhost(): void {
  if (ghost && !ghost.destroyed) ghost.destroy({ children: true });
  ghost = undefined;
}
