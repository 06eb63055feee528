import { onChange } from "../documents/refresh.ts";
import { CardMessage } from "./cards/card-message.ts";
import { GroundPage } from "./ship/ground-page.ts";
import { registerHelm } from "./ship/helm.ts";
import { HouseRulesPage } from "./ship/house-rules-page.ts";
import { PieceSheet } from "./ship/piece-sheet.ts";
import { ShipSheet } from "./ship/ship-sheet.ts";
import { addMarkerSetter } from "./ship/token-hud.ts";
import { decorateTracker } from "./ship/tracker.ts";
import { loadPartials } from "./templates.ts";

function registerDocumentSheets(): void {
  const { DocumentSheetConfig } = foundry.applications.apps;
  const label = "DEIMOS.sheet.label";
  DocumentSheetConfig.registerSheet(Actor, "deimos", ShipSheet, { types: ["ship"], makeDefault: true, label });
  DocumentSheetConfig.registerSheet(Item, "deimos", PieceSheet, {
    types: ["weapon", "equipment"],
    makeDefault: true,
    label,
  });
}

/** The GM's windows, each opened from a button among the token controls. */
const GM_TOOLS = [
  { name: "deimosGround", title: "DEIMOS.ground.title", icon: "fa-solid fa-mountain", Page: GroundPage },
];

function registerTools(): void {
  const pages = new Map<string, InstanceType<(typeof GM_TOOLS)[number]["Page"]>>();
  Hooks.on("getSceneControlButtons", ({ tokens }) => {
    if (!tokens) return;
    for (const { Page, ...tool } of GM_TOOLS) {
      const open = () => {
        const page = pages.get(tool.name) ?? new Page();
        pages.set(tool.name, page);
        void page.render({ force: true });
      };
      const order = Object.keys(tokens.tools).length;
      tokens.tools[tool.name] = { ...tool, order, button: true, visible: game.user.isGM, onChange: open };
    }
  });
  onChange(() => {
    for (const page of pages.values()) if (page.rendered) void page.render();
  });
}

function registerTracker(): void {
  const trackers = new Set<HTMLElement>();
  Hooks.on("renderCombatTracker", (_tracker, element) => {
    trackers.add(element);
    decorateTracker(element);
  });
  // Foundry redraws the tracker when a combat changes, but not when a ship acts or slips out of sight.
  onChange(() => {
    for (const element of trackers) {
      if (element.isConnected) decorateTracker(element);
      else trackers.delete(element);
    }
  });
}

export function registerSheets(): void {
  CONFIG.ChatMessage.documentClass = CardMessage;
  void loadPartials();
  registerDocumentSheets();
  registerTools();
  registerTracker();
  registerHelm();
  game.settings.registerMenu("deimos", "houseRulesPage", {
    name: "DEIMOS.houseRules.title",
    label: "DEIMOS.houseRules.open",
    hint: "DEIMOS.houseRules.hint",
    icon: "fa-solid fa-sliders",
    type: HouseRulesPage,
    restricted: true,
  });
  Hooks.on("renderTokenHUD", (hud, element) => void addMarkerSetter(hud.object?.document, element));
}
