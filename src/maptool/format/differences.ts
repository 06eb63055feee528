// The fields in which two of MapTool's objects differ. They are read from the XML, so those that our types do not show
// count too, and so do those of a later MapTool.
import { campaign, campaignProperties } from "./codecs/campaign.ts";
import { MODEL } from "./codecs/codec.ts";
import { entriesOf, itemsOf } from "./codecs/collections.ts";
import { gameMap } from "./codecs/map.ts";
import { token } from "./codecs/token.ts";
import type { Campaign, CampaignProperties, GameMap, Token } from "./types.ts";
import { child, element, resolve, type XmlElement } from "./xml/element.ts";
import { createMeanings, NOTHING, type Dialect } from "./xml/meaning.ts";

/** `field` is MapTool's name for it. `key` is the property, state or table concerned, in a field that holds several. */
export interface Difference {
  readonly field: string;
  readonly key?: string;
  /** What the first object holds there, if that is a plain value. */
  readonly text: string;
}

const MAPTOOL: Dialect = {
  caches: new Set([
    ...["outer-class", "mutex", "zone", "macroUUID"],
    // What old grids worked out from their size.
    ...["cellShape", "cellOffset", "edgeLength", "edgeProjection", "minorRadius", "scaledHex", "lastScale"],
  ]),
  usual: new Map(
    Object.entries({
      tokenShape: ["SQUARE"],
      tokenType: ["NPC"],
      tokenOpacity: ["1"],
      layer: ["TOKEN"],
      propertyType: ["Basic"],
      sightType: ["Normal"],
      notesType: ["text/plain"],
      gmNotesType: ["text/plain"],
      sizeScale: ["1"],
      scaleX: ["1"],
      scaleY: ["1"],
      vblColorSensitivity: ["-1", "0"],
      vblAlphaSensitivity: ["-1", "0"],
      alwaysVisibleTolerance: ["2", "0"],
      // It was a factor before it had an operation.
      terrainModifier: ["0", "1"],
      terrainModifierOperation: ["NONE"],
      [`${MODEL}Token_-TerrainModifierOperation`]: ["NONE"],
      string: [],
      imageScaleX: ["1"],
      imageScaleY: ["1"],
      drawBoard: ["true"],
      visionType: ["OFF"],
      lightingStyle: ["OVERTOP"],
      tokenSelection: ["ALL"],
      aStarRounding: ["NONE"],
      current: ["-1"],
      round: ["-1"],
      direction: ["Both"],
      movementDirection: ["ForceBoth"],
      sightDirection: ["SameDirection"],
      lightDirection: ["SameDirection"],
      auraDirection: ["SameDirection"],
      defaultTokenPropertyType: ["Basic"],
      defaultSightType: ["Normal"],
      visible: ["true"],
      allowLookup: ["true"],
      // The text of a table's entry, which may well be 0.
      value: [],
      result: [],
    }),
  ),
  sets: new Set(["ownerList", "walls"]),
  renamed: new Map([["result", "value"]]),
};

/** Ids, the order of drawing, the last move, and sizes that MapTool works out again. */
const TOKEN_STATE = ["id", "exposedAreaGUID", "z", "lastX", "lastY", "lastPath", "beingImpersonated"];
const TOKEN_CACHES = ["isoWidth", "isoHeight"];
/** Ids, the drawing tools' last mode, sizes that MapTool never reads, and the tokens, which are compared one by one. */
const MAP_STATE = [
  ...["id", "creationTime", "boardChanged", "topologyMode", "topologyTypes", "width", "height"],
  ...["tokenMap", "tokenOrderedList"],
];
/** Ids, counters, what dialogs last showed, and the parts that are compared on their own. */
const CAMPAIGN_STATE = [
  ...["id", "macroButtonLastIndex", "gmMacroButtonLastIndex", "hasUsedFogToolbar", "exportLocation", "exportSettings"],
  ...["zones", "campaignProperties"],
];

interface Part {
  readonly field: string;
  readonly key?: string;
  readonly node: XmlElement | undefined;
}

function fieldsOf(node: XmlElement | undefined, ...others: readonly string[]): Part[] {
  const byName = new Map<string, XmlElement>();
  for (const one of node?.children ?? []) if (!others.includes(one.name)) byName.set(one.name, one);
  return [...byName].map(([field, one]) => ({ field, node: one }));
}

/** A value under a name of the user's choosing says something even if it is 0, or an empty list. */
const named = (node: XmlElement | undefined): XmlElement | undefined =>
  node &&
  (node.children.length > 0 ? element("list", [element("string", "structured"), node]) : { ...node, name: "string" });

const keyed = (parent: XmlElement, field: string): Part[] =>
  entriesOf(child(parent, field)).map(({ key, value }) => ({
    field,
    key: key.text,
    node: value.name === "boolean" ? value : named(value),
  }));

/** Whichever of their three forms the file has. */
function propertiesOf(node: XmlElement): Part[] {
  return [child(node, "propertyMapCI"), child(node, "propertyMap")].flatMap((holder) => {
    const store = child(holder, "store");
    return entriesOf(store ?? holder).map(({ key, value }) => {
      const [name, held] = store ? [child(value, "key"), child(value, "value")] : [key, value];
      return { field: "properties", key: name?.text ?? "", node: named(held) };
    });
  });
}

function partsOfToken(value: Token): Part[] {
  const node = token.write(value, "token");
  return [
    ...fieldsOf(node, ...TOKEN_STATE, ...TOKEN_CACHES, "propertyMapCI", "propertyMap", "state", "imageAssetMap"),
    ...propertiesOf(node),
    ...keyed(node, "state"),
    ...keyed(node, "imageAssetMap"),
  ];
}

/** Each wall with the places of its ends, since the ids of vertices say nothing. */
function wallsOf(zone: XmlElement): XmlElement {
  const graph = child(zone, "walls");
  const places = new Map(
    itemsOf(child(graph, "vertices")).map(({ attributes: { id, x, y } }) => [id, `${Number(x)} ${Number(y)}`]),
  );
  const walls = itemsOf(child(graph, "walls")).map((wall) => {
    const { from, to } = wall.attributes;
    return { ...wall, attributes: { ...wall.attributes, from: places.get(from) ?? "", to: places.get(to) ?? "" } };
  });
  const others = graph?.children.filter(({ name }) => name !== "vertices" && name !== "walls") ?? [];
  return element("walls", [...walls, ...others]);
}

function partsOfMap(value: GameMap): Part[] {
  const node = gameMap.write(value, "zone");
  // `hideNPC` is a setting, which is saved even with nobody in the list.
  const initiative = fieldsOf(child(node, "initiativeList"), "zoneId", "fullUpdate", "zone").map((part) =>
    part.field === "hideNPC" ? part : { ...part, field: "initiativeList", key: part.field },
  );
  return [
    ...fieldsOf(node, ...MAP_STATE, "walls", "initiativeList"),
    ...initiative,
    { field: "walls", node: wallsOf(node) },
  ];
}

const partsOfCampaign = (value: Campaign) => fieldsOf(campaign.write(value, "campaign"), ...CAMPAIGN_STATE);

function partsOfProperties(value: CampaignProperties): Part[] {
  const node = campaignProperties.write(value, "properties");
  const tables = entriesOf(child(node, "lookupTableMap")).flatMap(({ key, value: table }) =>
    fieldsOf(table).map((part) => ({ ...part, key: key.text })),
  );
  // MapTool fills in `characterSheets` and never reads it.
  return [...fieldsOf(node, "lookupTableMap", "characterSheets"), ...tables];
}

function differencesBy<Value>(partsOf: (value: Value) => Part[]) {
  return (one: Value, other: Value): Difference[] => {
    const meaningOf = createMeanings(MAPTOOL);
    const byName = (value: Value) => new Map(partsOf(value).map((part) => [`${part.field} ${part.key}`, part]));
    const [before, after] = [byName(one), byName(other)];
    return [...new Map([...after, ...before])].flatMap(([name, { field, key }]) => {
      const [was, is] = [before.get(name)?.node, after.get(name)?.node];
      if (meaningOf(was) === meaningOf(is)) return [];
      return { field, key, text: was && resolve(was).children.length === 0 ? resolve(was).text : "" };
    });
  };
}

export const tokenDifferences = differencesBy(partsOfToken);
/** But for their tokens. */
export const mapDifferences = differencesBy(partsOfMap);
/** But for their maps and properties. */
export const campaignDifferences = differencesBy(partsOfCampaign);
export const propertiesDifferences = differencesBy(partsOfProperties);

/** Its map or campaign, its list of assets, and where the GM was looking. */
const ROOT_FIELDS = ["zone", "campaign", "assetMap", "currentZoneId", "currentView", "mapToolVersion"];

/** What the root of a saved map or campaign holds that no MapTool known to us writes. */
export function unknownFieldsOf(root: XmlElement): string[] {
  const meaningOf = createMeanings(MAPTOOL);
  return fieldsOf(root, ...ROOT_FIELDS).flatMap(({ field, node }) => (meaningOf(node) === NOTHING ? [] : field));
}
