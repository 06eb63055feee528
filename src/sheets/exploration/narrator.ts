import { warn } from "../../documents/text.ts";
import { linesOf } from "../../presentation/core/cards.ts";
import { explorationNarrator } from "../../presentation/exploration/narrator.ts";
import { say } from "../../presentation/exploration/words.ts";
import type { CardNarrator } from "../cards/card-message.ts";
import { openTool } from "../tools.ts";
import { follow } from "./followed.ts";

export const narrate: CardNarrator = (card, viewer) => {
  function openRoom(room: string): void {
    const { scene } = canvas;
    if (!scene || scene.id !== card.commands[0]?.scene) return warn(say("otherScene"));
    follow(scene, room);
    openTool("deimosExplore");
  }
  return linesOf(card, viewer, explorationNarrator(openRoom));
};
