import { registerTool } from "../tools.ts";

/** Opens the shipyard for a ship that this user owns. */
export async function openShipyard(actor: Actor.Implementation): Promise<void> {
  await (await import("./shipyard-panel.ts")).showShipyard(actor);
}

export function registerShipyard(): void {
  registerTool({
    name: "deimosEncounter",
    title: "DEIMOS.shipyard.encounter.title",
    icon: "fa-solid fa-skull-crossbones",
    createPanel: async () => (await import("./encounter-panel.ts")).EncounterPanel.load(),
  });
}
