import * as z from "zod";
import type { Shape } from "../core/fields.ts";
import { crewRulesSchema } from "../crew/schema.ts";
import { houseRulesSchema } from "../ship/house-rules.ts";

/** All of a table's house rules, stored as one object. */
export const tableRulesSchema = houseRulesSchema.extend({
  crew: crewRulesSchema.prefault({}),
  /** Whether the players' ship pays for a dock repair from its hold. */
  dockCostsSupplies: z.boolean().default(false),
});

export type TableRules = Shape<typeof tableRulesSchema>;
