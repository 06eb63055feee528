import { archivedFights } from "../archive/list.ts";
import { cardOf, UNDO } from "../referee/cards.ts";
import { cardsInOrder } from "../referee/foundry.ts";
import type { ChatCard, ChatFight } from "./chat-fight.ts";
import { massBattlesIn } from "./mass-recording.ts";
import { missionsIn } from "./mission-recording.ts";
import { shipFightsIn } from "./recordings.ts";

// The cards already hold a battle's events and what each changed, so nothing more is stored while it is played.

/** Reads every card, which is slow in an old world. */
export function chatCards(): ChatCard[] {
  return cardsInOrder().flatMap((message) => {
    const card = cardOf(message);
    return card && message.id ? { ...card, id: message.id, time: message.timestamp } : [];
  });
}

/** In the order of their last cards. What is left of a fight that was put away is no fight. */
export function fightsIn(chat: readonly ChatCard[]): ChatFight[] {
  const played = chat.filter(({ status, game }) => status === "applied" && game !== UNDO);
  const leftover = new Set(archivedFights().flatMap((fight) => fight.leftover));
  const lastOf = ({ cards }: ChatFight) => cards.at(-1)?.number ?? 0;
  return [shipFightsIn, missionsIn, massBattlesIn]
    .flatMap((find) => find(played))
    .filter(({ cards }) => cards.length > 0 && !cards.some(({ id }) => leftover.has(id)))
    .sort((one, other) => lastOf(one) - lastOf(other));
}

/** When its last card was played. */
export const timeOf = ({ cards }: ChatFight) => cards.at(-1)?.time ?? 0;
