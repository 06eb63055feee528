import { cardOf } from "../../documents/referee/cards.ts";
import { registerGame, registerLazyGame } from "../../documents/referee/games.ts";
import { linesOf } from "../../presentation/core/cards.ts";
import { registerLazyNarrator } from "../cards/card-message.ts";
import { registerTool } from "../tools.ts";
import { registerAdventure } from "./adventure.ts";

/** Brings the board before the GM when a boarding action has something new to hand on. */
function watchTransfers(open: () => void): void {
  const shown = new Set<string>();
  async function lookForNew(): Promise<void> {
    const titles = (await import("./board.ts")).transferTitles();
    const known = shown.size;
    for (const title of titles) shown.add(`${canvas.scene?.id} ${title}`);
    if (shown.size > known) open();
  }
  Hooks.on("updateChatMessage", (message) => {
    const card = game.user.isGM ? cardOf(message) : undefined;
    if (card?.game === "boarding" && card.status === "applied") void lookForNew();
  });
}

export function registerCampaign(): void {
  const loadNarrator = registerLazyNarrator("campaign", async () => {
    const [{ campaignNarrator }, { narrateShips }, { crewWorld }] = await Promise.all([
      import("../../presentation/campaign/narrator.ts"),
      import("../ship/narrator.ts"),
      import("../crew/rolling.ts"),
    ]);
    return (card, viewer) => {
      const world = crewWorld(card.subjects.map(({ id }) => id));
      return linesOf(card, viewer, campaignNarrator(narrateShips, world, card, card.commands[0]?.scene));
    };
  });
  registerLazyGame("campaign", async () => {
    await loadNarrator();
    registerGame("campaign", (await import("../../documents/campaign/game.ts")).campaignGame);
  });
  registerAdventure();
  watchTransfers(
    registerTool({
      name: "deimosCampaign",
      title: "DEIMOS.campaign.title",
      icon: "fa-solid fa-link",
      createPanel: async () => new (await import("./board.ts")).CampaignBoard(),
    }),
  );
}
