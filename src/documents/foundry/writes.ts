import { embeddedIn, type Change } from "../../rules/core/changes.ts";
import { groupedBy } from "../../rules/core/groups.ts";
import { familiesOf } from "../families.ts";
import type { Place, Write } from "../referee/core/host.ts";
import { recordedAt } from "../referee/recorded.ts";
import { documentAt, moveToken, REFEREED, type Update } from "./untyped.ts";

// The referee's changes, as Foundry's writes. The types know neither dotted paths, custom options nor a document of
// any kind, hence the casts.

/** The option that carries a write's stamp. Foundry hands a write's options to every client's hooks. */
const STAMP = "deimosStamp";
const POSITION = ["x", "y", "elevation"];
const KINDS = ["Actor", "Item", "Token", "Scene", "Wall", "AmbientLight", "Combat", "Combatant", "ChatMessage"];

type AnyDocument = foundry.abstract.Document.Any;

interface Writable {
  update(data: unknown, options: unknown): Promise<unknown>;
  createEmbeddedDocuments(name: string, data: unknown, options: unknown): Promise<unknown>;
  updateEmbeddedDocuments(name: string, data: unknown, options: unknown): Promise<unknown>;
  deleteEmbeddedDocuments(name: string, ids: unknown, options: unknown): Promise<unknown>;
}

const writable = (document: AnyDocument) => document as unknown as Writable;

/** A document inside another is its whole data, or null where it is absent. */
export function valueAt(place: Place): unknown {
  const [document, child] = [documentAt(place.document), embeddedIn(place)];
  if (!document) return undefined;
  if (child) return documentAt(`${place.document}.${child.name}.${child.id}`)?.toObject() ?? null;
  return foundry.utils.deepClone(recordedAt(document, place.path));
}

function updateOf(changes: readonly Change[]): Update {
  return Object.fromEntries(changes.map(({ path, after }) => [path, structuredClone(after)]));
}

async function writeDocument(document: AnyDocument, changes: readonly Change[], options: object): Promise<void> {
  const children = changes.flatMap((change) => {
    const child = embeddedIn(change);
    return child ? [{ ...child, data: structuredClone(change.after) }] : [];
  });
  // New documents come first, so that a wall being replaced is never missing. Ids are kept, so that undo finds them.
  const kinds = groupedBy(children, ({ name }) => name);
  for (const [name, all] of kinds) {
    const made = all.flatMap(({ id, data }) => (data ? [{ ...data, _id: id }] : []));
    if (made.length > 0) await writable(document).createEmbeddedDocuments(name, made, { ...options, keepId: true });
  }
  for (const [name, all] of kinds) {
    const removed = all.flatMap(({ id, data }) => (data ? [] : [id]));
    if (removed.length > 0) await writable(document).deleteEmbeddedDocuments(name, removed, { ...options });
  }
  const moves = document instanceof TokenDocument ? changes.filter(({ path }) => POSITION.includes(path)) : [];
  const others = changes.filter((change) => !embeddedIn(change) && !moves.includes(change));
  const writeOthers = async () => others.length > 0 && writable(document).update(updateOf(others), { ...options });
  // A character's token holds its squad's status, and must be hidden before it moves.
  const movesLast = document instanceof TokenDocument && document.actor?.type === "crew";
  if (movesLast) await writeOthers();
  if (document instanceof TokenDocument && moves.length > 0) await moveToken(document, updateOf(moves), options);
  if (!movesLast) await writeOthers();
}

async function writeFamily(changes: readonly Change[], options: object): Promise<void> {
  const items: Update[] = [];
  let owner: Actor.Implementation | null = null;
  for (const [uuid, own] of groupedBy(changes, ({ document }) => document)) {
    const document = documentAt(uuid);
    if (document instanceof Item && document.actor) {
      owner = document.actor;
      items.push({ _id: document.id, ...updateOf(own) });
    } else if (document) await writeDocument(document, own, options);
  }
  if (owner) await writable(owner).updateEmbeddedDocuments("Item", items, { ...options });
}

/** Ends only once every family's writes have, even if one fails. */
export async function writeChanges(changes: readonly Change[], stamp: string): Promise<void> {
  const families = familiesOf(changes, ({ document }) => document);
  const writes = families.map((family) => writeFamily(family, { [REFEREED]: true, [STAMP]: stamp }));
  await Promise.allSettled(writes);
  await Promise.all(writes);
}

/** Calls back at each write, by anyone, of a kind of document that a card can change. */
export function onWrite(listener: (write: Write) => void): void {
  function tell(document: AnyDocument, options: object, sets: Write["sets"]): void {
    const stamp: unknown = Reflect.get(options, STAMP);
    if (document instanceof ChatMessage && document.type !== "card") return;
    listener({ document: String(document.uuid), sets, stamp: typeof stamp === "string" ? stamp : undefined });
  }
  for (const kind of KINDS) {
    const onUpdate = (document: AnyDocument, changed: object, options: object) =>
      tell(document, options, (path) => foundry.utils.getProperty(changed, path) !== undefined);
    const onCreateOrDelete = (document: AnyDocument, options: object) =>
      tell(document.parent ?? document, options, (path) => path === `+${kind}.${document.id}`);
    Hooks.on(`update${kind}` as never, onUpdate as never);
    for (const verb of ["create", "delete"]) Hooks.on(`${verb}${kind}` as never, onCreateOrDelete as never);
  }
}
