// Foundry's drawings as a scene's texture, drawings and labels.
import type { ScenarioDrawing, ScenarioLabel } from "../../rules/campaign/scenario-drawings.ts";
import type { ScenarioScene } from "../../rules/campaign/scenario.ts";
import { FILL_TYPES } from "../foundry/numbers.ts";
import { storedAt, type Sourced } from "../stored.ts";
import { keptOfDrawing, keptOn } from "./kept.ts";
import type { Point } from "./outlines.ts";
import { colourOf, lowestFirst, numberAt, textAt } from "./stored-values.ts";

/** From a scene's pixels to a scenario's squares. */
interface Scale {
  readonly size: number;
  readonly squares: (x: number, y: number) => Point;
}

/** A scenario's ellipse cannot be turned, so one that is becomes a polygon. */
const ELLIPSE_CORNERS = 48;

const colourAt = (drawing: Sourced, path: string) => colourOf(storedAt(drawing, path)) ?? "#ffffff";
const sizeOf = (drawing: Sourced) => [numberAt(drawing, "shape.width"), numberAt(drawing, "shape.height")] as const;

function fillOf(drawing: Sourced): ScenarioDrawing["fill"] {
  const type = numberAt(drawing, "fillType");
  const image = type === FILL_TYPES.pattern ? textAt(drawing, "texture") : "";
  const texture = image ? { image, scale: keptOn(drawing, keptOfDrawing).fillScale } : null;
  const opacity = numberAt(drawing, "fillAlpha");
  return type !== FILL_TYPES.none && opacity > 0 ? { colour: colourAt(drawing, "fillColor"), texture, opacity } : null;
}

function strokeOf(drawing: Sourced, size: number): ScenarioDrawing["stroke"] {
  const [width, opacity] = [numberAt(drawing, "strokeWidth") / size, numberAt(drawing, "strokeAlpha")];
  const { strokeTexture: texture, sharp } = keptOn(drawing, keptOfDrawing);
  return width * opacity > 0 ? { colour: colourAt(drawing, "strokeColor"), texture, opacity, width, sharp } : null;
}

/** In pixels from the drawing's corner, before it is turned. */
function outlineOf(drawing: Sourced): Pick<ScenarioDrawing, "shape" | "points"> {
  const [width, height] = sizeOf(drawing);
  const type = textAt(drawing, "shape.type");
  const at = (across: number, down: number) => ({ x: across * width, y: down * height });
  if (type === "r") return { shape: "polygon", points: [at(0, 0), at(1, 0), at(1, 1), at(0, 1)] };
  if (type !== "p") {
    if (numberAt(drawing, "rotation") === 0) return { shape: "ellipse", points: [at(0, 0), at(1, 1)] };
    const angles = Array.from({ length: ELLIPSE_CORNERS }, (_, index) => (2 * Math.PI * index) / ELLIPSE_CORNERS);
    return {
      shape: "polygon",
      points: angles.map((angle) => at((1 + Math.cos(angle)) / 2, (1 + Math.sin(angle)) / 2)),
    };
  }
  const stored = storedAt(drawing, "shape.points");
  const numbers = Array.isArray(stored) ? stored.map(Number) : [];
  const points = numbers.flatMap((x, index) => (index % 2 === 0 ? { x, y: numbers[index + 1] ?? 0 } : []));
  const isClosed = points.length > 2 && points[0]?.x === points.at(-1)?.x && points[0]?.y === points.at(-1)?.y;
  if (isClosed) return { shape: "polygon", points: points.slice(0, -1) };
  return { shape: fillOf(drawing) ? "polygon" : "line", points };
}

/** Foundry turns a drawing about its centre. */
function placed(drawing: Sourced, { x, y }: Point, { squares }: Scale): Point {
  const [width, height] = sizeOf(drawing);
  const angle = (numberAt(drawing, "rotation") * Math.PI) / 180;
  const [across, down] = [x - width / 2, y - height / 2];
  return squares(
    numberAt(drawing, "x") + width / 2 + across * Math.cos(angle) - down * Math.sin(angle),
    numberAt(drawing, "y") + height / 2 + across * Math.sin(angle) + down * Math.cos(angle),
  );
}

function readDrawing(drawing: Sourced, scale: Scale): ScenarioDrawing[] {
  const { role, layer } = keptOn(drawing, keptOfDrawing);
  const [stroke, fill, outline] = [strokeOf(drawing, scale.size), fillOf(drawing), outlineOf(drawing)];
  if (role === "label" || !(stroke ?? fill) || outline.points.length < 2) return [];
  const points = outline.points.map((point) => placed(drawing, point, scale));
  const hidden = storedAt(drawing, "hidden") === true;
  return [{ shape: outline.shape, points, holes: [], stroke, fill, erases: false, layer, hidden }];
}

function readLabel(drawing: Sourced, scale: Scale): ScenarioLabel {
  const [width, height] = sizeOf(drawing);
  return {
    ...placed(drawing, { x: width / 2, y: height / 2 }, scale),
    text: textAt(drawing, "text"),
    size: numberAt(drawing, "fontSize") / scale.size,
    colour: colourAt(drawing, "textColor"),
    background: (keptOn(drawing, keptOfDrawing).role === "label" && fillOf(drawing)?.colour) || null,
    hidden: storedAt(drawing, "hidden") === true,
  };
}

export function readDrawings(
  documents: readonly Sourced[],
  scale: Scale,
): Pick<ScenarioScene, "texture" | "drawings" | "labels"> {
  const all = documents.toSorted(lowestFirst);
  const ground = all.find((drawing) => keptOn(drawing, keptOfDrawing).role === "ground" && fillOf(drawing)?.texture);
  return {
    texture: (ground && fillOf(ground)?.texture) ?? null,
    drawings: all.flatMap((drawing) => (drawing === ground ? [] : readDrawing(drawing, scale))),
    labels: all.filter((drawing) => textAt(drawing, "text").trim()).map((drawing) => readLabel(drawing, scale)),
  };
}
