import { embeddedIn, isSame, type Change } from "../../rules/core/changes.ts";
import { groupedBy } from "../../rules/core/groups.ts";
import { familiesOf } from "../families.ts";
import { createEmbedded, deleteEmbedded } from "../foundry/untyped.ts";
import { documentAt, moveToken, updateDocument, updateItems, type Update } from "../foundry/untyped.ts";
import { storedAt } from "../stored.ts";

const POSITION = ["x", "y", "elevation"];

/** Whether the stored value is the change's old or new one. Neither is true of a deleted document. */
export function stands(change: Change, side: "before" | "after"): boolean {
  const document = documentAt(change.document);
  const child = embeddedIn(change);
  if (document && child) return !documentAt(`${change.document}.${child.name}.${child.id}`) === !change[side];
  return document !== undefined && isSame(storedAt(document, change.path), change[side]);
}

function updateOf(changes: readonly Change[]): Update {
  return Object.fromEntries(changes.map(({ path, after }) => [path, structuredClone(after)]));
}

async function writeToken(token: TokenDocument.Implementation, changes: readonly Change[]): Promise<void> {
  const moves = changes.filter(({ path }) => POSITION.includes(path));
  const others = changes.filter(({ path }) => !POSITION.includes(path));
  if (moves.length > 0) await moveToken(token, updateOf(moves));
  if (others.length > 0) await updateDocument(token, updateOf(others), true);
}

/** New documents come first, so that a wall being replaced is never missing. */
async function writeParent(parent: foundry.abstract.Document.Any, changes: readonly Change[]): Promise<void> {
  const children = changes.flatMap((change) => {
    const child = embeddedIn(change);
    return child ? [{ ...child, data: change.after }] : [];
  });
  for (const { name, id, data } of children) if (data) await createEmbedded(parent, name, { ...data, _id: id });
  for (const { name, id, data } of children) if (!data) await deleteEmbedded(parent, name, id);
  const own = changes.filter((change) => !embeddedIn(change));
  if (own.length > 0) await updateDocument(parent, updateOf(own), true);
}

async function writeFamily(changes: readonly Change[]): Promise<void> {
  const items: Update[] = [];
  let owner: Actor.Implementation | null = null;
  for (const [uuid, own] of groupedBy(changes, ({ document }) => document)) {
    const document = documentAt(uuid);
    if (document instanceof Item && document.actor) {
      owner = document.actor;
      items.push({ _id: document.id, ...updateOf(own) });
    } else if (document instanceof TokenDocument) await writeToken(document, own);
    else if (document) await writeParent(document, own);
  }
  if (owner) await updateItems(owner, items);
}

async function writeTogether(changes: readonly Change[]): Promise<boolean> {
  const due = changes.filter((change) => stands(change, "before"));
  const results = await Promise.allSettled(familiesOf(due, ({ document }) => document).map(writeFamily));
  for (const result of results) if (result.status === "rejected") console.warn("Déimos: a write failed", result.reason);
  return changes.every((change) => stands(change, "after"));
}

/**
 * Writes each change whose old value still stands, and tells whether all the new values now do.
 * Running it twice is harmless, and it never overwrites what it can see that someone else has changed since.
 */
export async function write(changes: readonly Change[]): Promise<boolean> {
  // A card is marked as undone only once its values are back.
  const isMark = ({ path, document }: Change) => path === "system.status" && document.startsWith("ChatMessage.");
  return (await writeTogether(changes.filter((change) => !isMark(change)))) && writeTogether(changes.filter(isMark));
}
