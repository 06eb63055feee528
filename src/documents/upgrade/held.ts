import type * as z from "zod";
import { isRecord } from "../../rules/core/changes.ts";
import { FORMAT } from "../../rules/core/fields.ts";
import type { Data } from "../../rules/core/migrations.ts";

// On loading, Foundry drops the keys that a model lacks, and can hide a document over one bad value. So data that is
// older, newer or damaged is first set aside whole, as JSON, in one field. Nothing plays or edits it while it is held.

export const HELD = "original";

function heldIn(system: unknown): string {
  return isRecord(system) && typeof system[HELD] === "string" ? system[HELD] : "";
}

export function isHeld(system: unknown): boolean {
  return heldIn(system) !== "";
}

/** System data as it was saved. */
export function asSaved(system: unknown): Data {
  try {
    const data: unknown = isHeld(system) ? JSON.parse(heldIn(system)) : system;
    return isRecord(data) ? data : {};
  } catch {
    return { [HELD]: heldIn(system) };
  }
}

/** Edits in place, as Foundry expects. The partial data of an update has no format, and passes untouched. */
export function holdIfUnfit(source: Record<string, unknown>, schema?: z.ZodType): void {
  const isFit = !("format" in source) || (source.format === FORMAT && schema?.safeParse(source).success !== false);
  if (isFit && !isHeld(source)) return;
  const saved = heldIn(source) || JSON.stringify(source);
  for (const key of Object.keys(source)) Reflect.deleteProperty(source, key);
  source[HELD] = saved;
}
