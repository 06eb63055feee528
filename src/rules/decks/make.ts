import * as z from "zod";
import { deckSchema } from "../boarding/deck.ts";
import { pick } from "../core/dice.ts";
import { idField, nameField, whole } from "../core/fields.ts";
import { diceFor, seedText } from "./chance.ts";
import { hullOf } from "./hulls.ts";
import { withInterior, type MadeDeck } from "./interior.ts";
import { markAt, zonesOf } from "./mission-marks.ts";
import { DECK_SIZES, DECK_STYLES, MOST_INFESTATION, PURPOSES, TILE } from "./plan.ts";
import { borderOf, isWhole, outlineOf, piecesOf } from "./tiles.ts";

const MOST_WANTED = 24;

export const deckRequestSchema = z.object({
  seed: z.union([z.string(), z.number()]),
  size: z.enum(DECK_SIZES).default("medium"),
  /** The seed chooses, if this does not. */
  style: z.enum(DECK_STYLES).optional(),
  infestation: whole(0, MOST_INFESTATION, 0),
  /** Rooms that the deck must have. */
  rooms: z
    .array(z.object({ id: idField.optional(), name: nameField, purpose: z.enum(PURPOSES).optional() }))
    .max(MOST_WANTED)
    .refine(
      (rooms) => rooms.every(({ id }, index) => !id || rooms.findIndex((room) => room.id === id) === index),
      "Two rooms have the same id",
    )
    .default([]),
});
export type DeckRequest = z.input<typeof deckRequestSchema>;

/** The hull grows by a tile all round each time that this many attempts have failed. */
const ATTEMPTS_PER_HULL = 14;

/** The same request gives the same deck: connected, and ready for any of the nine scenarios. */
export function makeDeck(request: DeckRequest): MadeDeck {
  const { size, infestation, rooms, ...asked } = deckRequestSchema.parse(request);
  const seed = seedText(asked.seed);
  const style = asked.style ?? pick(diceFor(seed, "style"), DECK_STYLES) ?? "dart";
  for (let attempt = 0; ; attempt++) {
    const hull = hullOf(diceFor(seed, "hull", attempt), style, size, Math.floor(attempt / ATTEMPTS_PER_HULL));
    const border = borderOf(new Set(hull.tiles));
    if (!border || piecesOf(hull.tiles.filter(isWhole)).length > 1) continue;
    const [width, height] = [hull.columns * TILE, hull.rows * TILE];
    const empty = { rooms: [], corridors: [], furniture: [], growth: [] };
    const bare = {
      ...deckSchema.parse({ width, height }),
      marks: [markAt("extraction", "extraction", { x: TILE, y: height / 2 - 6, width: 8, height: 12 })],
      plan: { seed, size, style, infestation, shifts: 0, hull: outlineOf(border), ...empty, ...zonesOf(hull) },
    };
    const deck = withInterior(bare, hull, rooms, seed, attempt);
    if (deck) return deck;
  }
}
