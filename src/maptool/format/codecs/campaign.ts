import type * as types from "../types.ts";
import { child, element, leaves, withChild } from "../xml/element.ts";
import { field, MODEL, optional, record, type Codec, type Field } from "./codec.ts";
import { dictionary, ID, keyedList, list, ORDERED_MAP, STRING, tagged } from "./collections.ts";
import { lightCategory, lightShape } from "./lights.ts";
import { panelMacros } from "./macros.ts";
import { gameMap } from "./map.ts";
import { tables } from "./tables.ts";
import { assetId, awtColour, decimal, flag, guid, integer, invalid, MD5_KEY, oneOf, text } from "./values.ts";

const [OVERLAYS, OVERLAY] = ["net.rptools.maptool.client.ui.token.", "TokenOverlay"];
const STROKE = element("stroke", leaves({ width: 5, join: 0, cap: 2, miterlimit: 10, dash__phase: 0 }));

const propertyDefinition = record<types.PropertyDefinition>({
  name: field("name", text),
  shortName: optional("shortName", text),
  displayName: optional("displayName", text),
  defaultValue: optional("defaultValue", text),
  onStatSheet: field("highPriority", flag),
  ownerOnly: field("ownerOnly", flag),
  gmOnly: field("gmOnly", flag),
});

function overlayTag(kind: string): string {
  if (!/^\w+$/.test(kind)) throw invalid("an overlay's kind", kind, "the start of a class name, such as CornerImage");
  return OVERLAYS + kind + OVERLAY;
}

const kind: Field<string> = {
  read: ({ name }) => name.slice(name.lastIndexOf(".") + 1).replace(OVERLAY, ""),
  write: (value, node) => ({ ...node, name: overlayTag(value) }),
};

const overlay = {
  kind,
  name: field("name", text),
  order: field("order", integer),
  group: field("group", text),
  mouseover: field("mouseover", flag),
  opacity: field("opacity", integer, 100),
  showGM: field("showGM", flag),
  showOwner: field("showOwner", flag),
  showOthers: field("showOthers", flag),
  image: optional("assetId", assetId),
};

const state = record<types.StateDefinition>(
  {
    ...overlay,
    colour: optional("color", awtColour),
    corner: optional("corner", oneOf("NORTH_WEST", "NORTH_EAST", "SOUTH_WEST", "SOUTH_EAST")),
    grid: optional("grid", integer),
  },
  {
    finish: (node, value) =>
      /Image|Shaded/.test(value.kind) || child(node, "stroke") ? node : withChild(node, "stroke", STROKE),
  },
);

const bar = record<types.BarDefinition>({
  ...overlay,
  side: field("side", oneOf("TOP", "BOTTOM", "LEFT", "RIGHT")),
  increments: field("increments", integer),
  thickness: optional("thickness", integer),
  colour: optional("barColor", awtColour),
  backgroundColour: optional("bgColor", awtColour),
  topImage: optional("topAssetId", assetId),
  bottomImage: optional("bottomAssetId", assetId),
  images: optional("assetIds", list(tagged(MD5_KEY, assetId))),
});

function overlays<Overlay extends { kind: string; name: string }>(codec: Codec<Overlay>): Codec<Overlay[]> {
  return keyedList("name", STRING, { ...codec, tag: (value) => overlayTag(value.kind) }, ORDERED_MAP);
}

const sightType = record<types.SightType>({
  name: field("name", text),
  shape: field("shape", lightShape),
  distance: field("distance", decimal),
  arc: field("arc", integer),
  multiplier: field("multiplier", decimal, 1),
});

const statSheet = record<types.StatSheetChoice>({
  id: optional("id", text),
  location: field("location", text, "BOTTOM_LEFT"),
});

export const campaignProperties = record<types.CampaignProperties>({
  propertyTypes: field(
    "tokenTypeMap",
    dictionary(STRING, tagged("list", list(tagged(`${MODEL}TokenProperty`, propertyDefinition)))),
  ),
  defaultPropertyType: field("defaultTokenPropertyType", text, "Basic"),
  states: field("tokenStates", overlays(state)),
  bars: field("tokenBars", overlays(bar)),
  lightSources: field("lightSourcesMap", dictionary(STRING, lightCategory, { attributes: { class: "tree-map" } })),
  sightTypes: field("sightTypeMap", keyedList("name", STRING, tagged(`${MODEL}SightType`, sightType))),
  defaultSightType: optional("defaultSightType", text),
  tables: field("lookupTableMap", tables),
  statSheets: field(
    "tokenTypeStatSheetMap",
    dictionary(STRING, tagged(`${MODEL}sheet.stats.StatSheetProperties`, statSheet)),
  ),
});

export const campaign = record<types.Campaign>({
  id: field("id", guid),
  name: field("name", text),
  maps: field("zones", keyedList("id", ID, tagged(`${MODEL}Zone`, gameMap), ORDERED_MAP)),
  properties: field("campaignProperties", campaignProperties),
  macros: panelMacros("macroButtonProperties", "macroButtonLastIndex", "CampaignPanel"),
  gmMacros: panelMacros("gmMacroButtonProperties", "gmMacroButtonLastIndex", "GmPanel"),
});
