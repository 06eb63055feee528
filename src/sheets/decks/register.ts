import { isPainted } from "../../documents/decks/painted.ts";
import { onChange } from "../../documents/refresh.ts";
import { registerTool } from "../tools.ts";

let loading: Promise<void> | undefined;

async function loadPaint(): Promise<void> {
  (await import("../../canvas/decks/paint.ts")).showPaint();
}

export function registerDecks(): void {
  onChange(() => {
    if (isPainted(canvas.scene)) loading ??= loadPaint().catch(reportError);
  });
  registerTool({
    name: "deimosDeckMaker",
    title: "DEIMOS.decks.maker.title",
    icon: "fa-solid fa-map",
    createPanel: async () => new (await import("./deck-maker.ts")).DeckMaker(),
  });
}
