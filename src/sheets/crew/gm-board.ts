import { npcsAtHand, threatItems, threatName } from "../../documents/crew/threats.ts";
import { actorAt, itemAt, thisViewer } from "../../documents/viewer.ts";
import { text } from "../../documents/text.ts";
import { boardView } from "../../presentation/crew/views.ts";
import { confirmRemoval, isRepeat, presented } from "../forms/controls.ts";
import { fieldsOf } from "../forms/fields.ts";
import { openSheet, Panel } from "../forms/windows.ts";
import { templatePath } from "../templates.ts";
import { createNpc } from "./new-npc.ts";
import { crewWorld, TICK_ACTIONS } from "./rolling.ts";
import { threatFields, withPortrait } from "./sheet-view.ts";

/** The GM's side of the crew game: moves at any time, threats, contests and milestones. */
export class GmBoard extends Panel {
  static override DEFAULT_OPTIONS = {
    ...Panel.DEFAULT_OPTIONS,
    id: "deimos-crew-board",
    window: { title: "DEIMOS.crewBoard.title", resizable: true },
    position: { width: 620, height: 660 },
    actions: {
      ...Panel.DEFAULT_OPTIONS.actions,
      ...TICK_ACTIONS,
      async addThreat(event: PointerEvent) {
        if (!isRepeat(event)) await Item.implementation.create({ type: "threat", name: text("threat.new") });
      },
      async addNpc(event: PointerEvent) {
        if (!isRepeat(event)) await createNpc();
      },
      openNpc: (_event: PointerEvent, { dataset: { npc = "" } }: HTMLElement) => openSheet(actorAt(npc)),
      async removeThreat(_event: PointerEvent, { dataset: { threat } }: HTMLElement) {
        const item = threat && itemAt(threat);
        if (item && (await confirmRemoval(item.name))) await item.delete();
      },
    },
  };

  static override PARTS = { body: { template: templatePath("crew/board") } };

  protected describe(): object {
    // A new id at each drawing, so that one press declares one milestone however often it arrives.
    const view = boardView(crewWorld(), thisViewer(), foundry.utils.randomID());
    return {
      ...presented({ ...view, crew: view.crew.map(withPortrait) }, { game: "crew" }),
      threats: threatItems().map((item) => ({
        uuid: item.uuid,
        name: fieldsOf(item)("name", text("sheet.name")),
        fields: threatFields(item),
        remove: text("sheet.remove", { name: item.name }),
      })),
      npcs: npcsAtHand().map((npc) => ({
        uuid: npc.uuid,
        name: threatName(npc),
        img: npc.img,
        fields: threatFields(npc),
      })),
    };
  }
}
