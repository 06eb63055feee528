import { campaignGame } from "../../documents/campaign/game.ts";
import { cardOf } from "../../documents/referee/cards.ts";
import { registerGame } from "../../documents/referee/games.ts";
import { Refused } from "../../documents/refusals.ts";
import { registerNarrator } from "../cards/card-message.ts";
import { registerTool } from "../tools.ts";
import { registerAdventure } from "./adventure.ts";
import { CampaignBoard, campaignInView } from "./board.ts";
import { narrateCampaign } from "./narrator.ts";
import { transfersFrom } from "./proposals.ts";

/** Brings the board before the GM when a boarding action has something new to hand on. */
function watchTransfers(open: () => void): void {
  const shown = new Set<string>();
  Hooks.on("updateChatMessage", (message) => {
    const card = game.user.isGM ? cardOf(message) : undefined;
    const campaign = card?.game === "boarding" && card.status === "applied" ? campaignInView() : undefined;
    if (!campaign || campaign instanceof Refused) return;
    const known = shown.size;
    for (const { title } of transfersFrom(campaign)) shown.add(`${canvas.scene?.id} ${title}`);
    if (shown.size > known) open();
  });
}

export function registerCampaign(): void {
  registerGame("campaign", campaignGame);
  registerNarrator("campaign", narrateCampaign);
  registerAdventure();
  watchTransfers(
    registerTool({
      name: "deimosCampaign",
      title: "DEIMOS.campaign.title",
      icon: "fa-solid fa-link",
      isGmOnly: false,
      createPanel: () => new CampaignBoard(),
    }),
  );
}
