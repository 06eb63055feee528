import { reversed, type Change } from "../../rules/core/changes.ts";
import { documentAt } from "../foundry/untyped.ts";
import { Refused } from "../refusals.ts";
import { cardAt, cardOf, trustedCardOf, UNDO } from "./cards.ts";
import { cardsInOrder } from "./ledger.ts";
import { stands } from "./writes.ts";

/** Whether a later card changed one of the same values, even if it has come back to the same number since. */
function isBuiltUpon(message: ChatMessage.Implementation, changes: readonly Change[]): boolean {
  const keyOf = ({ document, path }: Change) => `${document} ${path}`;
  const keys = new Set(changes.map(keyOf));
  const cards = cardsInOrder();
  return cards.slice(cards.lastIndexOf(message) + 1).some((next) => {
    const later = cardOf(next);
    return later?.status === "applied" && later.game !== UNDO && later.changes.some((each) => keys.has(keyOf(each)));
  });
}

/** The changes that put back what a card did, whatever its command was, and mark it as undone. */
export function changesToUndo(id: string): Change[] {
  const { message, card } = cardAt(id);
  if (card.status !== "applied" || card.game === UNDO || !trustedCardOf(message)) throw new Refused("cardNotApplied");
  if (card.changes.some(({ document }) => !documentAt(document))) throw new Refused("undoDeleted");
  const isChanged = !card.changes.every((change) => stands(change, "after"));
  if (isChanged || card.settled.length > 0 || isBuiltUpon(message, card.changes)) throw new Refused("undoConflict");
  const mark = { document: `ChatMessage.${id}`, path: "system.status", before: "applied", after: "undone" };
  return [...reversed(card.changes), mark];
}
