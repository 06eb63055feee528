import * as z from "zod";
import type { Shape } from "../core/fields.ts";
import type { Data } from "../core/migrations.ts";
import { repaired } from "../core/repair.ts";
import { upgraded } from "../core/upgrade.ts";
import { crewRulesSchema } from "../crew/schema.ts";
import { houseRulesSchema } from "../ship/house-rules.ts";

/** All of a table's house rules, stored as one object. */
export const tableRulesSchema = houseRulesSchema.extend({
  crew: crewRulesSchema.prefault({}),
  /** Whether the players' ship pays for a dock repair from its hold. */
  dockCostsSupplies: z.boolean().default(false),
});

export type TableRules = Shape<typeof tableRulesSchema>;

/** Older or damaged rules are read as they would be after an upgrade, so that play goes on. */
export function tableRulesFrom(saved: Data): TableRules {
  const rules = upgraded("houseRules", saved);
  return tableRulesSchema.safeParse(rules).data ?? tableRulesSchema.parse(repaired(tableRulesSchema, rules).data);
}
