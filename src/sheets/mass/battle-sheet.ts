import { notesOf } from "../forms/fields.ts";
import { ItemWindow } from "../forms/windows.ts";
import { templatePath } from "../templates.ts";
import { openTool } from "../tools.ts";

/** A battle's item has only a name and notes to edit. It is played on the board. */
export class BattleSheet extends ItemWindow {
  static override DEFAULT_OPTIONS = {
    ...ItemWindow.DEFAULT_OPTIONS,
    actions: {
      ...ItemWindow.DEFAULT_OPTIONS.actions,
      async openBoard(this: BattleSheet) {
        (await import("./board.ts")).chooseBattle(this.document.uuid);
        openTool("deimosBattle");
      },
    },
  };

  static override PARTS = { body: { template: templatePath("mass/battle") } };

  protected describe(): object {
    return { notes: game.user.isGM && notesOf(this.document) };
  }
}
