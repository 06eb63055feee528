import { createId } from "../bytes.ts";
import { MapToolError, quote } from "../errors.ts";
import type { GameMap, Initiative, InitiativeEntry, Point, Token, Wall } from "../types.ts";
import { child, element, leaves, withChild, type XmlElement } from "../xml/element.ts";
import { area, mapBlocking } from "./area.ts";
import { derived, field, MODEL, optional, record, type Field } from "./codec.ts";
import { entriesOf, ID, itemsOf, keyedList, LINKED_LIST, list, tagged } from "./collections.ts";
import { drawings } from "./drawings.ts";
import { grid } from "./grid.ts";
import { labels } from "./labels.ts";
import { token, TOKEN } from "./token.ts";
import { assetId, decimal, flag, guid, integer, oneOf, packedColour, paint, point, text, toNumber } from "./values.ts";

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
const walls: Field<Wall[]> = {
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

const DRAWING_LAYERS = ["drawables", "gmDrawables", "objectDrawables", "backgroundDrawables"];

const tokenMap = field("tokenMap", keyedList("id", ID, tagged(TOKEN, token)));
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
    drawings,
    labels: field("labels", labels),
    drawingCount: derived((zone) =>
      DRAWING_LAYERS.reduce((count, layer) => count + itemsOf(child(zone, layer)).length, 0),
    ),
  },
  {
    extras: () => [element("exposedAreaMeta"), ...leaves({ drawBoard: true, tokenSelection: "ALL" })],
    finish(node, { id }) {
      // MapTool needs these even when they are empty.
      const needed = [area.write([], "topology"), ...DRAWING_LAYERS.map((layer) => element(layer, "", LINKED_LIST))];
      const zone = { ...node, children: [...node.children, ...needed.filter(({ name }) => !child(node, name))] };
      const order = child(zone, "initiativeList");
      if (!order || zoneId.read(order) === id) return zone;
      return withChild(zone, "initiativeList", zoneId.write(id, order));
    },
  },
);
