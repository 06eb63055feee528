import { onChange } from "../../documents/refresh.ts";
import { battlefieldOf, unreadableOn } from "../../documents/ship/battlefield.ts";
import { registerTool } from "../tools.ts";

let loading: Promise<void> | undefined;

async function loadOverlay(): Promise<void> {
  (await import("../../canvas/terrain/overlay.ts")).showTerrain();
}

export function registerTerrain(): void {
  onChange(() => {
    const { scene } = canvas;
    if (loading || !scene) return;
    const { terrain, mines } = battlefieldOf(scene);
    if (terrain || mines || unreadableOn(scene) > 0) loading = loadOverlay().catch(reportError);
  });
  registerTool({
    name: "deimosGround",
    title: "DEIMOS.ground.title",
    icon: "fa-solid fa-mountain",
    createPanel: async () => new (await import("./battlefield-page.ts")).BattlefieldPage(),
  });
}
