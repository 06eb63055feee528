import { itemAt } from "../../documents/viewer.ts";
import { isRepeat } from "../forms/controls.ts";
import { openSheet } from "../forms/windows.ts";

/** The actions of a sheet that has the `hold`, `carried` or `strength` partial. Their other buttons are commands. */
export const VOYAGE_ACTIONS = {
  openGear: (_event: PointerEvent, { dataset: { uuid = "" } }: HTMLElement) => openSheet(itemAt(uuid)),
  async reinforce(event: PointerEvent, { dataset: { uuid = "" } }: HTMLElement) {
    if (!isRepeat(event)) await (await import("./strength.ts")).reinforce(uuid);
  },
};
