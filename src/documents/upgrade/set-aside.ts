import { isRecord } from "../../rules/core/changes.ts";
import { FORMAT } from "../../rules/core/fields.ts";
import type { Data } from "../../rules/core/migrations.ts";

// On loading, Foundry drops the keys that a model lacks, and can hide a document over one bad value. So data that is
// older, newer or damaged is first set aside whole, as JSON, in one field. Meanwhile nothing plays or edits it.

export const SET_ASIDE = "original";

function setAsideIn(system: unknown): string {
  return isRecord(system) && typeof system[SET_ASIDE] === "string" ? system[SET_ASIDE] : "";
}

export function isSetAside(system: unknown): boolean {
  return setAsideIn(system) !== "";
}

/** System data as it was saved. */
export function asSaved(system: unknown): Data {
  try {
    const data: unknown = isSetAside(system) ? JSON.parse(setAsideIn(system)) : system;
    return isRecord(data) ? data : {};
  } catch {
    return { [SET_ASIDE]: setAsideIn(system) };
  }
}

/** Edits in place, as Foundry expects. The partial data of an update has no format, and passes untouched. */
export function setAsideIfUnfit(source: Record<string, unknown>, isValid: (data: Data) => boolean): void {
  const isFit = !("format" in source) || (source.format === FORMAT && isValid(source));
  if (isFit && !isSetAside(source)) return;
  const saved = setAsideIn(source) || JSON.stringify(source);
  for (const key of Object.keys(source)) Reflect.deleteProperty(source, key);
  source[SET_ASIDE] = saved;
}
