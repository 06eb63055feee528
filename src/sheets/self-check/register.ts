import { answerEchoes } from "./echo.ts";
import { SelfCheckPage } from "./page.ts";

export function registerSelfCheck(): void {
  game.settings.registerMenu("deimos", "selfCheck", {
    name: "DEIMOS.selfCheck.title",
    label: "DEIMOS.selfCheck.open",
    hint: "DEIMOS.selfCheck.hint",
    icon: "fa-solid fa-stethoscope",
    type: SelfCheckPage,
    restricted: true,
  });
  Hooks.once("ready", answerEchoes);
}
