import type { GameMap, Initiative, InitiativeEntry, Token } from "../types.ts";
import { child, element, leaves, withChild } from "../xml/element.ts";
import { area, mapBlocking } from "./area.ts";
import { derived, field, MODEL, optional, record, type Field } from "./codec.ts";
import { entriesOf, ID, itemsOf, keyedList, LINKED_LIST, list, ORDERED_MAP, tagged } from "./collections.ts";
import { grid } from "./grid.ts";
import { token, TOKEN } from "./token.ts";
import { assetId, decimal, flag, guid, integer, oneOf, packedColour, paint, point, text } from "./values.ts";
import { walls } from "./walls.ts";

const DRAWING_LAYERS = ["drawables", "gmDrawables", "objectDrawables", "backgroundDrawables"];

const tokenMap = field(
  "tokenMap",
  keyedList(ID, tagged(TOKEN, token), ({ id }) => id),
);
const zoneId = field("zoneId", guid);
const depth = field("z", integer);

const tokens: Field<Token[]> = {
  read: tokenMap.read,
  write(value, zone) {
    const written = tokenMap.write(value, zone);
    // The drawing order must refer to the same tokens: copies would load as second objects.
    const order = entriesOf(child(written, "tokenMap"))
      .map((entry) => ({ target: entry.value, z: depth.read(entry.value) }))
      .sort((one, other) => one.z - other.z)
      .map(({ target }) => ({ ...element(TOKEN), target }));
    return withChild(written, "tokenOrderedList", element("tokenOrderedList", order, LINKED_LIST));
  },
};

const initiativeEntry = record<InitiativeEntry>(
  { tokenId: field("id", guid), value: optional("state", text), holding: field("holding", flag) },
  { extras: () => [element("outer-class", "", { reference: "../../.." })] },
);

const initiative = record<Initiative>({
  entries: field("tokens", list(tagged(`${MODEL}InitiativeList_-TokenInitiative`, initiativeEntry))),
  current: field("current", integer, -1),
  round: field("round", integer, -1),
});

export const gameMap = record<GameMap>(
  {
    id: field("id", guid),
    name: field("name", text),
    playerAlias: optional("playerAlias", text),
    visible: field("isVisible", flag),
    grid: field("grid", grid),
    gridColour: field("gridColor", packedColour),
    unitsPerCell: field("unitsPerCell", decimal),
    background: field("backgroundPaint", paint),
    image: optional("mapAsset", assetId),
    imagePosition: field("boardPosition", point),
    imageScaleX: field("imageScaleX", decimal, 1),
    imageScaleY: field("imageScaleY", decimal, 1),
    vision: field("visionType", oneOf("OFF", "DAY", "NIGHT")),
    visionDistance: field("tokenVisionDistance", integer),
    hasFog: field("hasFog", flag),
    fog: field("fogPaint", paint),
    exposed: field("exposedArea", area),
    blocking: mapBlocking,
    walls,
    tokens,
    initiative: field("initiativeList", initiative),
    labels: derived<GameMap["labels"]>((zone) =>
      entriesOf(child(zone, "labels")).map(({ value }) => ({
        text: child(value, "label")?.text ?? "",
        ...point.read(value),
      })),
    ),
    drawingCount: derived((zone) =>
      DRAWING_LAYERS.reduce((count, layer) => count + itemsOf(child(zone, layer)).length, 0),
    ),
  },
  {
    extras: () => [
      ...DRAWING_LAYERS.map((layer) => element(layer)),
      element("labels", "", ORDERED_MAP),
      element("exposedAreaMeta"),
      ...leaves({ drawBoard: true, tokenSelection: "ALL" }),
    ],
    finish(node, { id }) {
      // MapTool needs this one area even when it is empty.
      const zone = child(node, "topology") ? node : withChild(node, "topology", area.write([], "topology"));
      const order = child(zone, "initiativeList");
      if (!order || zoneId.read(order) === id) return zone;
      return withChild(zone, "initiativeList", zoneId.write(id, order));
    },
  },
);
