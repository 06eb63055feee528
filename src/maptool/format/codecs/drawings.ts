import type { Drawing, GameMap, Layer, Paint, Pen } from "../types.ts";
import { child, element, leaves, withChild, type XmlElement } from "../xml/element.ts";
import { field, group, optional, record, type Codec, type Field } from "./codec.ts";
import { itemsOf, LINKED_LIST, list, tagged } from "./collections.ts";
import { DRAWING, readFigure, writeFigure } from "./figures.ts";
import { decimal, flag, guid, integer, packedColour, paint, text } from "./values.ts";

const [SOLID, TRANSPARENT] = [0, 1];

/** A pen keeps its paint while that is switched off. The oldest have a plain colour in place of a paint. */
function ink(modeName: string, paintName: string, colourName: string): Field<Paint | null> {
  const [mode, own] = [field(modeName, integer), optional(paintName, paint)];
  return {
    read(pen) {
      if (mode.read(pen) !== SOLID) return null;
      return own.read(pen) ?? { colour: field(colourName, packedColour).read(pen).slice(0, 7) };
    },
    write: (value, pen) => (value ? own.write(value, mode.write(SOLID, pen)) : mode.write(TRANSPARENT, pen)),
  };
}

const pen = record<Pen>({
  stroke: ink("foregroundMode", "paint", "color"),
  fill: ink("backgroundMode", "backgroundPaint", "backgroundColor"),
  thickness: field("thickness", decimal),
  eraser: field("eraser", flag),
  squareCap: field("squareCap", flag),
  opacity: field("opacity", decimal, 1),
});

const drawableOf = (drawn: XmlElement) => child(drawn, "drawable") ?? element("drawable");

function ofDrawable<Value>(member: Field<Value>): Field<Value> {
  return {
    read: (drawn) => member.read(drawableOf(drawn)),
    write: (value, drawn) => withChild(drawn, "drawable", member.write(value, drawableOf(drawn))),
  };
}

const members: Codec<Drawing[]> = {
  read: (node) => itemsOf(node).map(drawing.read),
  write: (drawings, name) => list(tagged(`${DRAWING}DrawnElement`, drawing), LINKED_LIST).write(drawings, name),
};

const drawing: Codec<Drawing> = record<Drawing>(
  {
    figure: {
      read: (drawn) => readFigure(drawn, members),
      write(figure, drawn) {
        const [type, own] = writeFigure(figure, members);
        const common = drawableOf(drawn).children.filter(({ name }) => ["id", "layer", "name"].includes(name));
        return withChild(drawn, "drawable", element("drawable", [...common, ...own], { class: DRAWING + type }));
      },
    },
    id: ofDrawable(field("id", guid)),
    name: ofDrawable(optional("name", text)),
    pen: field("pen", pen),
  },
  {
    // A line repeats its pen's width and ends.
    finish: (drawn, { figure, pen: { thickness, squareCap } }) =>
      (figure.kind === "line" ? leaves({ width: thickness, squareCap }) : []).reduce(
        (node, leaf) => withChild(node, "drawable", withChild(drawableOf(node), leaf.name, leaf)),
        drawn,
      ),
  },
);

const layerName = ofDrawable(field("layer", text));

/** Each drawing also names the layer in whose list it is. */
function layer(name: Layer, listName: string): Field<Drawing[]> {
  const placed = (drawn: XmlElement) => (layerName.read(drawn) === name ? drawn : layerName.write(name, drawn));
  return field(listName, {
    read: members.read,
    write: (drawings) => element(listName, members.write(drawings, listName).children.map(placed), LINKED_LIST),
  });
}

export const drawings = group<GameMap["drawings"]>({
  BACKGROUND: layer("BACKGROUND", "backgroundDrawables"),
  OBJECT: layer("OBJECT", "objectDrawables"),
  GM: layer("GM", "gmDrawables"),
  TOKEN: layer("TOKEN", "drawables"),
});
