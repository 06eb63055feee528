import { storedAt } from "../stored.ts";

// An index of the chat's cards, so that a command costs the same however long the campaign has run.

type Message = ChatMessage.Implementation;

/** By number, and then in the order in which the server took them. Clocks differ, so timestamps are no guide. */
const cards: Message[] = [];
const unfinished = new Set<Message>();
const finishedByRequest = new Map<string, Message>();
const listeners = new Set<() => void>();

function numberOf(message: Message | undefined): number {
  return (message && Number(storedAt(message, "system.number"))) || 0;
}

function requestOf(message: Message): string {
  return String(storedAt(message, "system.request"));
}

function fileByStatus(message: Message): void {
  if (storedAt(message, "system.status") === "applying") return void unfinished.add(message);
  unfinished.delete(message);
  finishedByRequest.set(requestOf(message), message);
}

function add(message: Message): void {
  cards.splice(cards.findLastIndex((other) => numberOf(other) <= numberOf(message)) + 1, 0, message);
  fileByStatus(message);
}

/** A request stays played when its card is deleted. */
function remove(message: Message): void {
  const place = cards.indexOf(message);
  if (place >= 0) cards.splice(place, 1);
  unfinished.delete(message);
}

export function keepLedger(): void {
  const saved = game.messages.filter(({ type }) => type === "card");
  saved.sort((one, other) => numberOf(one) - numberOf(other)).forEach(add);
  const following = (change: (message: Message) => void) => (message: Message) => {
    if (message.type !== "card") return;
    change(message);
    for (const listener of [...listeners]) listener();
  };
  Hooks.on("createChatMessage", following(add));
  Hooks.on("updateChatMessage", following(fileByStatus));
  Hooks.on("deleteChatMessage", following(remove));
}

/** Calls back when a card is made, changed or deleted, until the returned function is called. */
export function onCardChange(listener: () => void): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

export function cardsInOrder(): readonly Message[] {
  return cards;
}

export function nextNumber(): number {
  return numberOf(cards.at(-1)) + 1;
}

/** The cards that share one's number, itself included. They were all judged from the same state. */
export function rivalsOf(message: Message): Message[] {
  const first = cards.findLastIndex((other) => numberOf(other) < numberOf(message)) + 1;
  return cards.slice(first).filter((other) => numberOf(other) === numberOf(message));
}

export function unfinishedCards(): Message[] {
  return [...unfinished];
}

export function isUnfinished(message: Message): boolean {
  return unfinished.has(message);
}

export function cardOfRequest(id: string): Message | undefined {
  return finishedByRequest.get(id) ?? unfinishedCards().find((message) => requestOf(message) === id);
}
