import { registerSquadTokens } from "../../canvas/boarding/markers.ts";
import { registerCues } from "../../canvas/effects/register.ts";
import { extendCombats, keepTrackerFilled } from "../../documents/boarding/combat.ts";
import { sceneOfCard, squadHands } from "../../documents/boarding/orders.ts";
import { watchRosters } from "../../documents/boarding/roster.ts";
import { hasMission, watchDecks } from "../../documents/boarding/scene.ts";
import { sidesOf } from "../../documents/boarding/secrecy.ts";
import type { Card } from "../../documents/referee/cards.ts";
import { registerGame, registerLazyGame } from "../../documents/referee/games.ts";
import { onChange } from "../../documents/refresh.ts";
import { registerDefaults } from "../../documents/stored-documents.ts";
import { registerHandRules } from "../../documents/token-document.ts";
import type { CardReader } from "../../presentation/boarding/narrator.ts";
import type { Viewer } from "../../presentation/core/viewer.ts";
import { SIDES } from "../../rules/boarding/vocabulary.ts";
import { registerLazyNarrator } from "../cards/card-message.ts";
import { SHEET_CHOICE } from "../forms/windows.ts";
import { registerPartials } from "../templates.ts";
import { registerTool } from "../tools.ts";
import { SquadSheet } from "./squad-sheet.ts";
import type * as Play from "./play.ts";

let loading: Promise<void> | undefined;
let play: typeof Play | undefined;

async function loadPlay(): Promise<void> {
  play = await import("./play.ts");
  play.registerPlay();
}

/** Once a card's scene is deleted, nobody plays a side, and only the GM is told its secrets. Nor does an onlooker play one. */
function readerOf(card: Card, { id, isGm }: Viewer): CardReader {
  const scene = sceneOfCard(card);
  if (!scene || id !== game.user.id) return { isGm, sides: isGm ? SIDES : [] };
  return { isGm, sides: sidesOf(scene), answersTo: (sensor) => play?.signalButtons(scene, sensor) ?? [] };
}

export function registerBoarding(): void {
  registerDefaults("squad", { art: "squads/troopers.svg", token: { width: 2, height: 2, lockRotation: true } });
  const loadNarrator = registerLazyNarrator("boarding", async () => {
    const [{ narrateBoarding }, { withCasualties }, { computerLines }] = await Promise.all([
      import("../../presentation/boarding/narrator.ts"),
      import("../crew/casualties.ts"),
      import("../../presentation/autopilot/boarding-card.ts"),
    ]);
    return (card, viewer) => [
      ...computerLines(card.commands),
      ...withCasualties(card, viewer, (told) => narrateBoarding(told, readerOf(card, viewer))),
    ];
  });
  registerLazyGame("boarding", async () => {
    await loadNarrator();
    registerGame("boarding", (await import("../../documents/autopilot/boarding-game.ts")).boardingGameWithComputer);
  });
  registerHandRules("squad", squadHands);
  extendCombats();
  keepTrackerFilled();
  watchDecks();
  watchRosters();
  registerSquadTokens();
  onChange(() => {
    if (hasMission(canvas.scene)) loading ??= loadPlay().catch(reportError);
  });

  const { DocumentSheetConfig } = foundry.applications.apps;
  DocumentSheetConfig.registerSheet(Actor, "deimos", SquadSheet, { ...SHEET_CHOICE, types: ["squad"] });
  registerPartials("boarding", ["phases"]);
  registerCues("boarding", async () => (await import("../../canvas/boarding/cues.ts")).cueBoardingCard);
  registerTool({
    name: "deimosMission",
    title: "DEIMOS.boarding.board.title",
    icon: "fa-solid fa-person-rifle",
    createPanel: async () => new (await import("./panels.ts")).MissionBoard(),
  });
  registerTool({
    name: "deimosDeck",
    title: "DEIMOS.boarding.tools.title",
    icon: "fa-solid fa-pen-ruler",
    createPanel: async () => new (await import("./panels.ts")).DeckTools(),
  });
}
