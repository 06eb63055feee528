import { isNpc } from "../../documents/crew/npcs.ts";
import { systemOf } from "../../documents/stored.ts";
import { text } from "../../documents/text.ts";
import { gunSchema, profileSchema, squadSchema } from "../../rules/boarding/schema.ts";
import type { SquadData } from "../../rules/boarding/schema.ts";
import { confirmRemoval } from "../forms/controls.ts";
import { edit } from "../forms/saving.ts";
import { ActorWindow } from "../forms/windows.ts";
import { templatePath } from "../templates.ts";
import { VOYAGE_ACTIONS } from "../voyage/actions.ts";

function editRoster({ document }: SquadSheet, change: (squad: SquadData) => Partial<SquadData>): Promise<unknown> {
  return edit(document, () => ({ system: change(systemOf(document, squadSchema)) }), text("boarding.sheet.models"));
}

export class SquadSheet extends ActorWindow {
  static override DEFAULT_OPTIONS = {
    ...ActorWindow.DEFAULT_OPTIONS,
    position: { width: 720, height: 680 },
    actions: {
      ...ActorWindow.DEFAULT_OPTIONS.actions,
      ...VOYAGE_ACTIONS,
      async addModel(this: SquadSheet) {
        const added = profileSchema.parse({ id: foundry.utils.randomID(), name: text("boarding.sheet.newModel") });
        await editRoster(this, ({ models }) => ({ models: [...models, added] }));
      },
      async addGun(this: SquadSheet, _event: PointerEvent, { dataset }: HTMLElement) {
        const name = text("boarding.sheet.newGun");
        const added = gunSchema.parse({ id: foundry.utils.randomID(), name, carrier: dataset.id });
        await editRoster(this, ({ guns }) => ({ guns: [...guns, added] }));
      },
      async removeEntry(this: SquadSheet, _event: PointerEvent, { dataset: { id } }: HTMLElement) {
        const squad = systemOf(this.document, squadSchema);
        const entry = [...squad.models, ...squad.guns].find((each) => each.id === id);
        if (!entry || !(await confirmRemoval(entry.name))) return;
        await editRoster(this, ({ models, guns }) => ({
          models: models.filter((profile) => profile.id !== id),
          guns: guns.filter((gun) => gun.id !== id && gun.carrier !== id),
        }));
      },
    },
  };

  static override PARTS = { body: { template: templatePath("boarding/sheet") } };

  /** Foundry would call a person or a creature a squad, after its type. */
  override get title(): string {
    return isNpc(this.document) ? (this.document.token?.name ?? this.document.name) : super.title;
  }

  protected async describe(): Promise<object> {
    if (isNpc(this.document))
      return (await import("../crew/npc-view.ts")).npcView(this.document, this.tabsOf(["threat", "profile"]));
    return (await import("./squad-view.ts")).squadView(this.document);
  }
}
