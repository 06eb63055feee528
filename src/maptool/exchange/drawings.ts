// A scene's drawings, labels and textures as MapTool's, and back.
import type { ScenarioDrawing, ScenarioLabel, ScenarioTexture } from "../../rules/campaign/scenario-drawings.ts";
import type { ScenarioScene } from "../../rules/campaign/scenario.ts";
import { isSame } from "../../rules/core/changes.ts";
import { clamp } from "../../rules/core/numbers.ts";
import * as maptool from "../format/index.ts";
import type { Drawing, Figure, GameMap, Layer, Paint, Point } from "../format/index.ts";
import { cornersOf, pixelAt, squaresAt, type Frame } from "./frame.ts";
import { isGuide } from "./guides.ts";
import { partOf } from "./losses.ts";
import { areaOfRings, areaOfSquares, polygonsOf } from "./outlines.ts";
import { squaresOf } from "./templates.ts";
import { imageIdOf, type Source, type Target } from "./tokens.ts";

type Outline = Pick<ScenarioDrawing, "shape" | "points" | "holes">;
type Fill = NonNullable<ScenarioDrawing["fill"]>;

const LAYERS = [
  ["BACKGROUND", "background"],
  ["OBJECT", "object"],
  ["GM", "token"],
  ["TOKEN", "token"],
] as const;
/** MapTool fills every template this faintly. */
const TEMPLATE_OPACITY = 0.2;
/** What stands in for a texture that is missing. */
const GREY = "#808080";

const rounded = (value: number) => Number(value.toFixed(4));

export function textureOf(paint: Paint, owner: string, source: Source): ScenarioTexture | null {
  const image = "image" in paint ? imageIdOf(paint.image, owner, source) : "";
  return image && "scale" in paint ? { image, scale: paint.scale > 0 ? paint.scale : 1 } : null;
}

function fillOf(paint: Paint, opacity: number, owner: string, source: Source): Fill {
  const colour = "colour" in paint ? paint.colour : GREY;
  const alpha = Number.parseInt(colour.slice(7) || "ff", 16) / 255;
  const texture = textureOf(paint, owner, source);
  return { colour: colour.slice(0, 7), texture, opacity: Number(clamp(alpha * opacity, 0, 1).toFixed(2)) };
}

const boxCorners = ({ x, y, width, height }: maptool.Rectangle) => [
  { x, y },
  { x: x + width, y },
  { x: x + width, y: y + height },
  { x, y: y + height },
];

function outlinesOf(figure: Exclude<Figure, { kind: "group" | "other" }>, isFilled: boolean, size: number): Outline[] {
  const plain = (shape: Outline["shape"], points: readonly Point[]) => ({ shape, points, holes: [] });
  const ofArea = (area: maptool.Area) =>
    polygonsOf(area).map(([points, ...holes]) => ({ shape: "polygon" as const, points, holes }));
  switch (figure.kind) {
    case "rectangle":
      return [plain("polygon", boxCorners(figure))];
    case "oval":
      return [plain("ellipse", cornersOf(figure))];
    case "polygon":
      return [plain("polygon", figure.points)];
    case "line":
      // A click with the pen leaves a dot.
      return [plain("line", figure.points.length === 1 ? [...figure.points, ...figure.points] : figure.points)];
    case "area":
      return ofArea(figure.area);
    case "path":
      return figure.lines.map((line) => plain(isFilled && line.length > 2 ? "polygon" : "line", line));
    case "template": {
      const { x, y } = figure.vertex;
      return ofArea(areaOfSquares(squaresOf(figure), (at) => ({ x: x + at.x * size, y: y + at.y * size })));
    }
  }
}

/** From the lowest to the highest, with their points in pixels. A group becomes its members. */
export function drawingsOn(map: GameMap, source: Source): ScenarioDrawing[] {
  const { size } = map.grid;
  function read({ figure, pen }: Drawing, isGrouped: boolean): Omit<ScenarioDrawing, "layer" | "hidden">[] {
    if (figure.kind === "group") return figure.drawings.flatMap((member) => read(member, true));
    if (figure.kind === "other" || (pen.eraser && isGrouped)) {
      source.lose("drawings", map.name);
      if (figure.kind === "other") return [];
    }
    const width = rounded(Math.max(0, pen.thickness) / size);
    // Old pens have an opacity of 0, which MapTool draws as 1.
    const opacity = pen.opacity || 1;
    const ink = pen.stroke ?? (figure.kind === "line" ? pen.fill : null);
    const stroke = ink && { ...fillOf(ink, opacity, map.name, source), width, sharp: pen.squareCap };
    const fill =
      pen.fill && fillOf(pen.fill, figure.kind === "template" ? TEMPLATE_OPACITY : opacity, map.name, source);
    return outlinesOf(figure, fill !== null, size)
      .filter(({ points }) => points.length >= 2)
      .map((outline) => ({ ...outline, stroke, fill: outline.shape === "line" ? null : fill, erases: pen.eraser }));
  }
  return LAYERS.flatMap(([own, layer]) =>
    map.drawings[own]
      .flatMap((drawing) => (isGuide(drawing) ? [] : read(drawing, false)))
      .map((drawing) => ({ ...drawing, layer, hidden: own === "GM" })),
  );
}

export function inSquares(drawing: ScenarioDrawing, frame: Frame): ScenarioDrawing {
  const placed = (ring: readonly Point[]) => ring.map((corner) => squaresAt(frame, corner));
  return { ...drawing, points: placed(drawing.points), holes: drawing.holes.map(placed) };
}

export function labelOf(label: maptool.Label, frame: Frame): ScenarioLabel {
  return {
    ...squaresAt(frame, label),
    text: label.text,
    size: rounded(Math.max(1, label.fontSize) / frame.grid.size),
    colour: label.colour.slice(0, 7),
    background: label.showBackground ? label.backgroundColour.slice(0, 7) : null,
    hidden: false,
  };
}

/** The texture if the scenario holds it, and otherwise the colour. */
export function paintOf(
  { colour, texture }: Pick<Fill, "colour" | "texture">,
  scene: ScenarioScene,
  frame: Frame,
  { art, lose }: Target,
): Paint {
  const asset = texture && art.get(texture.image);
  if (texture && !asset) lose("image", partOf(scene.name, texture.image));
  return asset ? { image: asset.id, scale: texture.scale * (frame.grid.size / scene.grid.size) } : { colour };
}

function figureOf({ shape, points, holes }: ScenarioDrawing, frame: Frame): Figure {
  const placed = (ring: readonly Point[]) => ring.map((corner) => pixelAt(frame, corner));
  const corners = placed(points);
  const [from = { x: 0, y: 0 }, to = from] = [corners[0], corners[shape === "ellipse" ? 1 : 2]];
  const [x, y] = [Math.min(from.x, to.x), Math.min(from.y, to.y)];
  const box = { x, y, width: Math.abs(to.x - from.x), height: Math.abs(to.y - from.y) };
  if (shape === "ellipse") return { kind: "oval", ...box };
  if (shape === "line") return { kind: "line", points: corners };
  if (holes.length > 0) return { kind: "area", area: areaOfRings([corners, ...holes.map(placed)]) };
  return isSame(corners, boxCorners(box)) ? { kind: "rectangle", ...box } : { kind: "polygon", points: corners };
}

export function mapDrawingsOf(scene: ScenarioScene, frame: Frame, target: Target): (readonly [Layer, Drawing])[] {
  return scene.drawings.map((drawing, index) => {
    const { stroke, fill } = drawing;
    // A pen has one opacity, so the fainter of its two colours carries the difference. MapTool draws 0 as 1.
    const opacity = Math.max(stroke?.opacity ?? 0, fill?.opacity ?? 0) || 1;
    function inkOf(ink: Fill | null): Paint | null {
      if (!ink || ink.opacity === 0) return null;
      const alpha = ink.opacity < opacity ? Math.round((255 * ink.opacity) / opacity).toString(16) : "";
      return paintOf({ ...ink, colour: ink.colour + (alpha && alpha.padStart(2, "0")) }, scene, frame, target);
    }
    const thickness = Number(((stroke?.width ?? 0) * frame.grid.size).toFixed(2));
    const pen = { stroke: inkOf(stroke), fill: inkOf(fill), opacity, thickness, squareCap: stroke?.sharp ?? false };
    const [layer = "TOKEN"] = LAYERS.findLast(([, name]) => name === drawing.layer) ?? [];
    const id = maptool.createId(`drawing ${index} ${scene.id}`);
    const figure = figureOf(drawing, frame);
    return [
      drawing.hidden ? "GM" : layer,
      maptool.createDrawing({ id, figure, pen: { ...pen, eraser: drawing.erases } }),
    ];
  });
}

/** MapTool shows every label to everyone, so hidden ones are left out. */
export function mapLabelsOf(scene: ScenarioScene, frame: Frame, { lose }: Target): maptool.Label[] {
  return scene.labels.flatMap(({ text, size, colour, background, hidden, ...point }, index) => {
    if (hidden) lose("hiddenLabels", partOf(scene.name, text));
    const label = maptool.createLabel({
      id: maptool.createId(`label ${index} ${scene.id}`),
      text,
      ...pixelAt(frame, point),
      colour,
      showBackground: background !== null,
      ...(background && { backgroundColour: background }),
      fontSize: Math.max(1, Math.round(size * frame.grid.size)),
    });
    return hidden ? [] : label;
  });
}
