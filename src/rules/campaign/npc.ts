import * as z from "zod";
import { squadSchema } from "../boarding/schema.ts";
import { threatSchema } from "../crew/schema.ts";

const { harm, clock, surplus, revealed } = threatSchema.shape;

/**
 * What a squad actor stores. With `npc` it is a person or a creature, which the crew rolls against as a threat, and
 * which fights in a boarding if it has models.
 */
export const squadActorSchema = squadSchema.extend({ npc: z.boolean().default(false), harm, clock, surplus, revealed });
