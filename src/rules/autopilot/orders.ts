import * as z from "zod";
import { formatField, idField, referenceField, whole, type Shape } from "../core/fields.ts";
import { STAGES } from "../ship/vocabulary.ts";

export const ORDERS = ["attack", "keepRange", "escort", "flee"] as const;
export const PACES = ["any", ...STAGES] as const;
const FURTHEST_RANGE = 99;

/** A ship's standing order. */
export const standingOrderSchema = z.object({
  format: formatField,
  kind: z.enum(ORDERS).default("attack"),
  /** The ship to attack, to keep away from or to escort. Blank leaves the choice of an enemy to the pilot. */
  target: referenceField,
  /** The range to keep, in squares; 0 for that of the ship's longest gun. */
  distance: whole(0, FURTHEST_RANGE, 0),
  /** A speed to hold, or `any` to let the pilot choose each turn. */
  pace: z.enum(PACES).default("any"),
});
export type StandingOrder = Shape<typeof standingOrderSchema>;

export const DEFAULT_ORDER: StandingOrder = standingOrderSchema.parse({});

export const SIDES = ["friendly", "hostile"] as const;
export type Side = (typeof SIDES)[number];

/** The players' ships are friendly however they are marked, since hosts mark a new token hostile. A neutral has no side. */
export function sideOf(isPlayers: boolean, marked: Side | undefined): Side | undefined {
  return isPlayers ? "friendly" : marked;
}

/** Has the pilot play what is left of a ship's turn. `enemies` are those that its side can see. */
export const autopilotCommandSchema = z.object({
  type: z.literal("autopilot"),
  ship: idField,
  order: standingOrderSchema,
  enemies: z.array(idField),
  /** Whether enemies that it cannot see are on the map, so that it should look for them. */
  searches: z.boolean().optional(),
});
export type AutopilotCommand = Shape<typeof autopilotCommandSchema>;
