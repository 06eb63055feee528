import type { Box, Point, Segment } from "../../rules/boarding/geometry.ts";

// A deck's picture is drawn in inches.

type Attributes = Readonly<Record<string, string | number>>;

const short = (value: number) => String(Math.round(value * 1000) / 1000);

/** Drops what XML cannot hold at all: control characters, and halves of a pair. */
export function escaped(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, "").replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

export function tag(name: string, attributes: Attributes, ...children: readonly string[]): string {
  // Plain opacity makes a renderer draw the shape on a layer of its own, which is slow.
  const { opacity, ...others } = attributes;
  const fading =
    opacity === undefined ? {} : { [attributes.fill === "none" ? "stroke-opacity" : "fill-opacity"]: opacity };
  const written = Object.entries({ ...others, ...fading }).map(
    ([key, value]) => ` ${key}="${typeof value === "number" ? short(value) : escaped(value)}"`,
  );
  return `<${name}${written.join("")}${children.length > 0 ? `>${children.join("")}</${name}>` : "/>"}`;
}

export const pair = ({ x, y }: Point): string => `${short(x)} ${short(y)}`;
export const shapeOf = (outline: readonly Point[]): string => `M${outline.map(pair).join("L")}Z`;
export const linesOf = (segments: readonly Segment[]): string =>
  segments.map(({ a, b }) => `M${pair(a)}L${pair(b)}`).join("");

export function filled(d: string, fill: string, more: Attributes = {}): string {
  return d ? tag("path", { d, fill, ...more }) : "";
}

export function stroked(d: string, stroke: string, width: number, more: Attributes = {}): string {
  return filled(d, "none", { stroke, "stroke-width": width, ...more });
}

export function disc({ x, y }: Point, r: number, fill: string, more: Attributes = {}): string {
  return tag("circle", { cx: x, cy: y, r, fill, ...more });
}

export function panel({ x, y, width, height }: Box, fill: string, more: Attributes = {}): string {
  return tag("rect", { x, y, width, height, fill, ...more });
}

/** Moves a drawing to a point, turned clockwise. */
export function placed(at: Point, degrees: number, ...children: readonly string[]): string {
  return tag("g", { transform: `translate(${pair(at)})rotate(${short(degrees)})` }, ...children);
}

/** A gradient from a colour to nothing, for `url(#id)`. Filters would be slow outside a browser. */
export function glow(id: string, colour: string, opacity: number, core = 0): string {
  const stop = (offset: number, share: number) =>
    tag("stop", { offset, "stop-color": colour, "stop-opacity": opacity * share });
  return tag("radialGradient", { id }, stop(core, 1), stop((1 + core) / 2, 0.38), stop(1, 0));
}
