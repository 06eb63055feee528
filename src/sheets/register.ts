import { CardMessage, watchSight } from "./cards/card-message.ts";
import { HouseRulesPage } from "./house-rules-page.ts";
import { registerSelfCheck } from "./self-check/register.ts";
import { loadSharedPartials } from "./templates.ts";
import { watchTracker } from "./tracker.ts";

export function registerSheets(): void {
  CONFIG.ChatMessage.documentClass = CardMessage;
  void loadSharedPartials();
  watchTracker();
  watchSight();
  game.settings.registerMenu("deimos", "houseRulesPage", {
    name: "DEIMOS.houseRules.title",
    label: "DEIMOS.houseRules.open",
    hint: "DEIMOS.houseRules.hint",
    icon: "fa-solid fa-sliders",
    type: HouseRulesPage,
    restricted: true,
  });
  registerSelfCheck();
}
