import * as z from "zod";

// A draft is a state as other people's programs give it, with anything left out that has a default.

/** Fills in the defaults. Throws on invalid data, naming the field. */
export function parseDraft<Output>(schema: z.ZodType<Output>, draft: unknown): Output {
  const parsed = schema.safeParse(draft);
  if (!parsed.success) throw new RangeError(z.prettifyError(parsed.error));
  return parsed.data;
}

/** Throws if two have one id, since the second would hide the first. */
export function distinct<Entry extends { readonly id: string }>(entries: readonly Entry[]): readonly Entry[] {
  const ids = new Set<string>();
  for (const { id } of entries) {
    if (ids.has(id)) throw new RangeError(`The id "${id}" is used twice`);
    ids.add(id);
  }
  return entries;
}
