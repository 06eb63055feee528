import * as z from "zod";
import type { Battle } from "../../boarding/battle.ts";
import type { Command } from "../../boarding/commands.ts";
import { PHASES, SIDES, type Side } from "../../boarding/vocabulary.ts";
import { idField, type Shape } from "../../core/fields.ts";

/**
 * Gives a side's orders for the present stage or phase, but for the one that ends it. `look` shows the battle as the
 * last order left it, and only as that side knows it.
 */
export type Tactician = (look: () => Battle, side: Side) => Iterable<Command>;

/** It names the moment that it is for, so that two GMs who accept together play only one phase. */
export const playPhaseSchema = z.object({
  type: z.literal("playPhase"),
  side: z.enum(SIDES),
  stage: z.enum(["setup", "deployment", "play", "over"]),
  round: z.int(),
  phase: z.enum(PHASES),
  /** The squads that are left to their players. While one is on deck, so are the side's own choices and the phase's end. */
  spare: z.array(idField).optional(),
});
export type PlayPhase = Shape<typeof playPhaseSchema>;

/** The command that has the computer play a side's part in the battle as it stands. */
export function playPhaseFor({ mission: { stage, round, phase } }: Pick<Battle, "mission">, side: Side): PlayPhase {
  return { type: "playPhase", side, stage, round, phase };
}
