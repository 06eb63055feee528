import { onChange } from "../../documents/refresh.ts";
import { OBJECTIVES } from "../../documents/ship/objectives.ts";
import { standingOfRow } from "../../documents/ship/ship-refs.ts";
import { storedAt } from "../../documents/stored.ts";
import { text } from "../../documents/text.ts";
import { registerTool } from "../tools.ts";
import { decorateTrackerRows, tagRow } from "../tracker.ts";

let loading: Promise<void> | undefined;

export function registerObjectives(): void {
  registerTool({
    name: "deimosObjectives",
    title: "DEIMOS.objectives.title",
    icon: "fa-solid fa-flag-checkered",
    createPanel: async () => new (await import("./objectives-panel.ts")).ObjectivesPanel(),
  });
  // A ship may give up where there are no objectives.
  decorateTrackerRows((row, combatant) => {
    const standing = standingOfRow(combatant);
    tagRow(row, "deimos-standing", standing === "fighting" ? "" : text(`standing.${standing}`));
  });
  onChange(() => {
    if (!canvas.scene || !storedAt(canvas.scene, OBJECTIVES)) return;
    loading ??= import("./scoreboard.ts").then(({ followScene }) => followScene()).catch(reportError);
  });
}
