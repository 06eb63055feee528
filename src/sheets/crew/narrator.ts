import { crewActorAt } from "../../documents/crew/characters.ts";
import { cardOfRoll, contestOn } from "../../documents/crew/game.ts";
import { isForThisUser } from "../../documents/referee/cards.ts";
import { linesOf } from "../../presentation/core/cards.ts";
import type { ContestCard } from "../../presentation/crew/contests.ts";
import { crewNarrator } from "../../presentation/crew/narrator.ts";
import type { ContestEntry } from "../../rules/crew/schema.ts";
import type { CardNarrator } from "../cards/card-message.ts";
import { ActorWindow, openSheet } from "../forms/windows.ts";
import { crewWorld, giveRoll, toggleTick } from "./rolling.ts";
import { ROLLS_TAB } from "./tabs.ts";

/** A roll is as secret as its own card. If that has been deleted, only the GM is shown it. */
function audienceOf(contest: string, entry: ContestEntry): ReturnType<ContestCard["audienceOf"]> {
  const message = cardOfRoll(contest, entry);
  if (message?.whisper.length === 0) return "everyone";
  return (message ? isForThisUser(message) : game.user.isGM) ? "viewer" : "others";
}

function isPlayed(character: string): boolean {
  const actor = crewActorAt(character);
  return game.users.some((user) => user.active && !user.isGM && !!actor?.testUserPermission(user, "OWNER"));
}

async function openMilestone(character: string): Promise<void> {
  const actor = crewActorAt(character);
  if (actor?.sheet instanceof ActorWindow) actor.sheet.chosenTab = ROLLS_TAB;
  await openSheet(actor);
  if (actor?.sheet instanceof ActorWindow)
    actor.sheet.element.querySelector(".milestone")?.scrollIntoView({ block: "nearest" });
}

export const narrateCrew: CardNarrator = (card, viewer, messageId) => {
  const id = `ChatMessage.${messageId}`;
  const contest: ContestCard = {
    id,
    contest: contestOn(card),
    audienceOf: (entry) => audienceOf(id, entry),
    isPlayed,
    toggle: toggleTick,
    roll: giveRoll,
  };
  const world = crewWorld(card.subjects.map((subject) => subject.id));
  return linesOf(card, viewer, crewNarrator(world, { contest, openMilestone }));
};
