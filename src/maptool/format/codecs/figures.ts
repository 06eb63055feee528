// The shape of a drawing: MapTool's `Drawable`, and Java's `Shape` within it.
import type { Drawing, Figure, Point, Rectangle, Template } from "../types.ts";
import { child, element, leaves, type XmlElement } from "../xml/element.ts";
import { area, flattened } from "./area.ts";
import { field, group, MODEL, optional, type Codec } from "./codec.ts";
import { itemsOf, list, tagged } from "./collections.ts";
import { decimal, integer, invalid, point, text } from "./values.ts";

export const DRAWING = `${MODEL}drawing.`;
const TEMPLATES = ["Radius", "RadiusCell", "Cone", "Burst", "Blast", "Line", "LineCell", "Wall"] as const;

/** Without its package. The class of a reference stands at the reference itself. */
function classOf(parent: XmlElement, name: string): string {
  const { class: full = "" } = parent.children.find((node) => node.name === name)?.attributes ?? {};
  return full.slice(full.lastIndexOf(".") + 1);
}

const box = (number: Codec<number>) =>
  group<Rectangle>({
    x: field("x", number),
    y: field("y", number),
    width: field("width", number),
    height: field("height", number),
  });

const points = list(tagged("java.awt.Point", point));
const numbersIn = (shape: XmlElement, name: string) => itemsOf(child(shape, name)).map(decimal.read);

function cornersOf(polygon: XmlElement): Point[] {
  const ys = numbersIn(polygon, "ypoints");
  const used = numbersIn(polygon, "xpoints").slice(0, field("npoints", integer).read(polygon));
  return used.map((x, index) => ({ x, y: ys[index] ?? 0 }));
}

const [MOVE, CLOSE] = [0, 0x60];
const SEGMENT_KIND = 0x0f;

/** Java writes four values, and then each segment as a byte for its kind, followed by its coordinates. */
function linesOf(path: XmlElement): Point[][] {
  const written = path.children.find(({ name }) => name.includes("Path2D"))?.children ?? [];
  const segments: { kind: number; numbers: number[] }[] = [];
  for (const value of written.filter(({ name }) => name !== "default").slice(4)) {
    if (value.name === "byte") segments.push({ kind: decimal.read(value), numbers: [] });
    else segments.at(-1)?.numbers.push(decimal.read(value));
  }
  const lines: Point[][] = [];
  for (const { kind, numbers } of segments) {
    const controls = numbers.flatMap((x, at) => (at % 2 === 0 ? { x, y: numbers[at + 1] ?? 0 } : []));
    const line = lines.at(-1) ?? [];
    if (kind === CLOSE) line.push(...line.slice(0, 1));
    else if (kind < CLOSE && (kind & SEGMENT_KIND) === MOVE) lines.push(controls);
    else line.push(...flattened([...line.slice(-1), ...controls]).slice(1));
  }
  return lines;
}

function readShape(drawable: XmlElement): Figure {
  const [type, shape = element("shape")] = [classOf(drawable, "shape"), child(drawable, "shape")];
  if (/^Rectangle(2D|$)/.test(type)) return { kind: "rectangle", ...box(decimal).read(shape) };
  if (type.startsWith("Ellipse2D")) return { kind: "oval", ...box(decimal).read(shape) };
  if (type.startsWith("Polygon")) return { kind: "polygon", points: cornersOf(shape) };
  if (type === "Area") return { kind: "area", area: area.read(shape) };
  if (type.includes("Path")) return { kind: "path", lines: linesOf(child(shape, "path") ?? shape) };
  return { kind: "other", type };
}

function readTemplate(type: Template["type"], drawable: XmlElement): Template {
  const number = (name: string) => field(name, integer).read(drawable);
  return {
    kind: "template",
    type,
    vertex: field("vertex", point).read(drawable),
    radius: number("radius"),
    direction: field(type === "Cone" ? "direction" : "quadrant", text).read(drawable),
    towards: optional("pathVertex", point).read(drawable),
    cells: type === "Blast" ? [{ x: number("offsetX"), y: number("offsetY") }] : field("path", points).read(drawable),
  };
}

/** Up to 1.15, MapTool had figures of its own that span two corners. */
function readSpan(type: "Rectangle" | "Oval" | "Cross", drawable: XmlElement): Figure {
  const [from, to] = [field("startPoint", point).read(drawable), field("endPoint", point).read(drawable)];
  const other = [
    { x: from.x, y: to.y },
    { x: to.x, y: from.y },
  ];
  if (type === "Cross") return { kind: "path", lines: [[from, to], other] };
  const [x, y] = [Math.min(from.x, to.x), Math.min(from.y, to.y)];
  const size = { width: Math.abs(to.x - from.x), height: Math.abs(to.y - from.y) };
  return { kind: type === "Oval" ? "oval" : "rectangle", x, y, ...size };
}

/** `drawn` is the element that holds a figure and its pen, and `members` translates the drawings of a group. */
export function readFigure(drawn: XmlElement, members: Codec<Drawing[]>): Figure {
  const [type, drawable = element("drawable")] = [classOf(drawn, "drawable"), child(drawn, "drawable")];
  if (type === "ShapeDrawable") return readShape(drawable);
  if (type === "LineSegment") return { kind: "line", points: field("points", points).read(drawable) };
  if (type === "DrawablesGroup") return { kind: "group", drawings: field("drawableList", members).read(drawable) };
  if (type === "Rectangle" || type === "Oval" || type === "Cross") return readSpan(type, drawable);
  const template = TEMPLATES.find((name) => type === `${name}Template`);
  return template ? readTemplate(template, drawable) : { kind: "other", type };
}

function shapeOf(type: string, { children }: Pick<XmlElement, "children">): [string, XmlElement[]] {
  const shape = element("shape", children, { class: `java.awt.${type}` });
  return ["ShapeDrawable", [shape, ...leaves({ useAntiAliasing: true })]];
}

/** The class of a figure's `Drawable`, and its own fields. Only shapes that 1.15 can send to its players are used. */
export function writeFigure(figure: Figure, members: Codec<Drawing[]>): [type: string, fields: XmlElement[]] {
  switch (figure.kind) {
    case "rectangle":
      return shapeOf("Rectangle", box(integer).write(figure, element("shape")));
    case "oval":
      return shapeOf("geom.Ellipse2D$Float", box(decimal).write(figure, element("shape")));
    case "polygon": {
      const along = (axis: "x" | "y") =>
        list(tagged("int", integer)).write(
          figure.points.map((corner) => corner[axis]),
          `${axis}points`,
        );
      return shapeOf("Polygon", { children: [...leaves({ npoints: figure.points.length }), along("x"), along("y")] });
    }
    case "area":
      return shapeOf("geom.Area", area.write(figure.area, "shape"));
    case "line":
      return ["LineSegment", [points.write(figure.points, "points")]];
    case "group":
      return ["DrawablesGroup", [members.write(figure.drawings, "drawableList")]];
    default:
      throw invalid("a new or changed figure", figure.kind, "a rectangle, oval, polygon, area, line or group");
  }
}
