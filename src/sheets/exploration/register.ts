import { registerCoveredTokens } from "../../canvas/exploration/tokens.ts";
import { isExplored, watchCovers } from "../../documents/exploration/scene.ts";
import { registerGame, registerLazyGame } from "../../documents/referee/games.ts";
import { onChange } from "../../documents/refresh.ts";
import { registerLazyNarrator } from "../cards/card-message.ts";
import { registerTool } from "../tools.ts";

let loading: Promise<void> | undefined;

/** The cover must be ready before its scene is drawn, so it loads as soon as the world has one. */
function loadPlay(): void {
  if (!loading && game.scenes.some(isExplored))
    loading = import("./play.ts").then(({ registerPlay }) => registerPlay()).catch(reportError);
}

export function registerExploration(): void {
  const loadNarrator = registerLazyNarrator("exploration", async () => (await import("./narrator.ts")).narrate);
  registerLazyGame("exploration", async () => {
    const [{ loadGame }] = await Promise.all([import("../../documents/exploration/game.ts"), loadNarrator()]);
    registerGame("exploration", await loadGame());
  });
  registerCoveredTokens();
  watchCovers();
  Hooks.once("setup", loadPlay);
  Hooks.on("createScene", loadPlay);
  onChange(loadPlay);
  registerTool({
    name: "deimosExplore",
    title: "DEIMOS.exploration.title",
    icon: "fa-solid fa-compass",
    createPanel: async () => (await import("./panel.ts")).createPanel(),
  });
}
