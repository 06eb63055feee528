// New objects, with the values that MapTool gives its own. Each takes the members that should differ.
import { createId } from "./bytes.ts";
import { USUAL_STYLE } from "./codecs/labels.ts";
import { REGULAR_HEX_RATIO } from "./geometry.ts";
import type * as types from "./types.ts";

type Given<Value, Needed extends keyof Value> = Pick<Value, Needed> & Partial<Value>;

/** A member given as undefined keeps its default. */
function over<Value extends object>(given: Partial<NoInfer<Value>>, defaults: Value): Value {
  const unset = Object.entries(defaults).filter(([key]) => Reflect.get(given, key) === undefined);
  return { ...defaults, ...given, ...Object.fromEntries(unset) };
}

export function createBlocking(given: Partial<types.Blocking> = {}): types.Blocking {
  return over<types.Blocking>(given, { wall: [], hill: [], pit: [], cover: [], movement: [] });
}

export function createToken(given: Given<types.Token, "name">): types.Token {
  return over<types.Token>(given, {
    id: createId(),
    name: given.name,
    gmName: "",
    label: "",
    x: 0,
    y: 0,
    z: 0,
    anchorX: 0,
    anchorY: 0,
    facing: null,
    shape: "TOP_DOWN",
    type: "NPC",
    layer: "TOKEN",
    width: 100,
    height: 100,
    scaleX: 1,
    scaleY: 1,
    sizeScale: 1,
    snapToScale: true,
    snapToGrid: true,
    footprints: new Map(),
    flippedX: false,
    flippedY: false,
    visible: true,
    visibleOnlyToOwner: false,
    opacity: 1,
    halo: null,
    image: null,
    portrait: null,
    handout: null,
    notes: "",
    notesType: "text/plain",
    gmNotes: "",
    gmNotesType: "text/plain",
    owners: [],
    ownedByAll: false,
    propertyType: "Basic",
    properties: new Map(),
    states: new Map(),
    bars: new Map(),
    macros: [],
    hasSight: false,
    sightType: "Normal",
    lights: [],
    lightSources: [],
    blocking: createBlocking(),
  });
}

export function createMacro(given: Given<types.Macro, "label" | "command">): types.Macro {
  return over<types.Macro>(given, {
    index: 0,
    label: given.label,
    command: given.command,
    group: "",
    sortBy: "",
    colour: "default",
    fontColour: "black",
    minWidth: "",
    toolTip: "",
    autoExecute: true,
    includeLabel: false,
    applyToTokens: false,
    allowPlayerEdits: false,
  });
}

export function createGrid(given: Partial<types.Grid> = {}): types.Grid {
  return over<types.Grid>(given, { type: "square", size: 100, offsetX: 0, offsetY: 0, hexRatio: REGULAR_HEX_RATIO });
}

export function createWall(given: Given<types.Wall, "from" | "to">): types.Wall {
  const follows = "SameDirection";
  return over<types.Wall>(given, {
    from: given.from,
    to: given.to,
    direction: "Both",
    movement: "ForceBoth",
    sight: follows,
    light: follows,
    aura: follows,
  });
}

/** With no `pen`, it is a black outline. */
export function createDrawing(
  given: Given<Omit<types.Drawing, "pen">, "figure"> & { pen?: Partial<types.Pen> },
): types.Drawing {
  const pen = over<types.Pen>(given.pen ?? {}, {
    stroke: { colour: "#000000" },
    fill: null,
    thickness: 3,
    opacity: 1,
    eraser: false,
    squareCap: false,
  });
  return { id: given.id ?? createId(), name: given.name ?? null, figure: given.figure, pen };
}

export function createLabel(given: Given<types.Label, "text">): types.Label {
  const { text } = given;
  return over<types.Label>(given, { id: createId(), text, x: 0, y: 0, showBackground: true, ...USUAL_STYLE });
}

/** If tokens share a `z`, all are numbered anew, in the order in which they would be drawn. */
export function createMap(given: Omit<Given<types.GameMap, "name">, "drawingCount">): types.GameMap {
  const map = over<types.GameMap>(given, {
    id: createId(),
    name: given.name,
    playerAlias: null,
    visible: true,
    grid: createGrid(),
    gridColour: "#000000",
    unitsPerCell: 5,
    background: { colour: "#ffffff" },
    image: null,
    imagePosition: { x: 0, y: 0 },
    imageScaleX: 1,
    imageScaleY: 1,
    vision: "OFF",
    visionDistance: 1000,
    hasFog: false,
    fog: { colour: "#000000" },
    exposed: [],
    blocking: createBlocking(),
    walls: [],
    tokens: [],
    initiative: { entries: [], current: -1, round: -1 },
    drawings: { BACKGROUND: [], OBJECT: [], GM: [], TOKEN: [] },
    labels: [],
    drawingCount: Object.values(given.drawings ?? {}).flat().length,
  });
  if (new Set(map.tokens.map(({ z }) => z)).size === map.tokens.length) return map;
  const ranks = new Map(map.tokens.toSorted((one, other) => one.z - other.z).map((token, rank) => [token, rank]));
  return { ...map, tokens: map.tokens.map((token) => ({ ...token, z: ranks.get(token) ?? 0 })) };
}

export function createLight(given: Given<types.Light, "radius">): types.Light {
  return over<types.Light>(given, {
    shape: "CIRCLE",
    radius: given.radius,
    arc: 360,
    facingOffset: 0,
    paint: null,
    lumens: 100,
    gmOnly: false,
    ownerOnly: false,
  });
}

export function createLightSource(given: Given<types.LightSource, "name" | "lights">): types.LightSource {
  return over<types.LightSource>(given, {
    id: createId(),
    name: given.name,
    type: "NORMAL",
    scaleWithToken: false,
    lights: given.lights,
  });
}

export function createProperty(given: Given<types.PropertyDefinition, "name">): types.PropertyDefinition {
  return over<types.PropertyDefinition>(given, {
    name: given.name,
    shortName: null,
    displayName: null,
    defaultValue: null,
    onStatSheet: false,
    ownerOnly: false,
    gmOnly: false,
  });
}

const OVERLAY = {
  order: 0,
  group: "",
  mouseover: false,
  opacity: 100,
  showGM: true,
  showOwner: true,
  showOthers: true,
  image: null,
};

/** With no `kind`, it follows from `image`, `corner` and `grid`; with none of those, it is a red cross. */
export function createState(given: Given<types.StateDefinition, "name">): types.StateDefinition {
  const imageKind = given.corner ? "CornerImage" : given.grid ? "FlowImage" : "Image";
  const kind = given.kind ?? (given.image ? imageKind : "X");
  return over<types.StateDefinition>(given, {
    kind,
    name: given.name,
    ...OVERLAY,
    colour: kind.endsWith("Image") ? null : "#ff0000",
    corner: kind === "CornerImage" || kind === "ColorDot" ? "SOUTH_EAST" : null,
    grid: kind.startsWith("Flow") ? 3 : null,
  });
}

/** With no `kind`, it is green on black. */
export function createBar(given: Given<types.BarDefinition, "name">): types.BarDefinition {
  const kind = given.kind ?? "TwoToneBar";
  const isDrawn = !kind.includes("Image");
  return over<types.BarDefinition>(given, {
    kind,
    name: given.name,
    ...OVERLAY,
    side: "TOP",
    increments: 0,
    thickness: isDrawn ? 6 : null,
    colour: isDrawn ? "#20b420" : null,
    backgroundColour: kind === "TwoToneBar" ? "#000000" : null,
    topImage: null,
    bottomImage: null,
    images: null,
  });
}

export function createTable(
  given: Given<Omit<types.Table, "entries">, "name"> & { entries?: Given<types.TableEntry, "min">[] },
): types.Table {
  const entries = (given.entries ?? []).map((entry) =>
    over<types.TableEntry>(entry, { min: entry.min, max: entry.min, value: "", image: null, picked: false }),
  );
  const usual = { name: given.name, roll: "", image: null, visible: true, allowLookup: true, pickOnce: false };
  return over<types.Table>({ ...given, entries }, { ...usual, entries });
}

/** Empty unless given more, since importing properties replaces a campaign's entries of the same names. */
export function createCampaignProperties(given: Partial<types.CampaignProperties> = {}): types.CampaignProperties {
  const [firstType = "Basic"] = given.propertyTypes?.keys() ?? [];
  return over<types.CampaignProperties>(given, {
    propertyTypes: new Map(),
    defaultPropertyType: firstType,
    states: [],
    bars: [],
    lightSources: new Map(),
    sightTypes: [],
    defaultSightType: null,
    tables: [],
    statSheets: new Map(),
  });
}

/** Adds the property types that its tokens name but its properties lack, and normal sight if there is none. */
export function createCampaign(given: Given<types.Campaign, "name">): types.Campaign {
  const campaign = over<types.Campaign>(given, {
    id: createId(),
    name: given.name,
    maps: [],
    properties: createCampaignProperties(),
    macros: [],
    gmMacros: [],
  });
  const properties = { ...campaign.properties, propertyTypes: new Map(campaign.properties.propertyTypes) };
  const used = campaign.maps.flatMap(({ tokens }) => tokens.map(({ propertyType }) => propertyType));
  for (const type of [properties.defaultPropertyType, ...used]) {
    if (!properties.propertyTypes.has(type)) properties.propertyTypes.set(type, []);
  }
  if (properties.sightTypes.length === 0) {
    properties.sightTypes = [{ name: "Normal", shape: "CIRCLE", distance: 0, arc: 360, multiplier: 1 }];
    properties.defaultSightType = "Normal";
  }
  return { ...campaign, properties };
}
