import { registerCues } from "../../canvas/effects/register.ts";
import { registerBadges } from "../../canvas/marked-token.ts";
import { followBattles, unitBadges } from "../../canvas/mass/markers.ts";
import { postingOf } from "../../documents/mass/reading.ts";
import { registerGame, registerLazyGame } from "../../documents/referee/games.ts";
import { registerDefaults } from "../../documents/stored-documents.ts";
import { linesOf } from "../../presentation/core/cards.ts";
import { registerLazyNarrator } from "../cards/card-message.ts";
import { SHEET_CHOICE } from "../forms/windows.ts";
import { registerPartials } from "../templates.ts";
import { registerTool } from "../tools.ts";
import { BattleSheet, UnitSheet } from "./sheets.ts";

export function registerMass(): void {
  registerDefaults("mass", { art: "units/infantry.svg", token: { lockRotation: true } });
  registerDefaults("battle", { art: "units/battle.svg" });
  const loadNarrator = registerLazyNarrator("mass", async () => {
    const [{ massNarrator }, { narrateShips }, { crewWorld }] = await Promise.all([
      import("../../presentation/mass/narrator.ts"),
      import("../ship/narrator.ts"),
      import("../crew/rolling.ts"),
    ]);
    return (card, viewer) => linesOf(card, viewer, massNarrator(narrateShips, crewWorld()));
  });
  registerLazyGame("mass", async () => {
    await loadNarrator();
    registerGame("mass", (await import("../../documents/mass/game.ts")).massGame);
  });
  // The campaign's cards carry the events of units and ships, and have none of their own to show.
  for (const gameName of ["mass", "campaign"]) {
    registerCues(gameName, async () => (await import("../../canvas/mass/cues.ts")).cueMassCard);
  }
  registerBadges("mass", unitBadges);
  followBattles();
  registerPartials("mass", ["force"]);
  const openBoard = registerTool({
    name: "deimosBattle",
    title: "DEIMOS.mass.board.title",
    icon: "fa-solid fa-flag",
    createPanel: async () => new (await import("./board.ts")).BattleBoard(),
  });
  // A player has no other sign of where a unit's orders are given.
  Hooks.on("controlToken", ({ actor }, isControlled) => {
    if (isControlled && !game.user.isGM && actor?.type === "mass" && postingOf(actor)) openBoard();
  });
  const { DocumentSheetConfig } = foundry.applications.apps;
  DocumentSheetConfig.registerSheet(Actor, "deimos", UnitSheet, { ...SHEET_CHOICE, types: ["mass"] });
  DocumentSheetConfig.registerSheet(Item, "deimos", BattleSheet, { ...SHEET_CHOICE, types: ["battle"] });
}
