// Lengths are in map pixels, with y growing downward, unless a comment says otherwise. Ids of tokens, maps and lights
// are 32 upper-case hexadecimal digits. An image is named by the id of its asset.

export interface Point {
  x: number;
  y: number;
}

export interface Rectangle extends Point {
  width: number;
  height: number;
}

/** `#rrggbb`, or `#rrggbbaa` when not opaque. */
export type Colour = string;
export type Paint = { colour: Colour } | { image: string; scale: number };

/** Closed polygons that do not cross one another. One that lies inside another is a hole in it. */
export type Area = Point[][];

/** The areas that block sight (`wall`, `hill`, `pit`, `cover`) and movement. */
export type Blocking = Record<"wall" | "hill" | "pit" | "cover" | "movement", Area>;

export type WallModifier = "SameDirection" | "ReverseDirection" | "ForceBoth" | "Disabled";

export interface Wall {
  from: Point;
  to: Point;
  direction: "Both" | "Left" | "Right";
  movement: "ForceBoth" | "Disabled";
  sight: WallModifier;
  light: WallModifier;
  aura: WallModifier;
}

export interface Macro {
  /** Unique among its neighbours. At 0, a free one is chosen on writing. */
  index: number;
  label: string;
  command: string;
  group: string;
  sortBy: string;
  /** A colour's name, `#rrggbb` or `default`. */
  colour: string;
  fontColour: string;
  minWidth: string;
  toolTip: string;
  autoExecute: boolean;
  includeLabel: boolean;
  applyToTokens: boolean;
  allowPlayerEdits: boolean;
}

export type LightShape = "CIRCLE" | "SQUARE" | "CONE" | "HEX" | "GRID" | "BEAM";

export interface Light {
  shape: LightShape;
  /** In the map's units of distance. */
  radius: number;
  /** A cone's opening, in degrees. */
  arc: number;
  facingOffset: number;
  paint: Paint | null;
  /** Negative for darkness. */
  lumens: number;
  gmOnly: boolean;
  ownerOnly: boolean;
}

export interface LightSource {
  id: string;
  name: string;
  type: "NORMAL" | "AURA";
  scaleWithToken: boolean;
  lights: Light[];
}

/** From the lowest to the highest. Only the GM sees `GM`. */
export type Layer = "BACKGROUND" | "OBJECT" | "GM" | "TOKEN";

export interface Token {
  id: string;
  name: string;
  gmName: string;
  label: string;
  x: number;
  y: number;
  z: number;
  anchorX: number;
  anchorY: number;
  /** Degrees anticlockwise from east. Null is no facing at all, and is drawn as south. */
  facing: number | null;
  /** Only `TOP_DOWN` art turns with the facing. */
  shape: "SQUARE" | "CIRCLE" | "TOP_DOWN" | "FIGURE";
  type: "NPC" | "PC";
  layer: Layer;
  /** The image's own size. See `tokenBounds` for the size on the map. */
  width: number;
  height: number;
  scaleX: number;
  scaleY: number;
  sizeScale: number;
  snapToScale: boolean;
  snapToGrid: boolean;
  /** A footprint's id for each kind of grid. See `footprintOf` and `footprintsFor`. */
  footprints: Map<GridType, string>;
  flippedX: boolean;
  flippedY: boolean;
  visible: boolean;
  visibleOnlyToOwner: boolean;
  /** From 0 to 1. */
  opacity: number;
  halo: Colour | null;
  image: string | null;
  portrait: string | null;
  handout: string | null;
  notes: string;
  /** A MIME type. */
  notesType: string;
  gmNotes: string;
  gmNotesType: string;
  owners: string[];
  ownedByAll: boolean;
  propertyType: string;
  /** Those that have a value. MapTool ignores the case of their names, as `getProperty` and `setProperty` do. */
  properties: Map<string, string>;
  states: Map<string, boolean>;
  /** From 0 to 1. */
  bars: Map<string, number>;
  macros: Macro[];
  hasSight: boolean;
  sightType: string | null;
  /** The ids of the sources that are lit: the campaign's, or among `lightSources`. */
  lights: string[];
  lightSources: LightSource[];
  /** In the pixels of the token's image. See `tokenBlocking`. */
  blocking: Blocking;
}

/** `hex-vertical` has flat tops, and `hex-horizontal` pointed ones. */
export type GridType = "square" | "hex-vertical" | "hex-horizontal" | "isometric" | "gridless";

export interface Grid {
  type: GridType;
  /** For hexagons, from flat side to flat side. */
  size: number;
  offsetX: number;
  offsetY: number;
  /** `size` over the distance from corner to corner. */
  hexRatio: number;
}

export interface InitiativeEntry {
  tokenId: string;
  value: string | null;
  holding: boolean;
}

export interface Initiative {
  entries: InitiativeEntry[];
  /** −1 when idle, as is `round`. */
  current: number;
  round: number;
}

export interface Pen {
  stroke: Paint | null;
  fill: Paint | null;
  thickness: number;
  /** From 0 to 1. */
  opacity: number;
  /** It rubs out the earlier drawings of its layer, or of its group. */
  eraser: boolean;
  /** Square ends and sharp corners, in place of round ones. */
  squareCap: boolean;
}

/** Squares of the grid, such as a spell covers. */
export interface Template {
  readonly kind: "template";
  readonly type: "Radius" | "RadiusCell" | "Cone" | "Burst" | "Blast" | "Line" | "LineCell" | "Wall";
  readonly vertex: Point;
  /** In squares. */
  readonly radius: number;
  /** Of a `Cone` or a `Line`, such as `NORTH_EAST`. */
  readonly direction: string;
  /** What a line aims at. */
  readonly towards: Point | null;
  /** In squares from the vertex: those of a `Line` or a `Wall`, or the corner of a `Blast`. */
  readonly cells: readonly Point[];
}

/** A `path`, a template and `other`, whose `type` is its class, can be read, kept and removed, but not made or changed. */
export type Figure =
  | ({ kind: "rectangle" | "oval" } & Rectangle)
  | { kind: "polygon" | "line"; points: Point[] }
  | { kind: "area"; area: Area }
  | { kind: "group"; drawings: Drawing[] }
  | { readonly kind: "path"; readonly lines: readonly (readonly Point[])[] }
  | Template
  | { readonly kind: "other"; readonly type: string };

export interface Drawing {
  id: string;
  name: string | null;
  figure: Figure;
  pen: Pen;
}

/** Text centred on a point. It keeps its size at any zoom. */
export interface Label extends Point {
  id: string;
  text: string;
  colour: Colour;
  showBackground: boolean;
  backgroundColour: Colour;
  fontSize: number;
}

/** What MapTool's source calls a zone. */
export interface GameMap {
  id: string;
  name: string;
  playerAlias: string | null;
  visible: boolean;
  grid: Grid;
  gridColour: Colour;
  unitsPerCell: number;
  background: Paint;
  /** Drawn over the background, from `imagePosition`. */
  image: string | null;
  imagePosition: Point;
  imageScaleX: number;
  imageScaleY: number;
  vision: "OFF" | "DAY" | "NIGHT";
  visionDistance: number;
  hasFog: boolean;
  fog: Paint;
  exposed: Area;
  blocking: Blocking;
  walls: Wall[];
  tokens: Token[];
  initiative: Initiative;
  /** On each layer, from the lowest to the highest. */
  drawings: Record<Layer, Drawing[]>;
  labels: Label[];
  /** As the map was read or created, with a group counted as one. */
  readonly drawingCount: number;
}

export interface PropertyDefinition {
  name: string;
  shortName: string | null;
  displayName: string | null;
  defaultValue: string | null;
  onStatSheet: boolean;
  ownerOnly: boolean;
  gmOnly: boolean;
}

interface Overlay {
  /** MapTool's class without `TokenOverlay`: `Image`, `CornerImage`, `FlowImage`, `X`, `TwoToneBar` and so on. */
  kind: string;
  name: string;
  order: number;
  group: string;
  mouseover: boolean;
  /** From 0 to 100. */
  opacity: number;
  showGM: boolean;
  showOwner: boolean;
  showOthers: boolean;
  image: string | null;
  colour: Colour | null;
}

export interface StateDefinition extends Overlay {
  corner: "NORTH_WEST" | "NORTH_EAST" | "SOUTH_WEST" | "SOUTH_EAST" | null;
  /** For the `Flow` kinds, the icons along one side. */
  grid: number | null;
}

export interface BarDefinition extends Overlay {
  side: "TOP" | "BOTTOM" | "LEFT" | "RIGHT";
  /** 0 is smooth. */
  increments: number;
  thickness: number | null;
  backgroundColour: Colour | null;
  topImage: string | null;
  bottomImage: string | null;
  images: string[] | null;
}

export interface SightType {
  name: string;
  shape: LightShape;
  /** In the map's units of distance; 0 is the map's own limit. */
  distance: number;
  arc: number;
  multiplier: number;
}

export interface TableEntry {
  min: number;
  max: number;
  value: string;
  image: string | null;
  /** Whether it has come up, in a table that picks each once. */
  picked: boolean;
}

export interface Table {
  name: string;
  /** Such as `2d6`. Blank is one die over all of its entries. */
  roll: string;
  image: string | null;
  /** Whether players see it, and whether their macros may read it. */
  visible: boolean;
  allowLookup: boolean;
  pickOnce: boolean;
  entries: TableEntry[];
}

export interface StatSheetChoice {
  /** An add-on's namespace, a dot and a sheet's name. */
  id: string | null;
  /** Such as BOTTOM_LEFT. */
  location: string;
}

export interface CampaignProperties {
  propertyTypes: Map<string, PropertyDefinition[]>;
  defaultPropertyType: string;
  states: StateDefinition[];
  bars: BarDefinition[];
  /** By category. */
  lightSources: Map<string, LightSource[]>;
  sightTypes: SightType[];
  defaultSightType: string | null;
  tables: Table[];
  /** By property type. */
  statSheets: Map<string, StatSheetChoice>;
}

export interface Campaign {
  id: string;
  name: string;
  maps: GameMap[];
  properties: CampaignProperties;
  macros: Macro[];
  gmMacros: Macro[];
}

export interface Asset {
  /** The MD5 of the bytes. */
  readonly id: string;
  readonly name: string;
  /** Without a dot. */
  readonly extension: string;
  readonly bytes: Uint8Array;
}
