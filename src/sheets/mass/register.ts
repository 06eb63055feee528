import { registerBadges } from "../../canvas/marked-token.ts";
import { followBattles, unitBadges } from "../../canvas/mass/markers.ts";
import { massGame } from "../../documents/mass/game.ts";
import { registerGame } from "../../documents/referee/games.ts";
import { registerDefaults } from "../../documents/stored-documents.ts";
import { text } from "../../documents/text.ts";
import { registerNarrator } from "../cards/card-message.ts";
import { fieldsOf } from "../forms/fields.ts";
import { ItemWindow, SHEET_CHOICE } from "../forms/windows.ts";
import { loadPartials, templatePath } from "../templates.ts";
import { registerTool } from "../tools.ts";
import { BattleBoard, chooseBattle } from "./board.ts";
import { narrateMass } from "./narrator.ts";
import { UnitSheet } from "./unit-sheet.ts";

/** A battle's item has only a name and notes to edit. It is played on the board. */
function battleSheet(openBoard: () => void) {
  return class BattleSheet extends ItemWindow {
    static override DEFAULT_OPTIONS = {
      ...ItemWindow.DEFAULT_OPTIONS,
      position: { width: 440 },
      actions: {
        ...ItemWindow.DEFAULT_OPTIONS.actions,
        openBoard(this: BattleSheet) {
          chooseBattle(this.document.uuid);
          openBoard();
        },
      },
    };

    static override PARTS = { body: { template: templatePath("mass/battle") } };

    protected describe(): object {
      const field = fieldsOf(this.document);
      const notes = game.user.isGM && field("system.notes", text("tab.notes"));
      return { name: field("name", text("sheet.name")), img: this.document.img, notes };
    }
  };
}

export function registerMass(): void {
  registerDefaults("mass", { art: "units/infantry.svg", token: { lockRotation: true } });
  registerDefaults("battle", { art: "units/battle.svg" });
  registerGame("mass", massGame);
  registerNarrator("mass", narrateMass);
  registerBadges("mass", unitBadges);
  followBattles();
  loadPartials("mass", ["force"]);
  const openBoard = registerTool({
    name: "deimosBattle",
    title: "DEIMOS.mass.board.title",
    icon: "fa-solid fa-flag",
    isGmOnly: false,
    createPanel: () => new BattleBoard(),
  });
  const { DocumentSheetConfig } = foundry.applications.apps;
  DocumentSheetConfig.registerSheet(Actor, "deimos", UnitSheet, { ...SHEET_CHOICE, types: ["mass"] });
  DocumentSheetConfig.registerSheet(Item, "deimos", battleSheet(openBoard), { ...SHEET_CHOICE, types: ["battle"] });
}
