/** The world as the server would keep it: plain data, changed only by operations. */
import { dataListOf, dataOf, required, type Data } from "../core/data.ts";
import { deepClone } from "../core/utils.ts";
import { applyChanges } from "../data/changes.ts";

export interface Operation {
  action: "create" | "update" | "delete";
  documentName: string;
  /** Within the compendium, if there is one. */
  parentUuid: string | null;
  pack?: string;
  /** Whole sources, changes or bare ids, according to the action. Each has an `_id`. */
  entries: Data[];
  options: Data;
  userId: string;
}

const COLLECTIONS: Record<string, string> = {
  Actor: "actors",
  Adventure: "adventures",
  ChatMessage: "messages",
  Combat: "combats",
  Combatant: "combatants",
  Item: "items",
  JournalEntry: "journal",
  JournalEntryPage: "pages",
  Macro: "macros",
  RollTable: "tables",
  TableResult: "results",
  Scene: "scenes",
  Setting: "settings",
  Tile: "tiles",
  Drawing: "drawings",
  Region: "regions",
  Token: "tokens",
  User: "users",
  Wall: "walls",
  AmbientLight: "lights",
};

export const collectionName = (documentName: string): string =>
  required(COLLECTIONS[documentName], `The document type ${documentName}`);

/** Splits a UUID into its steps, each a document name and an id. */
export const stepsOf = (uuid: string): [string, string][] =>
  Array.from(uuid.matchAll(/([^.]+)\.([^.]+)/g), ([, name = "", id = ""]) => [name, id]);

const findIn = (list: unknown, id: unknown): Data | undefined => dataListOf(list).findLast((entry) => entry._id === id);

export function findStored(stored: Data, uuid: string): Data {
  let found = stored;
  for (const [name, id] of stepsOf(uuid)) found = required(findIn(found[collectionName(name)], id), uuid);
  return found;
}

/** An unlinked token's actor. An item in the delta replaces the base actor's whole; a tombstone hides it. */
export function applyDelta(base: Data, delta: Data): Data {
  const { items: ownItems, ...changes } = delta;
  const items = new Map([...dataListOf(base.items), ...dataListOf(ownItems)].map((item) => [item._id, item]));
  const living = [...items.values()].filter((item) => !item._tombstone);
  return { ...applyChanges(deepClone(base), changes), _id: base._id, items: living };
}

/** The UUID of the unlinked token whose delta an operation changes, if it changes one. */
export function deltaOwner({ documentName, parentUuid }: Operation): string | undefined {
  if (documentName !== "Actor" && documentName !== "Item") return undefined;
  return parentUuid?.match(/^Scene\.\w+\.Token\.\w+/)?.[0];
}

function applyToDelta(stored: Data, token: Data, { action, documentName, entries }: Operation): void {
  const delta = (token.delta = dataOf(token.delta));
  for (const { _id, ...changes } of entries) {
    if (documentName === "Actor") {
      applyChanges(delta, changes);
      continue;
    }
    const current = findIn(delta.items, _id) ?? findIn(findIn(stored.actors, token.actorId)?.items, _id);
    const start = action === "update" ? deepClone(current ?? {}) : { _id };
    const item = action === "delete" ? { _id, _tombstone: true } : applyChanges(start, changes);
    const items = new Map(dataListOf(delta.items).map((entry) => [entry._id, entry]));
    delta.items = [...items.set(_id, item).values()];
  }
}

/** A world's compendium is stored like a small world: `{_id, type, label, actors}`. */
export const storedPack = (stored: Data, id: string): Data => required(findIn(stored.packs, id), id);

export function applyOperation(stored: Data, operation: Operation): void {
  const root = operation.pack ? storedPack(stored, operation.pack) : stored;
  const tokenUuid = deltaOwner(operation);
  if (tokenUuid) return applyToDelta(stored, findStored(root, tokenUuid), operation);
  const { action, documentName, parentUuid, entries } = operation;
  const parent = findStored(root, parentUuid ?? "");
  const name = collectionName(documentName);
  const list = dataListOf(parent[name]);
  if (action === "create") parent[name] = [...list, ...entries.map((entry) => deepClone(entry))];
  else if (action === "delete") parent[name] = list.filter((entry) => !findIn(entries, entry._id));
  else for (const changes of entries) applyChanges(required(findIn(list, changes._id), documentName), changes);
}
