import * as z from "zod";
import { formatField, idField, whole, type Shape } from "../core/fields.ts";
import { boxAround, encloses, isNearSide } from "../decks/outline.ts";
import { areaAt, planSchema, tileMiddlesOf, type Plan } from "../decks/plan.ts";
import {
  between,
  contains,
  distance,
  distanceTo,
  edgesOf,
  EPSILON,
  inset,
  middleOf,
  type Box,
  type Point,
  type Segment,
} from "./geometry.ts";
import { CONTACT, MARKS, ROOMS, SIDES, type MarkKind, type Side } from "./vocabulary.ts";

// A deck is plain JSON, in inches from its top left corner.

const inches = z.number().min(-100_000).max(100_000);
export const pointSchema = z.object({ x: inches, y: inches });

export const wallSchema = z.object({
  id: idField,
  a: pointSchema,
  b: pointSchema,
  door: z.enum(["none", "shut", "open", "locked"]).default("none"),
  stopsMoves: z.boolean().default(true),
  stopsSight: z.boolean().default(true),
  stopsLight: z.boolean().default(true),
});
export type Wall = Shape<typeof wallSchema>;

const lampSchema = pointSchema.extend({ id: idField, grade: whole(1, 3, 1) });
export type Lamp = Shape<typeof lampSchema>;

/** A rectangle from its top left corner, or a point when it has no size. */
export const markSchema = pointSchema.extend({
  id: idField,
  kind: z.enum(MARKS),
  width: inches.min(0).default(0),
  height: inches.min(0).default(0),
  room: z.enum(ROOMS).default("plain"),
  /** The save that cover gives. */
  save: whole(3, 6, 4),
});
export type Mark = Shape<typeof markSchema>;

const openingSchema = z.object({
  a: pointSchema,
  b: pointSchema,
  /** The largest base that fits. */
  base: whole(20, 120, 40),
  dangerous: z.boolean(),
  by: z.enum(SIDES),
  /** Whether the other side has seen it. */
  found: z.boolean(),
});
export type Opening = Shape<typeof openingSchema>;

/** The part of a deck that a host stores for itself, since its map has only walls and lights. */
export const markingsSchema = z.object({
  format: formatField,
  marks: z.array(markSchema).default([]),
  openings: z.array(openingSchema).default([]),
  rubble: z.array(pointSchema.extend({ radius: inches })).default([]),
  /** Only a made deck has one. Any other is a rectangle. */
  plan: planSchema.optional(),
});

export const deckSchema = markingsSchema.extend({
  width: inches.positive().default(48),
  height: inches.positive().default(24),
  walls: z.array(wallSchema).default([]),
  lamps: z.array(lampSchema).default([]),
});
export type Deck = Shape<typeof deckSchema>;

export function wallIn({ walls }: Deck, id: string): Wall | undefined {
  return walls.find((wall) => wall.id === id);
}

export function marksOf({ marks }: Deck, kind: MarkKind): Mark[] {
  return marks.filter((mark) => mark.kind === kind);
}

export function radiusOfLamp(grade: number): number {
  return 2 * grade;
}

/** The grade nearest to a light that was drawn with any radius. */
export function gradeOfLight(radius: number): number {
  return radius <= 3 ? 1 : radius <= 5 ? 2 : 3;
}

export function lightPointsOf(lamps: readonly Lamp[]): number {
  return lamps.reduce((sum, { grade }) => sum + grade, 0);
}

const LIGHT_SHARES = { small: 0.75, medium: 1, large: 1.75 };

/** The text's 15 to 25 points of light, in proportion on a made deck of another size. */
export function lightRangeOf({ plan }: { readonly plan?: Pick<Plan, "size"> | undefined }): {
  min: number;
  max: number;
} {
  const share = LIGHT_SHARES[plan?.size ?? "medium"];
  return { min: Math.round(15 * share), max: Math.round(25 * share) };
}

/** The box round the hull. */
export function floorOf({ width, height, plan }: Deck): Box {
  return plan ? boxAround(plan.hull) : { x: 0, y: 0, width, height };
}

export function isAboard(deck: Deck, point: Point): boolean {
  if (!deck.plan) return contains(floorOf(deck), point);
  return encloses(deck.plan.hull, point) || isNearSide(deck.plan.hull, point, EPSILON);
}

const ELBOW_ROOM = 1;

/** The point itself if a squad can stand there, else the nearest such place inside a shaped hull. */
export function spotAboard(deck: Deck, point: Point): Point {
  const isRoomy = (at: Point) => {
    const area = areaAt(deck, at);
    return !!area && !isNearSide(area.outline, at, ELBOW_ROOM);
  };
  if (!deck.plan || isRoomy(point)) return point;
  const spots = tileMiddlesOf(deck);
  return spots.sort((one, other) => distance(one, point) - distance(other, point)).find(isRoomy) ?? point;
}

export const CORNER = 8;
export const END = 12;

export function cornersOf({ width, height, plan }: Deck): Box[] {
  if (plan) return [...plan.corners];
  return [0, height - CORNER].flatMap((y) => [0, width - CORNER].map((x) => ({ x, y, width: CORNER, height: CORNER })));
}

/** Where a squad comes on in each corner. */
export function cornerSpotsOf(deck: Deck): Point[] {
  return deck.plan ? deck.plan.corners.map(middleOf) : edgesOf(inset(floorOf(deck), 2)).map(({ a }) => a);
}

/** A side's end of the deck's length: the attacker has the west, or the north. */
export function endOf({ width, height, plan }: Deck, side: Side): Box {
  if (plan) return plan.ends[side];
  const start = side === "attacker" ? 0 : Math.max(width, height) - END;
  return width >= height ? { x: start, y: 0, width: END, height } : { x: 0, y: start, width, height: END };
}

export function extractionOf(deck: Deck): Box {
  return marksOf(deck, "extraction")[0] ?? { x: floorOf(deck).x, y: deck.height / 2 - 6, width: 8, height: 12 };
}

/** On a made deck, a hole with no length is in the hull overhead. */
export function isHull(deck: Deck, { a, b }: Segment): boolean {
  const middle = between(a, b, 0.5);
  if (deck.plan) return distance(a, b) === 0 || isNearSide(deck.plan.hull, middle, CONTACT);
  return edgesOf(floorOf(deck)).some((edge) => distanceTo(edge, middle) < CONTACT);
}
