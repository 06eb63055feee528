import { itemAt } from "../../documents/viewer.ts";
import { isRepeat } from "../forms/controls.ts";
import { openSheet } from "../forms/windows.ts";

/** The actions of a sheet that has the partials of this folder. */
export const VOYAGE_ACTIONS = {
  openGear: (_event: PointerEvent, { dataset: { uuid = "" } }: HTMLElement) => openSheet(itemAt(uuid)),
  async enter(event: PointerEvent, button: HTMLElement) {
    if (!isRepeat(event)) await (await import("./entering.ts")).enter(button);
  },
  async watchReplay(event: PointerEvent, { dataset: { id = "" } }: HTMLElement) {
    if (!isRepeat(event)) await (await import("../autopilot/replay-panel.ts")).watchArchived(id);
  },
  async reinforce(event: PointerEvent, { dataset: { uuid = "" } }: HTMLElement) {
    if (!isRepeat(event)) await (await import("./strength.ts")).reinforce(uuid);
  },
};
