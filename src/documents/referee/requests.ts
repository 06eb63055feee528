import * as z from "zod";
import { LIMITS } from "../../rules/core/protocol.ts";
import type { HOST_REFUSALS } from "../refusals.ts";

const MOST_COMMANDS = 2000;
const documentId = z.string().regex(/^[A-Za-z0-9]{16}$/);

const visibilitySchema = z.enum(["public", "private", "blind", "self"]);
export type Visibility = z.output<typeof visibilitySchema>;

/** A button of an earlier card, which the command uses up. */
const offerSchema = z.object({ card: documentId, slot: z.string().max(200) });
export type Offer = z.output<typeof offerSchema>;

const orderSchema = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("play"),
    game: z.string(),
    commands: z.array(z.unknown()).min(1).max(MOST_COMMANDS),
    visibility: visibilitySchema,
    from: offerSchema.optional(),
  }),
  z.object({ kind: z.literal("undo"), card: documentId }),
]);
export type Order = z.output<typeof orderSchema>;
export type PlayOrder = Extract<Order, { kind: "play" }>;

/** The id is kept on its card, so a request that arrives twice is played once. */
export const requestSchema = z.object({ id: documentId, order: orderSchema });
export type Request = z.output<typeof requestSchema>;

const refusalSchema = z.object({
  code: z.string(),
  params: z.record(z.string(), z.union([z.string(), z.number()])).optional(),
  limit: z.enum(LIMITS).optional(),
});

/** A request of several commands can be done, and still have some of them refused. */
export const outcomeSchema = z.object({
  done: z.boolean(),
  refusals: z.array(refusalSchema).readonly(),
  /** The id of the chat message that records the request, if it has one. */
  card: documentId.optional(),
});
export type Outcome = z.output<typeof outcomeSchema>;

export function refused(code: (typeof HOST_REFUSALS)[number]): Outcome {
  return { done: false, refusals: [{ code }] };
}
