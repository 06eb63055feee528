import type * as z from "zod";
import { isRecord } from "../rules/core/changes.ts";
import type { Pool } from "../rules/core/fields.ts";
import { text } from "./text.ts";

export function issueText(issue: z.core.$ZodIssue, field: string): string {
  if (issue.code === "too_small" && issue.origin === "number") {
    return text("edit.tooSmall", { field, limit: Number(issue.minimum) });
  }
  if (issue.code === "too_big") {
    return text(issue.origin === "number" ? "edit.tooBig" : "edit.tooLong", { field, limit: Number(issue.maximum) });
  }
  return text("edit.invalid", { field });
}

function isPool(value: unknown): value is Pool {
  return isRecord(value) && typeof value.value === "number" && typeof value.max === "number";
}

/** A new maximum takes the current value along if the pool was full, or would overflow. */
function followMaximums(stored: Record<string, unknown>, changed: Record<string, unknown>): void {
  for (const [key, change] of Object.entries(changed)) {
    const pool = stored[key];
    if (!isPool(pool) || !isRecord(change) || typeof change.max !== "number" || "value" in change) continue;
    if (pool.value === pool.max || pool.value > change.max) change.value = change.max;
  }
}

/**
 * Why a partial change cannot be stored, in the user's language, or undefined if it can. `changed` may be completed.
 * Only what the change touches is judged, so one bad value never blocks the other fields.
 */
export function problemWith(schema: z.ZodType, stored: unknown, changed: unknown, label?: string): string | undefined {
  if (!isRecord(stored) || !isRecord(changed)) return undefined;
  followMaximums(stored, changed);
  const merged: Record<string, unknown> = foundry.utils.mergeObject(stored, changed, { inplace: false });
  const issue = schema.safeParse(merged).error?.issues.find(({ path }) => String(path[0]) in changed);
  if (issue) return issueText(issue, label ?? issue.path.join("."));
  for (const key of Object.keys(changed)) {
    const pool = merged[key];
    if (isPool(pool) && pool.value > pool.max) return text("edit.tooBig", { field: label ?? key, limit: pool.max });
  }
  return undefined;
}
