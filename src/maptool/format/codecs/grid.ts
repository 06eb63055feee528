import { REGULAR_HEX_RATIO } from "../geometry.ts";
import type { Grid, GridType } from "../types.ts";
import { child, element, withChild } from "../xml/element.ts";
import { field, MODEL, record, type Codec, type Field } from "./codec.ts";
import type { Tagged } from "./collections.ts";
import { decimal, integer, invalid, text } from "./values.ts";

const CLASSES = new Map<GridType, string>([
  ["square", `${MODEL}SquareGrid`],
  ["hex-vertical", `${MODEL}HexGridVertical`],
  ["hex-horizontal", `${MODEL}HexGridHorizontal`],
  ["isometric", `${MODEL}IsometricGrid`],
  ["gridless", `${MODEL}GridlessGrid`],
]);
const TYPES = new Map([...CLASSES].map(([type, name]) => [name, type]));

function classOf(type: GridType): string {
  const name = CLASSES.get(type);
  if (!name) throw invalid("a grid's type", type, `one of ${[...CLASSES.keys()].join(", ")}`);
  return name;
}

const typeOf = (name = "") => TYPES.get(name) ?? "gridless";

/** A kind of grid as the key of a token's footprints. */
export const gridKey: Tagged<GridType> = {
  tag: () => "string",
  read: (node) => typeOf(node.text),
  write: (type, name) => text.write(classOf(type), name),
};

const type: Field<GridType> = {
  read: (node) => typeOf(node.attributes.class),
  write: (value, node) => ({ ...node, attributes: { ...node.attributes, class: classOf(value) } }),
};

const hexRatio = field("hexRatio", decimal, REGULAR_HEX_RATIO);

const members = record<Grid>(
  {
    type,
    size: field("size", integer),
    offsetX: field("offsetX", integer),
    offsetY: field("offsetY", integer),
    // Only hexagons have one, and they must: `finish` writes it.
    hexRatio: { read: (node) => hexRatio.read(node) || REGULAR_HEX_RATIO, write: (_, node) => ({ ...node }) },
  },
  {
    finish(node, value) {
      if (!(value.size >= 1)) throw invalid("a grid's size", value.size, "positive");
      return value.type.startsWith("hex") ? hexRatio.write(value.hexRatio, node) : node;
    },
  },
);

/** MapTool 1.15 cannot drag a snapped token on a grid that does not point back to its map. Later ones skip this. */
const ZONE = element("zone", "", { reference: "../.." });

export const grid: Codec<Grid> = {
  read: members.read,
  write(value, name) {
    const node = members.write(value, name);
    return child(node, "zone") ? node : withChild(node, "zone", ZONE);
  },
};
