// What users set in MapTool that our types do not show. An edit keeps it, but a converter must say that it does not.
import { entriesOf } from "./codecs/collections.ts";
import { ORIGIN, type Traced } from "./origin.ts";
import type { CampaignProperties, Token } from "./types.ts";
import { child, type XmlElement } from "./xml/element.ts";

const sourceOf = (value: object & Traced<XmlElement>) => value[ORIGIN]?.value;

const keysOf = (map: XmlElement | undefined) =>
  entriesOf(map).flatMap(({ key, value }) => (key.name === "null" || value.name === "null" ? [] : key.text));

/** The properties whose value is no plain text, such as a JSON object. */
function structuredProperties(token: XmlElement | undefined): string[] {
  const holder = child(token, "propertyMapCI") ?? child(token, "propertyMap");
  const store = child(holder, "store");
  return entriesOf(store ?? holder).flatMap(({ key, value }) => {
    const [name, held] = store ? [child(value, "key"), child(value, "value")] : [key, value];
    return held?.children.length ? (name?.text ?? "") : [];
  });
}

/** Each by its name, where the user gave it one, or else by MapTool's name for the field. */
export function extrasOfToken(token: Token): string[] {
  const node = sourceOf(token);
  const textOf = (name: string) => child(node, name)?.text ?? "";
  const isSet = {
    speech: keysOf(child(node, "speechMap")).length > 0 || textOf("speechName") !== "",
    imageTable: textOf("hasImageTable") === "true",
    terrainModifier: !["", "NONE"].includes(textOf("terrainModifierOperation")),
    statSheet: child(node, "statSheet") !== undefined,
  };
  return [
    ...structuredProperties(node),
    ...keysOf(child(node, "state")).filter((name) => !token.states.has(name) && !token.bars.has(name)),
    ...keysOf(child(node, "imageAssetMap")),
    ...Object.entries(isSet).flatMap(([name, holds]) => (holds ? name : [])),
  ];
}

export function tableNamesOf(properties: CampaignProperties): string[] {
  return keysOf(child(sourceOf(properties), "lookupTableMap"));
}
