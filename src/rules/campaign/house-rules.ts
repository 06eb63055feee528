import type { Shape } from "../core/fields.ts";
import { crewRulesSchema } from "../crew/schema.ts";
import { houseRulesSchema } from "../ship/house-rules.ts";

/** All of a table's house rules, stored as one object. */
export const tableRulesSchema = houseRulesSchema.extend({ crew: crewRulesSchema.prefault({}) });

export type TableRules = Shape<typeof tableRulesSchema>;
