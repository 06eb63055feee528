// What a new MapTool campaign starts with, and a campaign of ours would otherwise lack. Tokens name these.
import { isSame } from "../../rules/core/changes.ts";
import { createBar, createLight, createLightSource, createState } from "../format/index.ts";
import type { BarDefinition, LightSource, SightType, StateDefinition } from "../format/index.ts";

export const STOCK_STATES: readonly StateDefinition[] = [
  { name: "Dead", kind: "X", colour: "#ff0000" },
  { name: "Disabled", kind: "X", colour: "#808080" },
  { name: "Hidden", kind: "Shaded", colour: "#000000", opacity: 25 },
  { name: "Prone", kind: "O", colour: "#0000ff" },
  { name: "Incapacitated", kind: "O", colour: "#ff0000" },
  { name: "Other", kind: "ColorDot", colour: "#ff0000" },
  { name: "Other2", kind: "Diamond", colour: "#ff0000" },
  { name: "Other3", kind: "Yield", colour: "#ffff00" },
  { name: "Other4", kind: "Triangle", colour: "#ff00ff" },
].map(createState);

export const STOCK_BARS: readonly BarDefinition[] = [createBar({ name: "Health" })];

/** Tokens name a light by its id, so these are MapTool's own. */
const D20 = [
  ["C0A8026325C2BE1D0100000000A80221", "Candle", 5],
  ["C0A8026373C2BE1D0200000000A80263", "Lamp", 15],
  ["C0A8026373C2BE1D0300000000A80263", "Torch", 20],
  ["C0A8026373C2BE1D0400000000A80263", "Everburning", 20],
  ["C0A8026373C2BE1D0500000000A80263", "Lantern, Hooded", 30],
  ["C0A8026373C2BE1D0600000000A80263", "Sunrod", 30],
] as const;
const GENERIC = [
  ["C0A8026383C2BE1D0700000000A80203", 5],
  ["C0A8026383C2BE1D0800000000A80203", 15],
  ["C0A8026383C2BE1D0900000000A80203", 20],
  ["C0A8026383C2BE1D0A00000000A80203", 30],
  ["C0A8026383C2BE1D0B00000000A80203", 40],
  ["C0A8026383C2BE1D0C00000000A80203", 60],
] as const;

const dimTo = (radius: number) => createLight({ radius, paint: { colour: "#00000064" } });

export const STOCK_LIGHTS: ReadonlyMap<string, LightSource[]> = new Map([
  [
    "D20",
    D20.map(([id, name, radius]) =>
      createLightSource({ id, name: `${name} - ${radius}`, lights: [createLight({ radius }), dimTo(2 * radius)] }),
    ),
  ],
  [
    "Generic",
    GENERIC.map(([id, radius]) => createLightSource({ id, name: String(radius), lights: [createLight({ radius })] })),
  ],
]);

const sight = (name: string, changes: Partial<SightType>): SightType => ({
  name,
  shape: "CIRCLE",
  distance: 0,
  arc: 0,
  multiplier: 1,
  ...changes,
});

/** Darkvision is left out: it needs a light of its own, which a `SightType` does not hold. */
export const STOCK_SIGHTS: readonly SightType[] = [
  sight("Lowlight", { multiplier: 2 }),
  sight("Grid Vision", { shape: "GRID" }),
  sight("Square Vision", { shape: "SQUARE" }),
  sight("Normal Vision - Short Range", { distance: 10 }),
  sight("Conic Vision", { shape: "CONE", arc: 120 }),
];

/** Where a definition stands in its list is no part of it. */
const isLike = (definition: object) => (stock: object) => isSame({ ...definition, order: 0 }, { ...stock, order: 0 });

const STOCK = [...STOCK_STATES, ...STOCK_BARS, ...STOCK_LIGHTS.values(), ...STOCK_SIGHTS];

/** Whether a state, a bar, a category of lights or a kind of sight is one of these, unchanged. */
export const isStock = (definition: object): boolean => STOCK.some(isLike(definition));
