import type { Ship } from "../ship/battle.ts";
import type { Piece, ShipData } from "../ship/schema.ts";
import type { Bonus } from "../ship/vocabulary.ts";

// T17. Sizes and weights follow from figures that ships and gear already have, so nothing is stored.

export const GEAR_KINDS = ["weapons", "equipment"] as const;
export type GearKind = (typeof GEAR_KINDS)[number];

export interface Slots {
  readonly light: number;
  readonly heavy: number;
}

/** `from` is the least hull and armour, added together, of each size. */
const SIZES = [
  { size: "tiny", from: 0, weapons: { light: 3, heavy: 0 }, equipment: { light: 3, heavy: 2 } },
  { size: "small", from: 80, weapons: { light: 2, heavy: 1 }, equipment: { light: 7, heavy: 3 } },
  { size: "medium", from: 120, weapons: { light: 3, heavy: 2 }, equipment: { light: 8, heavy: 3 } },
  { size: "large", from: 200, weapons: { light: 3, heavy: 4 }, equipment: { light: 9, heavy: 4 } },
  { size: "huge", from: 300, weapons: { light: 4, heavy: 6 }, equipment: { light: 11, heavy: 5 } },
] as const;

/** Of a weapon's highest roll. */
const DAMAGE_PER_HEAVY_SLOT = 50;
const LARGEST_LIGHT_BONUS: Readonly<Record<Bonus, number>> = {
  none: Infinity,
  propulsion: 1,
  retro: 1,
  recharge: 3,
  defence: 10,
  piloting: 10,
  gunnery: 10,
  engineering: 10,
  command: 10,
};

export function hullOf({ hull, armour }: Pick<ShipData, "hull" | "armour">): (typeof SIZES)[number] {
  return SIZES.findLast(({ from }) => hull.max + armour.max >= from) ?? SIZES[0];
}

export function kindOf(piece: Piece): GearKind {
  return "damage" in piece ? "weapons" : "equipment";
}

/** How many heavy slots a piece takes. With none, it is light. */
export function heavySlotsOf(piece: Piece): number {
  if ("damage" in piece) return Math.floor((piece.damage.dice * piece.damage.sides) / DAMAGE_PER_HEAVY_SLOT);
  return Number(piece.grade === "vital" || piece.bonus.amount > LARGEST_LIGHT_BONUS[piece.bonus.figure]);
}

export interface Load {
  readonly slots: Slots;
  readonly used: Slots;
  /** How many slots the hull lacks. It warns, and never blocks. */
  readonly over: number;
}

/** Light pieces take the heavy slots that are left once the light ones are full. */
export function loadOf(ship: Pick<Ship, "hull" | "armour" | GearKind>, kind: GearKind): Load {
  const slots = hullOf(ship)[kind];
  const weights = ship[kind].map(heavySlotsOf);
  const light = weights.filter((weight) => weight === 0).length;
  const heavy = weights.reduce((sum, weight) => sum + weight, 0);
  const moved = Math.max(0, Math.min(light - slots.light, slots.heavy - heavy));
  const used = { light: light - moved, heavy: heavy + moved };
  return { slots, used, over: Math.max(0, used.light - slots.light) + Math.max(0, used.heavy - slots.heavy) };
}
