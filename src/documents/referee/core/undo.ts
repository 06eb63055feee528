import { lastRestingOn, reversed, stringsIn, type Change } from "../../../rules/core/changes.ts";
import { Refused } from "../../refusals.ts";
import { statusChange, type CardLog } from "./card-log.ts";
import { UNDO, uuidOfCard, type Host, type Storage } from "./host.ts";

export interface Content {
  readonly commands?: readonly unknown[];
  readonly events?: readonly unknown[];
  readonly changes?: readonly Change[];
}

/** Whether a card changes or names any of some documents, or another part of the same actor or scene. */
export function involves({ wholeOf }: Storage, card: Content, documents: Iterable<string>): boolean {
  const wholes = new Set([...documents].map(wholeOf));
  if (wholes.size === 0) return false;
  const names = new Set(stringsIn([card.commands, card.events, card.changes?.map(({ document }) => document)]));
  return [...names].some((name) => wholes.has(wholeOf(name)));
}

/** The first card that must be undone before one. A card that changed nothing, such as a plain roll, holds up none. */
function lastCardOn(storage: Storage, log: CardLog, id: string, changes: readonly Change[]): string | undefined {
  const ids = log.ids();
  const later = ids.slice(ids.indexOf(id) + 1).flatMap((next) => {
    const card = storage.cardAt(next);
    return card?.status === "applied" && card.game !== UNDO && card.changes.length > 0 ? [{ id: next, card }] : [];
  });
  const changedBy = (card: string, own: readonly Change[]) => [
    uuidOfCard(card),
    ...own.map(({ document }) => document),
  ];
  return lastRestingOn(
    changedBy(id, changes),
    later,
    ({ card }, changed) => involves(storage, card, changed),
    (next) => changedBy(next.id, next.card.changes),
  )?.id;
}

/** The changes that put back what a card did, whatever its commands were, and mark it as undone. */
export function changesOfUndo({ storage, games }: Host, log: CardLog, id: string): Change[] {
  if (!storage.cardAt(id)) throw new Refused("cardGone");
  const card = log.trustedCardAt(id);
  if (card?.status !== "applied" || card.game === UNDO) throw new Refused("cardNotApplied");
  const changes = games.changesToUndo(card);
  if (!changes.every(({ document }) => storage.exists(document))) throw new Refused("undoDeleted");
  const later = lastCardOn(storage, log, id, changes);
  if (later) throw new Refused("undoConflict", { card: later });
  if (log.countWritten(changes) < changes.length || card.settled.length > 0) throw new Refused("undoConflict");
  return [...reversed(changes), statusChange(id, "applied", "undone")];
}
