import { tableRulesSchema, type TableRules } from "../rules/campaign/house-rules.ts";
import { announceChange } from "./refresh.ts";

export function registerHouseRules(): void {
  game.settings.register("deimos", "houseRules", {
    scope: "world",
    config: false,
    type: new foundry.data.fields.ObjectField(),
    default: {},
    onChange: announceChange,
  });
}

/** The GM's house rules. A setting damaged from outside falls back on the defaults, so that play goes on. */
export function houseRules(): TableRules {
  return tableRulesSchema.safeParse(game.settings.get("deimos", "houseRules")).data ?? tableRulesSchema.parse({});
}

export async function saveHouseRules(rules: TableRules): Promise<void> {
  await game.settings.set("deimos", "houseRules", rules);
}
