// MapTool's three small exports: a macro, a set of macros and a table. They are told apart and listed, but not edited.
import { MODEL } from "./codecs/codec.ts";
import { itemsOf } from "./codecs/collections.ts";
import { child, type XmlElement } from "./xml/element.ts";

export const SMALL_NOUNS = { mtmacro: "macro", mtmacset: "set of macros", mttable: "table" } as const;
type SmallKind = keyof typeof SMALL_NOUNS;

export interface SmallFile {
  readonly kind: SmallKind;
  readonly macros: readonly { readonly label: string; readonly group: string; readonly command: string }[];
  readonly table: { readonly name: string; readonly roll: string; readonly rows: readonly string[] } | null;
}

const MACRO = `${MODEL}MacroButtonProperties`;
const textOf = (node: XmlElement, name: string) => child(node, name)?.text ?? "";

function macroOf(node: XmlElement) {
  return { label: textOf(node, "label"), group: textOf(node, "group"), command: textOf(node, "command") };
}

function tableOf(node: XmlElement) {
  const rows = itemsOf(child(node, "entryList")).map((row) => {
    const [min, max] = [textOf(row, "min"), textOf(row, "max")];
    // The oldest tables call the value `result`.
    return `${min === max ? min : `${min} to ${max}`}: ${textOf(row, "result") || textOf(row, "value")}`;
  });
  return { name: textOf(node, "name"), roll: textOf(node, "defaultRoll"), rows };
}

/** Undefined for any other XML. */
export function smallFileOf(root: XmlElement): SmallFile | undefined {
  if (root.name === MACRO) return { kind: "mtmacro", macros: [macroOf(root)], table: null };
  if (root.name === `${MODEL}LookupTable`) return { kind: "mttable", macros: [], table: tableOf(root) };
  const isSet = /^(linked-)?list$/.test(root.name) && root.children.every(({ name }) => name === MACRO);
  return isSet ? { kind: "mtmacset", macros: itemsOf(root).map(macroOf), table: null } : undefined;
}
