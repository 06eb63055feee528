import { houseRulesSchema, type HouseRules } from "../rules/ship/house-rules.ts";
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
export function houseRules(): HouseRules {
  return houseRulesSchema.safeParse(game.settings.get("deimos", "houseRules")).data ?? houseRulesSchema.parse({});
}

export async function saveHouseRules(rules: HouseRules): Promise<void> {
  await game.settings.set("deimos", "houseRules", rules);
}
