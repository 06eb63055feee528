import * as z from "zod";

/** One stored value that a command changed. Undo and recovery need nothing else. */
export const changeSchema = z.object({
  document: z.string(),
  path: z.string(),
  before: z.unknown(),
  after: z.unknown(),
});
export type Change = Readonly<z.output<typeof changeSchema>>;

/** The values that differ between two versions of a document. A list counts as one value. */
export function changesBetween(document: string, before: unknown, after: unknown, path = ""): Change[] {
  if (before === after) return [];
  if (isRecord(before) && isRecord(after)) {
    return Object.keys({ ...before, ...after }).flatMap((key) =>
      changesBetween(document, before[key], after[key], path ? `${path}.${key}` : key),
    );
  }
  return isSame(before, after) ? [] : [{ document, path, before, after }];
}

const EMBEDDED = /^\+(\w+)\.(\w+)$/;

/** The making or the removal of a document inside another. Each side is its whole data, or null where it is absent. */
export function embeddedChange(parent: string, name: string, id: string, before: unknown, after: unknown): Change {
  return { document: parent, path: `+${name}.${id}`, before, after };
}

/** The document that a change makes or removes, if it is of that kind. */
export function embeddedIn({ path }: Pick<Change, "path">): { readonly name: string; readonly id: string } | undefined {
  const [, name, id] = EMBEDDED.exec(path) ?? [];
  return name && id ? { name, id } : undefined;
}

export function reversed(changes: readonly Change[]): Change[] {
  return changes.map((change) => ({ ...change, before: change.after, after: change.before }));
}

/** Every string in some JSON, which is how a command or an event is known to name something. */
export function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return Array.isArray(value) || isRecord(value) ? Object.values(value).flatMap(stringsIn) : [];
}

/**
 * Of some later commands, the latest that rests on one's changes, directly or through others: the first that must be
 * undone. A command rests on an earlier one if it involves what that changed.
 */
export function lastRestingOn<Later>(
  changedFirst: readonly string[],
  later: readonly Later[],
  involves: (command: Later, changed: ReadonlySet<string>) => boolean,
  changedBy: (command: Later) => readonly string[],
): Later | undefined {
  const changed = new Set(changedFirst);
  let last: Later | undefined;
  for (const next of later) {
    if (!involves(next, changed)) continue;
    last = next;
    for (const id of changedBy(next)) changed.add(id);
  }
  return last;
}

/** Converts the records in a list, and leaves whatever has another shape for a schema to name. */
export function eachRecord(list: unknown, convert: (entry: Record<string, unknown>) => unknown): unknown {
  return Array.isArray(list) ? list.map((entry: unknown) => (isRecord(entry) ? convert(entry) : entry)) : list;
}

/** Compares JSON values, whatever the order of their keys. */
export function isSame(left: unknown, right: unknown): boolean {
  if (left === right) return true;
  if (Array.isArray(left) && Array.isArray(right)) {
    return left.length === right.length && left.every((item, index) => isSame(item, right[index]));
  }
  if (!isRecord(left) || !isRecord(right)) return false;
  return Object.keys({ ...left, ...right }).every((key) => isSame(left[key], right[key]));
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
