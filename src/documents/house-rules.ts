import { tableRulesFrom, type TableRules } from "../rules/campaign/house-rules.ts";
import { isNewer, isOlder } from "../rules/core/upgrade.ts";
import { announceChange } from "./refresh.ts";
import { refusalText, text, warn } from "./text.ts";
import { asSaved } from "./upgrade/set-aside.ts";

export function registerHouseRules(): void {
  game.settings.register("deimos", "houseRules", {
    scope: "world",
    config: false,
    type: new foundry.data.fields.ObjectField(),
    default: {},
    onChange: announceChange,
  });
}

const savedRules = () => asSaved(game.settings.get("deimos", "houseRules"));

/** The GM's house rules. */
export const houseRules = (): TableRules => tableRulesFrom(savedRules());

export async function saveHouseRules(rules: TableRules): Promise<void> {
  const code = isNewer(savedRules()) ? "newerData" : isOlder(savedRules()) && "awaitsUpgrade";
  if (code) return warn(refusalText({ code, params: { name: text("houseRules.title") } }));
  await game.settings.set("deimos", "houseRules", rules);
}
