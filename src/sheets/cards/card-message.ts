import { give, undoCard } from "../../documents/orders.ts";
import { audienceOf, cardOf, type Card } from "../../documents/referee/cards.ts";
import { text } from "../../documents/text.ts";
import { renderElement } from "../templates.ts";
import type { Line, Narrator } from "./lines.ts";

const narrators = new Map<string, Narrator>();

export function registerNarrator(gameName: string, narrator: Narrator): void {
  narrators.set(gameName, narrator);
}

/** The referee writes every card, so being its author gives no right to read it. */
function isForThisUser(message: ChatMessage.Implementation): boolean {
  const { whisper } = audienceOf(message);
  return whisper.length === 0 || whisper.includes(game.user.id);
}

function linesOf(card: Card, message: ChatMessage.Implementation): readonly Line[] {
  if (!isForThisUser(message)) {
    return card.sender === game.user.id ? [{ text: text("card.blind"), tone: "note" }] : [];
  }
  const lines = narrators.get(card.game)?.(card, message) ?? [];
  return lines.map((line) => {
    const isOpen = (slot?: string) => card.status === "applied" && (slot === undefined || !card.settled.includes(slot));
    return { ...line, buttons: line.buttons?.filter(({ slot }) => isOpen(slot)) ?? [] };
  });
}

/** Each copy of a card, in the log, a pop-out or a notification, gets its own listener. */
function bindButtons(body: Element, id: string, lines: readonly Line[]): void {
  for (const element of body.querySelectorAll<HTMLElement>("button")) {
    const { line, button: index } = element.dataset;
    const button = lines[Number(line)]?.buttons?.[Number(index)];
    element.addEventListener("click", (event) => {
      if (event.detail > 1) return;
      if (!button) return void undoCard(id);
      void give(button.game, button.commands, button.slot === undefined ? undefined : { card: id, slot: button.slot });
    });
  }
}

/** A card stores what happened, and each client draws it in its own language, with what its user may know. */
export class CardMessage<Type extends ChatMessage.SubType> extends ChatMessage<Type> {
  override async renderHTML(...args: Parameters<ChatMessage["renderHTML"]>): Promise<HTMLElement> {
    const element = await super.renderHTML(...args);
    const body = element.querySelector(".message-content");
    if (this.type !== "card" || !body) return element;
    const card = cardOf(this);
    const lines: readonly Line[] = card ? linesOf(card, this) : [{ text: text("card.unreadable"), tone: "note" }];
    const status = card?.status ?? "applied";
    const canUndo = game.user.isGM && card?.status === "applied";
    const note = status === "applied" ? "" : text(`card.status.${status}`);
    body.replaceChildren(await renderElement("card", { lines, status, note, canUndo }));
    element.classList.toggle("deimos-untold", lines.length === 0);
    bindButtons(body, this.id ?? "", lines);
    return element;
  }
}
