import type * as z from "zod";
import { FORMAT } from "../rules/core/fields.ts";
import { Refused } from "./refusals.ts";

export interface Sourced {
  readonly _source: object;
}

/** A value as it is saved. The document's own properties may be mid-animation, or changed by an effect. */
export function storedAt(document: Sourced, path: string): unknown {
  return foundry.utils.getProperty(document._source, path);
}

/** A document's system data, checked against its shape. */
export function systemOf<Schema extends z.ZodType>(document: Sourced, schema: Schema): z.output<Schema> {
  const name = typeof storedAt(document, "name") === "string" ? String(storedAt(document, "name")) : "";
  if (Number(storedAt(document, "system.format")) > FORMAT) throw new Refused("newerData", { name });
  const parsed = schema.safeParse(storedAt(document, "system"));
  if (parsed.success) return parsed.data;
  throw new Refused("invalidData", { name, field: parsed.error.issues[0]?.path.join(".") ?? "" });
}
