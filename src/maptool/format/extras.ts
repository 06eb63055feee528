// What users set in MapTool that our types do not show. An edit keeps it, but a converter must say that it does not.
import { entriesOf } from "./codecs/collections.ts";
import { ORIGIN, type Traced } from "./origin.ts";
import type { CampaignProperties } from "./types.ts";
import { child, type XmlElement } from "./xml/element.ts";

const sourceOf = (value: object & Traced<XmlElement>) => value[ORIGIN]?.value;

const keysOf = (map: XmlElement | undefined) =>
  entriesOf(map).flatMap(({ key, value }) => (key.name === "null" || value.name === "null" ? [] : key.text));

export function tableNamesOf(properties: CampaignProperties): string[] {
  return keysOf(child(sourceOf(properties), "lookupTableMap"));
}
