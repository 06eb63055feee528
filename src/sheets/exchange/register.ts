import { ExchangePage } from "./exchange-page.ts";

/** A settings menu, since a new world has no scene, and so no scene controls. */
export function registerExchange(): void {
  game.settings.registerMenu("deimos", "exchangePage", {
    name: "DEIMOS.exchange.title",
    label: "DEIMOS.exchange.open",
    hint: "DEIMOS.exchange.hint",
    icon: "fa-solid fa-file-import",
    type: ExchangePage,
    restricted: true,
  });
}
