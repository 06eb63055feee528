import { registerBadges } from "../../canvas/marked-token.ts";
import { followSelectedShip, shipBadges } from "../../canvas/ship/markers.ts";
import { RuledCombatant } from "../../documents/combatant.ts";
import { registerGame } from "../../documents/referee/games.ts";
import { shipHands } from "../../documents/ship/controls.ts";
import { shipGame } from "../../documents/ship/game.ts";
import { followTurnOrder, ShipCombat } from "../../documents/ship/turn-order.ts";
import { registerDefaults } from "../../documents/stored-documents.ts";
import { registerHandRules } from "../../documents/token-document.ts";
import { linesOf } from "../../presentation/core/cards.ts";
import { registerNarrator } from "../cards/card-message.ts";
import { SHEET_CHOICE } from "../forms/windows.ts";
import { registerPartials } from "../templates.ts";
import { decorateTrackerRows } from "../tracker.ts";
import { registerHelm } from "./helm.ts";
import { addMarkerSetter, addPosts } from "./hud-and-tracker.ts";
import { registerMap } from "./map.ts";
import { narrateShips } from "./narrator.ts";
import { PieceSheet, ShipSheet } from "./ship-sheet.ts";

export function registerShips(): void {
  CONFIG.Combat.documentClass = ShipCombat;
  CONFIG.Combatant.documentClass = RuledCombatant;
  registerHandRules("ship", shipHands);
  registerDefaults("ship", { art: "ships/corvette.svg", token: { lockRotation: false } });
  registerDefaults("weapon", { art: "gear/weapon.svg" });
  registerDefaults("equipment", { art: "gear/equipment.svg" });
  registerGame("ship", shipGame);
  followTurnOrder();

  registerBadges("ship", shipBadges);
  followSelectedShip();

  const { DocumentSheetConfig } = foundry.applications.apps;
  DocumentSheetConfig.registerSheet(Actor, "deimos", ShipSheet, { ...SHEET_CHOICE, types: ["ship"] });
  DocumentSheetConfig.registerSheet(Item, "deimos", PieceSheet, { ...SHEET_CHOICE, types: ["weapon", "equipment"] });
  registerPartials("ship", ["pilot", "strip", "guns", "engineering", "fleet", "plan", "compartment", "add-fault"]);
  registerPartials("ship", ["damage-control", "figures", "gear", "layout", "seats"]);
  registerNarrator("ship", (card, viewer) => linesOf(card, viewer, narrateShips));
  registerMap();
  registerHelm();
  decorateTrackerRows(addPosts);
  Hooks.on("renderTokenHUD", (hud, element) => void addMarkerSetter(hud.object?.document, element));
}
