import { squadHands } from "../../documents/boarding/orders.ts";
import { watchNewTokens } from "../../documents/crew/tokens.ts";
import { registerGame, registerLazyGame } from "../../documents/referee/games.ts";
import { registerDefaults } from "../../documents/stored-documents.ts";
import { registerHandRules } from "../../documents/token-document.ts";
import { registerLazyNarrator } from "../cards/card-message.ts";
import { SHEET_CHOICE } from "../forms/windows.ts";
import { registerPartials } from "../templates.ts";
import { registerTool } from "../tools.ts";
import { CrewSheet, ThreatSheet } from "./sheets.ts";

export function registerCrew(): void {
  const loadNarrator = registerLazyNarrator("crew", async () => (await import("./narrator.ts")).narrateCrew);
  registerLazyGame("crew", async () => {
    const [{ crewGame }] = await Promise.all([import("../../documents/crew/game.ts"), loadNarrator()]);
    registerGame("crew", crewGame);
  });
  // A portrait stays upright however it is dragged, and all its tokens are the same person.
  registerDefaults("crew", { art: "crew/unknown.svg", token: { actorLink: true, lockRotation: true } });
  registerDefaults("threat", { art: "crew/threat.svg" });
  registerHandRules("crew", squadHands);
  watchNewTokens();

  const { DocumentSheetConfig } = foundry.applications.apps;
  DocumentSheetConfig.registerSheet(Actor, "deimos", CrewSheet, { ...SHEET_CHOICE, types: ["crew"] });
  DocumentSheetConfig.registerSheet(Item, "deimos", ThreatSheet, { ...SHEET_CHOICE, types: ["threat"] });
  registerPartials("crew", ["deal", "play", "traits", "ticks", "contest", "people", "npc", "fighters"]);
  registerTool({
    name: "deimosCrew",
    title: "DEIMOS.crewBoard.title",
    icon: "fa-solid fa-users",
    createPanel: async () => new (await import("./gm-board.ts")).GmBoard(),
  });
}
