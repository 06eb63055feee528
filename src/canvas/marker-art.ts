import type { Marker } from "../presentation/core/markers.ts";
import type { Text } from "../presentation/core/text.ts";
import { PALETTE } from "./palette.ts";
import { SHAPES } from "./shapes.ts";

// What a marker is made of, and the pictures that several games share. MapTool's kit draws them too.

/** An SVG path in a square of 100. */
interface Shape {
  readonly path: string;
  readonly colour: string;
}

/** A marker's picture: a shape, and what is written on it. */
export interface Art extends Shape {
  readonly numeral?: string;
  /** Shapes painted over the first. The numeral of such a picture is light and outlined, to read on any of them. */
  readonly details?: readonly Shape[];
  /** The middle of the numeral, when it is not the picture's. */
  readonly numeralX?: number;
}

/** A picture on a token, and the words that explain it. One that only repeats another has none. */
export interface Badge extends Art {
  readonly label?: Text;
  readonly meaning?: Text;
}

/** The passing states, which stand side by side in one strip. */
export const STRIP = ["standing", "jammed", "held", "scanned"] as const;

/** Where a marker sits, from the bottom up. The nose turns with the token, and the rest stay upright. */
export const SPOTS = [
  ...["stemDown", "stemUp", "middle", "nose", "number"],
  ...["topLeft", "topRight", "bottomLeft", "bottomRight", "beside"],
  ...STRIP,
] as const;
export type Spot = (typeof SPOTS)[number];
export type Badges = Readonly<Partial<Record<Spot, Badge>>>;

/** For each kind of marker, its spot and its picture at a value. */
export type Pictures<Kind extends string> = Readonly<Record<Kind, (value: number) => readonly [Spot, Art]>>;

export function pictured<Kind extends string>(markers: readonly Marker<Kind>[], pictures: Pictures<Kind>): Badges {
  const entries = markers.map(({ kind, value, label, meaning }) => {
    const [spot, art] = pictures[kind](value);
    return [spot, { ...art, label, meaning }] as const;
  });
  return Object.fromEntries(entries);
}

export const CROSS: Art = { path: SHAPES.cross, colour: PALETTE.damage };

/** They start at the rim, where the numeral hides nothing. */
const CRACKS = [
  "M62 6H82L71 22L77 29L60 44L63 29L57 22Z",
  "M9 34L24 30L27 40L38 42L22 55L19 45L9 48Z",
  "M84 72L70 86L66 76L54 74L70 62L74 70Z",
];
const cracks = (level: number, colour: string) => ({ path: CRACKS.slice(0, Math.max(0, level - 2)).join(""), colour });

const SHIELD_INSIDE = "M18 15H82V52Q82 76 50 88Q18 76 18 52Z";
/** By the fifths lost. */
const SHIELD_LEFT = [
  SHAPES.shield,
  "M12 26H88V52Q88 80 50 95Q12 80 12 52Z",
  "M12 42H88V52Q88 80 50 95Q12 80 12 52Z",
  "M12 57H88Q85 81 50 95Q15 81 12 57Z",
  "M18 72H82Q72 86 50 95Q28 86 18 72Z",
];

/** The number counts what is lost (S34), so the shield empties and cracks as it rises, and at 5 has no blue left. */
export function shieldArt(lost: number): Art {
  const details = [
    { path: SHIELD_INSIDE, colour: PALETTE.hollow },
    { path: SHIELD_LEFT[lost] ?? "", colour: PALETTE.shield },
    cracks(lost, PALETTE.harm),
  ];
  return { path: SHAPES.shield, colour: PALETTE.spent, numeral: String(lost), details };
}

/** By the damage: the part of the hull that is not red yet. */
const UNHARMED = [
  "M30 14H70L89 50L70 86H30L11 50Z",
  "M30 14H70L89 50L77 72H23L11 50Z",
  "M30 14H70L89 50L85 57H15L11 50Z",
  "M30 14H70L85 43H15Z",
  "M30 14H70L78 29H22Z",
];

/** The hull fills with red and cracks as the number rises. */
export function damageArt(damage: number): Art {
  const details = [{ path: UNHARMED[damage] ?? "", colour: PALETTE.hollow }, cracks(damage, PALETTE.ink)];
  return { path: SHAPES.hexagon, colour: damage > 0 ? PALETTE.harm : PALETTE.spent, numeral: String(damage), details };
}

export function faultsArt(faults: number): Art {
  return { path: SHAPES.diamond, colour: PALETTE.faults, numeral: String(faults) };
}
