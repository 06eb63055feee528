import { documentAt } from "../../documents/foundry/untyped.ts";
import { give, undoCard } from "../../documents/orders.ts";
import { cardOf, isForThisUser, type Card } from "../../documents/referee/cards.ts";
import { onChange } from "../../documents/refresh.ts";
import { crewsShip } from "../../documents/ship/manning.ts";
import { text } from "../../documents/text.ts";
import { actorAt, sees, thisViewer } from "../../documents/viewer.ts";
import type { Button, Line } from "../../presentation/core/cards.ts";
import { blocksOf, folded, hasDetails, isOwnTo } from "../../presentation/core/folding.ts";
import type { Viewer } from "../../presentation/core/viewer.ts";
import { isRepeat, presented } from "../forms/controls.ts";
import { watchKeys } from "../forms/keyboard.ts";
import { renderElement } from "../templates.ts";

/** Whether this user saw each subject when last asked. A deleted token keeps its answer, or deleting would reveal it. */
const sightings = new Map<string, boolean>();
let hasChanged = false;

function isInSight(id: string): boolean {
  const [token, last] = [documentAt(id), sightings.get(id)];
  const now = token instanceof TokenDocument ? sees(token) || !!thisViewer().sawLeave?.(id) : (last ?? true);
  hasChanged ||= last !== undefined && last !== now;
  sightings.set(id, now);
  return now;
}

/** Whether any card's subject has come into this user's sight, or left it, since this was last asked. */
function hasSightChanged(): boolean {
  for (const id of sightings.keys()) isInSight(id);
  const answer = hasChanged;
  hasChanged = false;
  return answer;
}

/** This user, as they read the chat. */
function cardViewer(): Viewer {
  return { ...thisViewer(), sees: isInSight };
}

/** Foundry draws a batch of cards before it puts any on the page. */
const ATTACHED_WITHIN_MS = 30_000;

/** Hands a card to its game's narrator, with whatever else that needs to know of the world. */
export type CardNarrator = (card: Card, viewer: Viewer, messageId: string) => readonly Line[];

const narrators = new Map<string, CardNarrator>();
const loaders = new Map<string, () => Promise<void>>();

/** The narrator loads with the game's first card. Gives what loads the narrator, for the referee to call before it judges. */
export function registerLazyNarrator(gameName: string, load: () => Promise<CardNarrator>): () => Promise<void> {
  const loader = async () => void narrators.set(gameName, narrators.get(gameName) ?? (await load()));
  loaders.set(gameName, loader);
  return loader;
}

export const narrate: CardNarrator = (card, viewer, id) => narrators.get(card.game)?.(card, viewer, id) ?? [];

function linesOf(message: ChatMessage.Implementation, card = cardOf(message)): readonly Line[] {
  if (!card) return [{ text: text("card.unreadable"), tone: "note" }];
  if (!isForThisUser(message)) {
    return card.sender === game.user.id ? [{ text: text("card.blind"), tone: "note" }] : [];
  }
  const lines = narrate(card, cardViewer(), message.id ?? "");
  const isOpen = ({ group }: Button) =>
    card.status === "applied" && (group === undefined || !card.settled.includes(group));
  return lines.map((line) => ({ ...line, buttons: line.buttons?.filter(isOpen) ?? [] }));
}

async function press(button: Button, card: string): Promise<void> {
  if ("run" in button) return void (await button.run());
  const from = button.group === undefined ? undefined : { card, slot: button.group };
  await give(button.game, button.commands, from, button.visibility);
}

/** Brings another card of the same log into view, with the focus on its Undo button, and gives its headline. */
function pointTo(id: string, from: HTMLElement): Line["text"] | undefined {
  const message = game.messages.get(id);
  from.parentElement?.querySelector<HTMLElement>(`[data-message-id="${id}"] .undo`)?.focus();
  return message && folded(linesOf(message))[0]?.text;
}

interface Drawn {
  readonly message: ChatMessage.Implementation;
  /** Its lines, as JSON. */
  readonly shown: string;
  /** Whether its buttons depend on more than the card, such as ticked bonuses. */
  readonly isLive: boolean;
  readonly drawnAt: number;
}

/** The cards on the page that may have to be told again. */
const watched = new Map<HTMLElement, Drawn>();

/** The messages that this user has unfolded. Foundry makes a new element whenever one changes. */
const unfolded = new Set<string>();

function isPlayed(id: string): boolean {
  const actor = actorAt(id);
  const plays = (user: User.Implementation) =>
    actor?.testUserPermission(user, "OWNER") || (actor && crewsShip(actor, user));
  return game.users.some((user) => !user.isGM && !!plays(user));
}

/** Each copy of a card, in the log, a pop-out or a notification, is drawn and listened to on its own. */
async function draw(message: ChatMessage.Implementation, element: HTMLElement): Promise<void> {
  const { id } = message;
  if (!id) return;
  await loaders
    .get(cardOf(message)?.game ?? "")?.()
    .catch(reportError);
  const card = cardOf(message);
  const lines = linesOf(message, card);
  const status = card?.status ?? "applied";
  const canUndo = game.user.isGM && card?.status === "applied";
  const note = status === "applied" ? "" : text(`card.status.${status}`);
  const isLive =
    lines.some((line) => line.isLive || line.buttons?.some((button) => "run" in button)) ||
    !!watched.get(element)?.isLive;
  if (isLive || !game.user.isGM)
    watched.set(element, { message, shown: JSON.stringify(lines), isLive, drawnAt: Date.now() });
  const isOpen = unfolded.has(id);
  // What never happened needs no more than its headline.
  const isVoid = status === "undone" || status === "failed";
  const shown = isOpen ? lines : folded(lines).slice(0, isVoid ? 1 : undefined);
  const blocks = blocksOf(shown, isOwnTo(thisViewer(), isPlayed));
  const view = { blocks, status, note, canUndo, isOpen, canFold: hasDetails(lines) || (isVoid && lines.length > 1) };
  const body = await renderElement("card", presented(view));

  const redrawAt = async (selector: string, index = 0) => {
    await draw(message, element);
    element.querySelectorAll<HTMLElement>(selector)[index]?.focus();
  };
  const buttons = shown.flatMap((line) => line.buttons ?? []);
  onClick(body, ".chips button", async (index) => {
    const button = buttons[index];
    if (button) await press(button, id);
    if (button && "run" in button) await redrawAt(".chips button", index);
  });
  onClick(body, ".undo", () => undoCard(id, (later) => pointTo(later, element)));
  body.querySelector(".fold")?.addEventListener("click", () => {
    if (isOpen) unfolded.delete(id);
    else unfolded.add(id);
    void redrawAt(".fold").then(() => element.scrollIntoView({ block: "nearest" }));
  });
  const wereOpen = [...element.querySelectorAll("details")].map(({ open }) => open);
  body.querySelectorAll("details").forEach((menu, index) => (menu.open = wereOpen[index] ?? false));
  element.querySelector(".message-content")?.replaceChildren(body);
  element.classList.toggle("deimos-untold", lines.length === 0);
}

function onClick(body: DocumentFragment, selector: string, act: (index: number) => Promise<unknown>): void {
  body.querySelectorAll<HTMLElement>(selector).forEach((control, index) => {
    control.addEventListener("click", (event) => void (isRepeat(event) || act(index)));
  });
}

/** Tells a card again when one of its tokens comes into this user's sight or leaves it, or when its buttons change. */
export function watchSight(): void {
  onChange(() => {
    const isStale = hasSightChanged();
    for (const [element, { message, shown, isLive, drawnAt }] of watched) {
      if (!element.isConnected && Date.now() - drawnAt > ATTACHED_WITHIN_MS) watched.delete(element);
      else if ((isStale || isLive) && shown !== JSON.stringify(linesOf(message))) void draw(message, element);
    }
  });
}

/** A card stores what happened, and each client draws it in its own language, with what its user may know. */
export class CardMessage<Type extends ChatMessage.SubType> extends ChatMessage<Type> {
  override async renderHTML(...args: Parameters<ChatMessage["renderHTML"]>): Promise<HTMLElement> {
    const element = await super.renderHTML(...args);
    if (this.type !== "card") return element;
    watchKeys(element);
    await draw(this, element);
    return element;
  }
}
