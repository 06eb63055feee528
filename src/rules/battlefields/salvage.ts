import { MOST_AREAS } from "../ship/battlefield.ts";

interface EntrySchema<Entry> {
  safeParse(value: unknown): { readonly data?: Entry };
}

export interface Salvage<Entry> {
  readonly entries: readonly Entry[];
  /** How many entries were left out. What is not a list at all counts as one. */
  readonly lost: number;
}

/** What can be read of a stored list. One damaged entry must not take the whole map out of play. */
export function salvaged<Entry>(stored: unknown, schema: EntrySchema<Entry>): Salvage<Entry> {
  if (!Array.isArray(stored)) return { entries: [], lost: stored === undefined || stored === null ? 0 : 1 };
  const entries = stored.flatMap((entry: unknown) => schema.safeParse(entry).data ?? []).slice(0, MOST_AREAS);
  return { entries, lost: stored.length - entries.length };
}
