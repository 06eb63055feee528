import { createId } from "../bytes.ts";
import { MapToolError, quote } from "../errors.ts";
import type { Point, Wall } from "../types.ts";
import { child, element, withChild, type XmlElement } from "../xml/element.ts";
import { field, record, type Field } from "./codec.ts";
import { itemsOf } from "./collections.ts";
import { decimal, oneOf, toNumber } from "./values.ts";

const modifier = oneOf("SameDirection", "ReverseDirection", "ForceBoth", "Disabled");

const settings = record<Omit<Wall, "from" | "to">>({
  direction: field("direction", oneOf("Both", "Left", "Right")),
  movement: field("movementDirection", oneOf("ForceBoth", "Disabled")),
  sight: field("sightDirection", modifier),
  light: field("lightDirection", modifier),
  aura: field("auraDirection", modifier),
});

const verticesIn = (zone: XmlElement) => itemsOf(child(child(zone, "walls"), "vertices"));
const positionOf = ({ attributes: { x = "0", y = "0" } }: XmlElement): Point => ({
  x: toNumber(x, "x"),
  y: toNumber(y, "y"),
});
const placeOf = ({ x, y }: Point) => `${x} ${y}`;

/** MapTool keeps a graph. Here each wall has its own ends, and those that coincide are joined on writing. */
export const walls: Field<Wall[]> = {
  read(zone) {
    const vertices = new Map(verticesIn(zone).map((vertex) => [vertex.attributes.id, vertex]));
    const end = (id = "") => {
      const vertex = vertices.get(id);
      if (!vertex)
        throw new MapToolError("dangling-reference", `a wall ends at the vertex ${quote(id)}, which is missing.`);
      return positionOf(vertex);
    };
    return itemsOf(child(child(zone, "walls"), "walls")).map((wall) => ({
      from: end(wall.attributes.from),
      to: end(wall.attributes.to),
      ...settings.read(wall),
    }));
  },

  write(list, zone) {
    if (list.length === 0) return withChild(zone, "walls", undefined);
    const known = new Map(verticesIn(zone).map((vertex) => [placeOf(positionOf(vertex)), vertex]));
    const used = new Set<XmlElement>();
    const idOf = (end: Point) => {
      const place = placeOf(end);
      const vertex =
        known.get(place) ??
        element("vertex", "", {
          id: createId(place),
          x: decimal.write(end.x, "x").text,
          y: decimal.write(end.y, "y").text,
        });
      known.set(place, vertex);
      used.add(vertex);
      return vertex.attributes.id ?? "";
    };
    const edges = list
      .filter(({ from, to }) => placeOf(from) !== placeOf(to))
      .map((wall) => {
        const node = settings.write(wall, "wall");
        return { ...node, attributes: { ...node.attributes, from: idOf(wall.from), to: idOf(wall.to) } };
      });
    const graph = withChild(child(zone, "walls") ?? element("walls"), "vertices", element("vertices", [...used]));
    return withChild(zone, "walls", withChild(graph, "walls", element("walls", edges)));
  },
};
