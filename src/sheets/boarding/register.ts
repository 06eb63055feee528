import { registerSquadTokens } from "../../canvas/boarding/markers.ts";
import { registerDeckOverlay, showAreas } from "../../canvas/boarding/overlay.ts";
import { sceneOfCard } from "../../documents/boarding/game.ts";
import { registerBoardingDocuments } from "../../documents/boarding/register.ts";
import { cardOf } from "../../documents/referee/cards.ts";
import { isForThisUser, registerNarrator } from "../cards/card-message.ts";
import { SHEET_CHOICE } from "../forms/windows.ts";
import { registerPartials } from "../templates.ts";
import { registerTool } from "../tools.ts";
import { narrateBoarding, reportsFor } from "./narrator.ts";
import { registerSquadPanel } from "./panel.ts";
import { SquadSheet } from "./squad-sheet.ts";
import { registerSquadTracker } from "./tracker.ts";

function showBlasts(message: ChatMessage.Implementation): void {
  const card = cardOf(message);
  if (card?.game !== "boarding" || sceneOfCard(card) !== canvas.scene) return;
  showAreas(
    card.status === "applied" && isForThisUser(message) ? reportsFor(card).flatMap(({ area }) => area ?? []) : [],
  );
}

export function registerBoarding(): void {
  registerBoardingDocuments();
  registerSquadTokens();
  registerDeckOverlay();

  const { DocumentSheetConfig } = foundry.applications.apps;
  DocumentSheetConfig.registerSheet(Actor, "deimos", SquadSheet, { ...SHEET_CHOICE, types: ["squad"] });
  registerPartials("boarding", ["phases"]);
  registerNarrator("boarding", narrateBoarding);
  registerSquadPanel();
  registerSquadTracker();
  Hooks.on("updateChatMessage", showBlasts);
  registerTool({
    name: "deimosMission",
    title: "DEIMOS.boarding.board.title",
    icon: "fa-solid fa-person-rifle",
    isGmOnly: false,
    createPanel: async () => new (await import("./board.ts")).MissionBoard(),
  });
  registerTool({
    name: "deimosDeck",
    title: "DEIMOS.boarding.tools.title",
    icon: "fa-solid fa-pen-ruler",
    isGmOnly: true,
    createPanel: async () => new (await import("./deck-tools.ts")).DeckTools(),
  });
}
