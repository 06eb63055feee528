import { groupedBy } from "../rules/core/groups.ts";

/** An actor or an unlinked token shares one record with its items, so the writes of one family must not overlap. */
export function familiesOf<Entry>(entries: readonly Entry[], uuidOf: (entry: Entry) => string): Entry[][] {
  const headOf = (entry: Entry) => uuidOf(entry).replace(/(?<=Token\.\w+)\.Actor\..*|\.Item\.\w+$/, "");
  return [...groupedBy(entries, headOf).values()];
}
