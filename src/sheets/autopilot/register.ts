import { followTurns } from "../../documents/autopilot/turns.ts";
import { registerGame, registerLazyGame } from "../../documents/referee/games.ts";
import { announceChange } from "../../documents/refresh.ts";
import { linesOf } from "../../presentation/core/cards.ts";
import { registerLazyNarrator } from "../cards/card-message.ts";
import { registerPartials } from "../templates.ts";
import { registerTool } from "../tools.ts";
import { offerInTracker } from "./archive-offer.ts";

export function registerAutopilot(): void {
  const loadNarrator = registerLazyNarrator("autopilot", async () => {
    const { narrateShips } = await import("../ship/narrator.ts");
    return (card, viewer) => linesOf(card, viewer, narrateShips);
  });
  registerLazyGame("autopilot", async () => {
    await loadNarrator();
    registerGame("autopilot", (await import("../../documents/autopilot/game.ts")).autopilotGame);
  });
  followTurns();
  const type = new foundry.data.fields.ObjectField();
  game.settings.register("deimos", "archive", {
    scope: "world",
    config: false,
    type,
    default: {},
    onChange: announceChange,
  });
  registerPartials("autopilot", ["put-away", "trial"]);
  offerInTracker();
  registerTool({
    name: "deimosAutopilot",
    title: "DEIMOS.autopilot.title",
    icon: "fa-solid fa-robot",
    createPanel: async () => new (await import("./autopilot-panel.ts")).AutopilotPanel(),
  });
  registerTool({
    name: "deimosSimulator",
    title: "DEIMOS.autopilot.simulator.title",
    icon: "fa-solid fa-scale-balanced",
    createPanel: async () => new (await import("./simulator-panel.ts")).SimulatorPanel(),
  });
  registerTool({
    name: "deimosReplay",
    title: "DEIMOS.autopilot.replay.title",
    icon: "fa-solid fa-film",
    createPanel: async () => new (await import("./replay-panel.ts")).ReplayPanel(),
  });
}
