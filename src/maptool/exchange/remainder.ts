import * as z from "zod";
import { isRecord, isSame } from "../../rules/core/changes.ts";
import { upgraded } from "../../rules/core/upgrade.ts";
import { createId } from "../format/index.ts";

// MapTool has no place for some values, such as a door, and rounds others. Each value that would not read back is
// kept in a property, with a fingerprint of what is read instead. It is restored unless someone has since changed
// that in MapTool.

export const remainderSchema = z.record(z.string(), z.object({ instead: z.string(), value: z.unknown() }));
export type Remainder = z.output<typeof remainderSchema>;

const fingerprint = (value: unknown) => createId(JSON.stringify([value])).slice(0, 12);

export function remainderOf<Value extends object>(wanted: Value, read: Value): Remainder {
  const entries = Object.entries(wanted).flatMap(([key, value]: [string, unknown]) => {
    const instead: unknown = Reflect.get(read, key);
    return isSame(value, instead) ? [] : [[key, { instead: fingerprint(instead), value }] as const];
  });
  return Object.fromEntries(entries);
}

/** A remainder that would make the value invalid is passed over. */
export function restored<Value extends object>(read: Value, remainder: Remainder, schema: z.ZodType<Value>): Value {
  const kept = Object.entries(remainder).filter(
    ([key, { instead }]) => instead === fingerprint(Reflect.get(read, key)),
  );
  if (kept.length === 0) return read;
  const values = Object.fromEntries(kept.map(([key, { value }]) => [key, value]));
  return schema.safeParse({ ...read, ...values }).data ?? read;
}

/** A remainder whose fingerprints of `former`, the shape that some values once had, are now those of `read`. */
export function renewed(remainder: Remainder, former: object, read: object): Remainder {
  const entries = Object.entries(remainder).map(([key, kept]) => {
    const isFormer = key in former && kept.instead === fingerprint(Reflect.get(former, key));
    return [key, isFormer ? { ...kept, instead: fingerprint(Reflect.get(read, key)) } : kept] as const;
  });
  return Object.fromEntries(entries);
}

/** Flags that a remainder restored may be in an older format. */
export function withFlagsUpgraded<Value extends { readonly flags: object }>(
  kind: "scene" | "token",
  value: Value,
): Value {
  return isRecord(value.flags) ? { ...value, flags: upgraded(kind, value.flags) } : value;
}
