import { registerBadges } from "../../canvas/marked-token.ts";
import { followSelectedShip, shipBadges } from "../../canvas/ship/markers.ts";
import { RuledCombatant } from "../../documents/combatant.ts";
import { registerGame, registerLazyGame } from "../../documents/referee/games.ts";
import { shipHands } from "../../documents/ship/controls.ts";
import { followTurnOrder, ShipCombat } from "../../documents/ship/turn-order.ts";
import { registerDefaults } from "../../documents/stored-documents.ts";
import { registerHandRules } from "../../documents/token-document.ts";
import { linesOf } from "../../presentation/core/cards.ts";
import { registerLazyNarrator } from "../cards/card-message.ts";
import { SHEET_CHOICE } from "../forms/windows.ts";
import { registerPartials } from "../templates.ts";
import { decorateTrackerRows } from "../tracker.ts";
import { registerHelm } from "./helm.ts";
import { registerMap } from "./map.ts";
import { PieceSheet, ShipSheet } from "./ship-sheet.ts";

/** Its buttons need the rules, which load with the first ship that has any. */
const hudAndTracker = () => import("./hud-and-tracker.ts");

export function registerShips(): void {
  CONFIG.Combat.documentClass = ShipCombat;
  CONFIG.Combatant.documentClass = RuledCombatant;
  registerHandRules("ship", shipHands);
  registerDefaults("ship", { art: "ships/corvette.svg", token: { lockRotation: false } });
  registerDefaults("weapon", { art: "gear/weapon.svg" });
  registerDefaults("equipment", { art: "gear/equipment.svg" });
  const loadNarrator = registerLazyNarrator("ship", async () => {
    const { narrateShips } = await import("./narrator.ts");
    return (card, viewer) => linesOf(card, viewer, narrateShips);
  });
  registerLazyGame("ship", async () => {
    const [{ shipGame }] = await Promise.all([import("../../documents/ship/game.ts"), loadNarrator()]);
    registerGame("ship", shipGame);
  });
  followTurnOrder();

  registerBadges("ship", shipBadges);
  followSelectedShip();

  const { DocumentSheetConfig } = foundry.applications.apps;
  DocumentSheetConfig.registerSheet(Actor, "deimos", ShipSheet, { ...SHEET_CHOICE, types: ["ship"] });
  DocumentSheetConfig.registerSheet(Item, "deimos", PieceSheet, { ...SHEET_CHOICE, types: ["weapon", "equipment"] });
  registerPartials("ship", ["pilot", "strip", "guns", "engineering", "fleet", "plan", "compartment", "add-fault"]);
  registerPartials("ship", ["target", "damage-control", "figures", "gear", "layout", "seats"]);
  registerMap();
  registerHelm();
  decorateTrackerRows(async (row, combatant) => {
    if (combatant.actor?.type === "ship") await (await hudAndTracker()).addPosts(row, combatant);
  });
  Hooks.on("renderTokenHUD", (hud, element) => {
    const token = hud.object?.document;
    if (token?.actor?.type === "ship")
      void hudAndTracker().then(({ addMarkerSetter }) => addMarkerSetter(token, element));
  });
}
