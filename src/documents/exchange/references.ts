import { isRecord } from "../../rules/core/changes.ts";

/** The fields of stored data that name an actor, a token or an item. */
const REFERENCES = new Set([
  ...["character", "heroes", "ship", "target", "engaged", "firedAt", "fired", "stalled"],
  ...["id", "enemy", "attacker", "defender", "queue", "heroesMoved"],
]);

const isUuid = (text: string) => /^(Actor|Scene|Item)\.\w{16}/.test(text);

/** Stored data, with each reference passed through `rename`. Only a battle's forces have a reference for their id. */
export function relinked(value: unknown, rename: (id: string) => string, key = "", list = ""): unknown {
  if (typeof value === "string") {
    return isUuid(value) || (REFERENCES.has(key) && (key !== "id" || list === "forces")) ? rename(value) : value;
  }
  if (Array.isArray(value)) return value.map((item) => relinked(item, rename, key, list));
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, relinked(item, rename, name, key)]));
}

export function referencesIn(value: unknown): string[] {
  const found: string[] = [];
  relinked(value, (id) => {
    found.push(id);
    return id;
  });
  return found;
}
