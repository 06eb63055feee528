import type { Label } from "../types.ts";
import { leaves, type XmlElement } from "../xml/element.ts";
import { field, MODEL, record } from "./codec.ts";
import { ID, keyedList, ORDERED_MAP, tagged } from "./collections.ts";
import { flag, guid, integer, packedColour, text } from "./values.ts";

const LABEL = `${MODEL}Label`;
const BORDER = { showBorder: true, borderColor: -16_777_216, borderWidth: 2, borderArc: 10 };

/** What MapTool gives a label that was saved before 1.15. */
export const USUAL_STYLE = { colour: "#000000", backgroundColour: "#d1d1d1", fontSize: 12 };

const colour = field("foregroundColor", packedColour, USUAL_STYLE.colour);

const label = record<Label>(
  {
    id: field("id", guid),
    text: field("label", text),
    x: field("x", integer),
    y: field("y", integer),
    showBackground: field("showBackground", flag),
    // Old labels have 0 for black.
    colour: { ...colour, read: (node) => colour.read(node).replace(/^#0{8}$/, USUAL_STYLE.colour) },
    backgroundColour: field("backgroundColor", packedColour, USUAL_STYLE.backgroundColour),
    fontSize: field("fontSize", integer, USUAL_STYLE.fontSize),
  },
  { extras: ({ showBackground }) => leaves({ ...BORDER, showBorder: showBackground }) },
);

export const labels = keyedList("id", ID, tagged(LABEL, label), ORDERED_MAP);

const STYLE = new Set(["backgroundColor", "fontSize", ...Object.keys(BORDER)]);

/** MapTool adds these fields to each label of a campaign from before 1.15, and refuses the file if one is then there twice. */
export function withoutLabelStyles(node: XmlElement): XmlElement {
  // Tokens hold no labels, and are most of a campaign.
  if (node.name === "tokenMap") return node;
  const children =
    node.name === LABEL ? node.children.filter(({ name }) => !STYLE.has(name)) : node.children.map(withoutLabelStyles);
  const isSame = children.length === node.children.length && children.every((one, at) => one === node.children[at]);
  return isSame ? node : { ...node, children };
}
