// java.awt.geom.Area: a list of edges, each stored from top to bottom, with the horizontal ones left out.
import type { Area, Blocking, Point } from "../types.ts";
import { child, element, type XmlElement } from "../xml/element.ts";
import { field, group, type Codec, type Field } from "./codec.ts";
import { itemsOf } from "./collections.ts";
import { decimal } from "./values.ts";

const ORDER = "sun.awt.geom.Order";
const STEPS_PER_CURVE = 8;
/** The `x` of each edge's points, from its top to its bottom. Each `y` is named alike. */
const CONTROLS = new Map([
  [`${ORDER}0`, ["x"]],
  [`${ORDER}1`, ["x0", "x1"]],
  [`${ORDER}2`, ["x0", "cx0", "x1"]],
  [`${ORDER}3`, ["x0", "cx0", "cx1", "x1"]],
]);

const coincide = (one: Point | undefined, other: Point | undefined) => one?.x === other?.x && one?.y === other?.y;
const edgesOf = (ring: readonly Point[]) =>
  ring.map((from, index) => ({ from, to: ring[(index + 1) % ring.length] ?? from }));

function alongCurve(controls: readonly Point[], share: number): Point[] {
  if (controls.length <= 1) return [...controls];
  const between = ({ from, to }: { from: Point; to: Point }) => ({
    x: from.x * (1 - share) + to.x * share,
    y: from.y * (1 - share) + to.y * share,
  });
  return alongCurve(edgesOf(controls).slice(0, -1).map(between), share);
}

/** A line, or a Bézier curve, as the corners of straight lines. */
export function flattened(controls: readonly Point[]): Point[] {
  if (controls.length <= 2) return [...controls];
  return Array.from({ length: STEPS_PER_CURVE + 1 }, (_, step) => alongCurve(controls, step / STEPS_PER_CURVE)).flat();
}

function pointsOf(curve: XmlElement): Point[] {
  const number = (name: string) => decimal.read(child(curve, name) ?? element(name));
  const controls = (CONTROLS.get(curve.name) ?? []).map((x) => ({ x: number(x), y: number(x.replace("x", "y")) }));
  if (number("direction") < 0) controls.reverse();
  return flattened(controls);
}

export function encloses(ring: readonly Point[], { x, y }: Point): boolean {
  const crossed = edgesOf(ring).filter(
    ({ from, to }) => from.y > y !== to.y > y && x < from.x + ((y - from.y) * (to.x - from.x)) / (to.y - from.y),
  );
  return crossed.length % 2 === 1;
}

/** Java goes down the left side of an outline and up that of a hole, and fills by that direction. */
function oriented(ring: readonly Point[], area: Area): readonly Point[] {
  const isHole =
    area.filter((other) => other !== ring && ring.every((corner) => encloses(other, corner))).length % 2 === 1;
  const isClockwise = edgesOf(ring).reduce((sum, { from, to }) => sum + from.x * to.y - to.x * from.y, 0) > 0;
  return isClockwise === isHole ? ring : [...ring.slice(0, 1), ...ring.slice(1).reverse()];
}

function curveOf(order: number, values: Record<string, number>): XmlElement {
  const members = Object.entries(values).map(([name, value]) => decimal.write(value, name));
  return element(ORDER + order, members);
}

function curvesOf(ring: readonly Point[]): XmlElement[] {
  const edges = edgesOf(ring)
    .filter(({ from, to }) => from.y !== to.y)
    .map(({ from, to }) => {
      const [top, bottom, direction] = from.y < to.y ? [from, to, 1] : [to, from, -1];
      const [xmin, xmax] = [Math.min(from.x, to.x), Math.max(from.x, to.x)];
      return curveOf(1, { direction, x0: top.x, y0: top.y, x1: bottom.x, y1: bottom.y, xmin, xmax });
    });
  return [...ring.slice(0, 1).map(({ x, y }) => curveOf(0, { direction: 1, x, y })), ...edges];
}

export const area: Codec<Area> = {
  read(node) {
    const rings: Area = [];
    for (const curve of itemsOf(child(node, "curves"))) {
      if (curve.name === `${ORDER}0`) rings.push([]);
      const ring = rings.at(-1);
      for (const corner of pointsOf(curve)) if (!coincide(ring?.at(-1), corner)) ring?.push(corner);
    }
    for (const ring of rings) if (coincide(ring[0], ring.at(-1))) ring.pop();
    return rings.filter((ring) => ring.length >= 3);
  },
  write(rings, name) {
    const curves = rings.filter((ring) => ring.length >= 3).flatMap((ring) => curvesOf(oriented(ring, rings)));
    return element(name, [element("curves", curves)]);
  },
};

/** On a token, MapTool takes even an empty area as a sign that the token blocks. */
function areaIfAny(name: string): Field<Area> {
  const always = field(name, area);
  return {
    read: always.read,
    write: (rings, parent) =>
      rings.length > 0
        ? always.write(rings, parent)
        : { ...parent, children: parent.children.filter((node) => node.name !== name) },
  };
}

function blocking(layer: (name: string) => Field<Area>, wall: string, movement: string): Field<Blocking> {
  return group<Blocking>({
    wall: layer(wall),
    hill: layer("hillVbl"),
    pit: layer("pitVbl"),
    cover: layer("coverVbl"),
    movement: layer(movement),
  });
}

export const mapBlocking = blocking((name) => field(name, area), "topology", "topologyTerrain");
export const blockingOfToken = blocking(areaIfAny, "vbl", "mbl");
