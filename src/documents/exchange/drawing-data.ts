// A scene's texture, drawings and labels as the data of Foundry's drawings.
import type { ScenarioDrawing, ScenarioLabel } from "../../rules/campaign/scenario-drawings.ts";
import type { ScenarioScene } from "../../rules/campaign/scenario.ts";
import { groupedBy } from "../../rules/core/groups.ts";
import { clamp } from "../../rules/core/numbers.ts";
import { FILL_TYPES } from "../foundry/numbers.ts";
import { keptFlag } from "./kept.ts";
import { boundsOf, withHolesJoined, type Point } from "./outlines.ts";

/** From a scenario's squares to a scene's pixels. */
export interface Scale {
  readonly size: number;
  readonly pixel: (point: Point) => Point;
}

/**
 * Foundry paints a drawing over every tile of the same elevation, and its tokens over both.
 * So what must lie under a tile is sunk below the floor.
 */
export const ELEVATIONS = {
  ground: -3,
  mapImage: -2,
  drawings: { background: -2, object: -1, token: 0 },
  tiles: { background: -1, object: 0 },
} as const;

export const hasSunkLayers = ({ texture, drawings }: ScenarioScene): boolean =>
  !!texture?.image || drawings.some(({ layer }) => layer !== "token");

const [SMALLEST_FONT, LARGEST_FONT] = [8, 256];
/** In heights of a letter. Foundry wraps a text that is wider than its box. */
const [LETTER_WIDTH, LINE_HEIGHT] = [0.65, 1.4];

/** The drawings of each layer on which an eraser was used. What only the GM sees is a layer apart. */
export function erasedLayersOf({ drawings }: ScenarioScene): ScenarioDrawing[][] {
  const layers = groupedBy(drawings, ({ layer, hidden }) => `${layer} ${String(hidden)}`);
  return [...layers.values()].filter((layer) => layer.some(({ erases }) => erases));
}

/** Those that become Foundry's own drawings. */
export function plainDrawingsOf(scene: ScenarioScene): ScenarioDrawing[] {
  const erased = new Set(erasedLayersOf(scene).flat());
  return scene.drawings.filter((drawing) => !erased.has(drawing));
}

function fillData(fill: ScenarioDrawing["fill"]): object {
  if (!fill) return { fillType: FILL_TYPES.none };
  // The colour would tint the pattern.
  return fill.texture?.image
    ? { fillType: FILL_TYPES.pattern, texture: fill.texture.image, fillColor: "#ffffff", fillAlpha: fill.opacity }
    : { fillType: FILL_TYPES.solid, fillColor: fill.colour, fillAlpha: fill.opacity };
}

/** The parts of a drawing that Foundry can show: it refuses one that is invisible, and would outline a hole's slit. */
function partsOf(drawing: ScenarioDrawing): ScenarioDrawing[] {
  const { shape, points, holes } = drawing;
  const stroke = drawing.stroke?.opacity && drawing.stroke.width ? drawing.stroke : null;
  const fill = drawing.fill?.opacity && shape !== "line" ? drawing.fill : null;
  const parts =
    shape === "polygon" && holes.length > 0
      ? [
          { points: withHolesJoined(points, holes), fill, stroke: null },
          ...[points, ...holes].map((ring) => ({ points: ring, fill: null, stroke })),
        ]
      : [{ points, fill, stroke }];
  return parts.flatMap((part) => (part.fill || part.stroke ? { ...drawing, ...part } : []));
}

function shapeData({ shape, points }: ScenarioDrawing, { pixel }: Scale): object {
  // An outline is closed when it ends where it began.
  const pixels = (shape === "polygon" ? [...points, ...points.slice(0, 1)] : points).map(pixel);
  const { x, y, ...box } = boundsOf(pixels);
  const size = { width: Math.max(1, box.width), height: Math.max(1, box.height) };
  const corners = pixels.flatMap((point) => [point.x - x, point.y - y]);
  return { x, y, shape: shape === "ellipse" ? { type: "e", ...size } : { type: "p", ...size, points: corners } };
}

function drawingData(drawing: ScenarioDrawing, scale: Scale): object {
  const { stroke, fill, layer, hidden } = drawing;
  return {
    ...shapeData(drawing, scale),
    ...fillData(fill),
    strokeWidth: stroke ? Math.max(1, Math.round(stroke.width * scale.size)) : 0,
    ...(stroke && { strokeColor: stroke.colour, strokeAlpha: stroke.opacity }),
    elevation: ELEVATIONS.drawings[layer],
    hidden,
    flags: keptFlag({
      layer,
      sharp: stroke?.sharp ?? false,
      strokeTexture: stroke?.texture ?? null,
      fillScale: fill?.texture?.scale ?? 1,
    }),
  };
}

function labelData(label: ScenarioLabel, { size, pixel }: Scale): object {
  const fontSize = clamp(Math.round(label.size * size), SMALLEST_FONT, LARGEST_FONT);
  const lines = label.text.split("\n");
  const longest = lines.reduce((most, line) => Math.max(most, line.length), 0);
  const halfWidth = Math.ceil(((longest + 2) * LETTER_WIDTH * fontSize) / 2);
  const halfHeight = Math.ceil((lines.length * LINE_HEIGHT * fontSize) / 2);
  const centre = pixel(label);
  return {
    x: centre.x - halfWidth,
    y: centre.y - halfHeight,
    shape: { type: "r", width: 2 * halfWidth, height: 2 * halfHeight },
    ...fillData(label.background ? { colour: label.background, texture: null, opacity: 1 } : null),
    strokeWidth: 0,
    text: label.text,
    fontSize,
    textColor: label.colour,
    hidden: label.hidden,
    flags: keptFlag({ role: "label" }),
  };
}

function groundData({ texture, colour, width, height }: ScenarioScene, { size, pixel }: Scale): object[] {
  if (!texture?.image) return [];
  const ground = {
    ...pixel({ x: 0, y: 0 }),
    shape: { type: "r", width: Math.ceil(width * size), height: Math.ceil(height * size) },
    ...fillData({ colour, texture, opacity: 1 }),
    strokeWidth: 0,
    elevation: ELEVATIONS.ground,
    locked: true,
    flags: keptFlag({ role: "ground", fillScale: texture.scale }),
  };
  return [ground];
}

export function drawingsData(scene: ScenarioScene, scale: Scale): object[] {
  return [
    ...groundData(scene, scale),
    ...plainDrawingsOf(scene)
      .flatMap(partsOf)
      .map((drawing) => drawingData(drawing, scale)),
    ...scene.labels.filter(({ text }) => text.trim()).map((label) => labelData(label, scale)),
  ].map((data, sort) => ({ ...data, sort, author: game.user.id }));
}
