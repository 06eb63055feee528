import { systemOf } from "../../documents/stored.ts";
import { text } from "../../documents/text.ts";
import { massSchema } from "../../rules/mass/schema.ts";
import { presented } from "../forms/controls.ts";
import { edit } from "../forms/saving.ts";
import { ActorWindow, ItemWindow } from "../forms/windows.ts";
import { templatePath } from "../templates.ts";
import { openTool } from "../tools.ts";
import { lastTurnFields } from "./last-turn.ts";

export class UnitSheet extends ActorWindow {
  static override DEFAULT_OPTIONS = {
    ...ActorWindow.DEFAULT_OPTIONS,
    position: { width: 640, height: 700 },
    actions: {
      ...ActorWindow.DEFAULT_OPTIONS.actions,
      async toggleHero(this: UnitSheet, _event: PointerEvent, { dataset: { hero = "" } }: HTMLElement) {
        const update = () => {
          const { heroes } = systemOf(this.document, massSchema);
          return { "system.heroes": heroes.includes(hero) ? heroes.filter((id) => id !== hero) : [...heroes, hero] };
        };
        await edit(this.document, update, text("mass.sheet.heroes"));
      },
    },
  };

  static override PARTS = { body: { template: templatePath("mass/unit") } };

  protected async describe(): Promise<object> {
    return presented((await import("./unit-view.ts")).unitView(this.document));
  }
}

/** A battle's item has only a name, a last turn and notes to edit. It is played on the board. */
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
    return { isGm: game.user.isGM, lastTurn: lastTurnFields(this.document) };
  }
}
