import * as z from "zod";
import type { Point } from "../boarding/geometry.ts";
import { idField, nameField, whole, type Shape } from "../core/fields.ts";
import { range } from "../core/numbers.ts";
import { encloses } from "./outline.ts";

// What a made deck has beyond its walls, lamps and marks. Lengths are in inches.

export const DECK_SIZES = ["small", "medium", "large"] as const;
export type DeckSize = (typeof DECK_SIZES)[number];

// prettier-ignore
export const DECK_STYLES = ["dart", "hammerhead", "freighter", "saucer", "trident", "frigate", "citadel", "cross"] as const;
export type DeckStyle = (typeof DECK_STYLES)[number];

// prettier-ignore
export const PURPOSES = [
  "airlock", "bridge", "reactor", "lab", "armoury", "quarters", "cargo", "medbay",
  "mess", "workshop", "hydroponics", "cryo", "lifeSupport", "comms", "brig", "engines",
] as const;
export type Purpose = (typeof PURPOSES)[number];

// prettier-ignore
export const FURNITURE = [
  "crates", "barrels", "console", "chart", "reactor", "machine", "bunk", "bed",
  "lockers", "rack", "bench", "table", "tanks", "pods", "planter", "servers",
] as const;
export type FurnitureKind = (typeof FURNITURE)[number];

export const MOST_INFESTATION = 3;
export const SEED_LENGTH = 60;

/** The side of the squares that a deck is laid out on: the width of a door, and of a corridor. */
export const TILE = 3;

const inches = z.number().min(0).max(1000);
const point = z.object({ x: inches, y: inches });
const box = point.extend({ width: inches, height: inches });
const outline = z.array(point).min(3);
const areaSchema = z.object({ id: idField, outline });

/** Its id is that of its mark. With no name, it is called by its purpose. */
const roomSchema = areaSchema.extend({ purpose: z.enum(PURPOSES), name: nameField });

export const planSchema = z.object({
  seed: z.string().max(SEED_LENGTH),
  size: z.enum(DECK_SIZES),
  style: z.enum(DECK_STYLES),
  infestation: whole(0, MOST_INFESTATION, 0),
  /** How many times it has been remade. */
  shifts: z.int().min(0).default(0),
  hull: outline,
  rooms: z.array(roomSchema),
  /** Short straight stretches. */
  corridors: z.array(areaSchema),
  /** What each mark of cover is. Its back is to the north, east, south or west. */
  furniture: z.array(z.object({ id: idField, kind: z.enum(FURNITURE), back: whole(0, 3, 0) })),
  /** Patches of Xeno growth, each in a room or a corridor. They change no rule. */
  growth: z.array(point.extend({ room: idField, radius: inches })),
  /** Where squads deploy. */
  corners: z.array(box),
  ends: z.object({ attacker: box, defender: box }),
});
export type Plan = Shape<typeof planSchema>;
export type Room = Plan["rooms"][number];
export type Area = Plan["corridors"][number];

interface Planned {
  readonly plan?: Plan | undefined;
}

export function roomAt({ plan }: Planned, point: Point): Room | undefined {
  return plan?.rooms.find(({ outline }) => encloses(outline, point));
}

/** The room, or else the stretch of corridor. */
export function areaAt(deck: Planned, point: Point): Room | Area | undefined {
  return roomAt(deck, point) ?? deck.plan?.corridors.find(({ outline }) => encloses(outline, point));
}

/** The middle of every tile that fits on a deck, column by column. */
export function tileMiddlesOf({ width, height }: { readonly width: number; readonly height: number }): Point[] {
  const along = (length: number) => range(1, Math.floor(length / TILE)).map((tile) => (tile - 0.5) * TILE);
  return along(width).flatMap((x) => along(height).map((y) => ({ x, y })));
}
