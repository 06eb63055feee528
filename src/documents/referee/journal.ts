import { reversed, type Change } from "../../rules/core/changes.ts";
import { documentAt } from "../foundry/untyped.ts";
import { Refused } from "../refusals.ts";
import { storedAt } from "../stored.ts";
import { cardAt, cardOf, setStatus, type Card } from "./cards.ts";
import { stands, write } from "./writes.ts";

// Foundry has no transactions. A card's status says which way its changes are going, until they have all arrived.

const unfinished = new Set<string>();

function track(message: ChatMessage.Implementation): void {
  const status = storedAt(message, "system.status");
  const isUnfinished = message.type === "card" && (status === "applying" || status === "undoing");
  unfinished[isUnfinished ? "add" : "delete"](message.id ?? "");
}

export function trackUnfinishedCards(): void {
  for (const message of game.messages) track(message);
  Hooks.on("createChatMessage", track);
  Hooks.on("updateChatMessage", track);
}

/** A player can write any message of their own, so a card counts only for what its author could change by hand. */
function isTrusted({ author }: ChatMessage.Implementation, { changes }: Card): boolean {
  return !!author && changes.every(({ document }) => documentAt(document)?.canUserModify(author, "update") !== false);
}

/** Takes a card's changes all the way, or else all the way back, and tells which. Throws if it is stuck between. */
export async function finish(message: ChatMessage.Implementation): Promise<boolean> {
  const { card } = cardAt(message.id ?? "");
  const isUndo = card.status === "undoing";
  const changes = isUndo ? reversed(card.changes) : card.changes;
  const isDone = await write(changes);
  if (!isDone) {
    await write(reversed(changes));
    if (changes.some((change) => stands(change, "after"))) throw new Refused("interrupted");
  }
  const [done, notDone] = isUndo ? (["undone", "applied"] as const) : (["applied", "failed"] as const);
  await setStatus(message, isDone ? done : notDone).catch(() => {
    throw new Refused("interrupted");
  });
  return isDone;
}

/** Finishes what a failed write, or a referee who left, cut short. */
export async function recover(): Promise<void> {
  for (const id of [...unfinished]) {
    const message = game.messages.get(id);
    const card = cardOf(message);
    if (!message || !card || !isTrusted(message, card)) unfinished.delete(id);
    else if (message.canUserModify(game.user, "update")) await finish(message);
  }
}

/** Whether a later card changed one of the same values, even if it has come back to the same number since. */
function isBuiltUpon(id: string, changes: readonly Change[]): boolean {
  const keyOf = ({ document, path }: Change) => `${document} ${path}`;
  const keys = new Set(changes.map(keyOf));
  const messages = game.messages.contents.toSorted((one, other) => (one.timestamp ?? 0) - (other.timestamp ?? 0));
  return messages.slice(messages.findIndex((message) => message.id === id) + 1).some((message) => {
    const later = cardOf(message);
    return later?.status === "applied" && later.changes.some((change) => keys.has(keyOf(change)));
  });
}

/** Puts back what a card changed, whatever its command was. */
export async function undo(id: string): Promise<void> {
  const { message, card } = cardAt(id);
  if (card.status !== "applied" || !isTrusted(message, card)) throw new Refused("cardNotApplied");
  if (card.changes.some(({ document }) => !documentAt(document))) throw new Refused("undoDeleted");
  const isChanged = !card.changes.every((change) => stands(change, "after"));
  if (isChanged || card.settled.length > 0 || isBuiltUpon(id, card.changes)) throw new Refused("undoConflict");
  await setStatus(message, "undoing");
  if (!(await finish(message))) throw new Refused("writeFailed");
}
