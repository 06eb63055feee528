import type * as z from "zod";
import { isRecord } from "../../rules/core/changes.ts";
import type { Pool } from "../../rules/core/fields.ts";
import { say, type Key, type Text } from "./text.ts";

// What both hosts' forms share: their fields, and how typed values are read and refused.

export interface Option {
  readonly value: string;
  readonly label: Text;
}

/** One stored value that can be edited. Its type decides the kind of input, and its schema what is accepted. */
export interface FormField {
  /** Its place in the stored data, such as `hull.max`. */
  readonly path: string;
  readonly label: Text;
  /** What an abbreviated label stands for. */
  readonly fullName?: Text;
  readonly options?: readonly Option[];
  /** What is shown in place of the stored value, which may be blank for the usual one. */
  readonly value?: string;
}

/** A prefix under which each of some values has a sentence. */
export type PrefixOf<Value extends string | number, Prefix extends string> = Prefix &
  ([`${Prefix}.${Value}`] extends [Key] ? unknown : never);

/** Each value is labelled by the sentence `prefix.value`. A prefix that lacks one of them does not compile. */
export function optionsOf<const Value extends string | number, const Prefix extends string>(
  values: readonly Value[],
  prefix: PrefixOf<Value, Prefix>,
): Option[] {
  const labelOf = (value: Value): Text => ({ kind: "sentence", key: `${prefix}.${value}`, params: {} });
  return values.map((value) => ({ value: String(value), label: labelOf(value) }));
}

/** A whole number as people type it: with a sign of any kind, or spaces between the thousands. */
export function wholeNumberIn(typed: string): number | undefined {
  const plain = typed.trim().replace(/^[−–]/, "-");
  return /^[+-]?(\d+|\d{1,3}(\s\d{3})+)$/.test(plain) ? Number(plain.replace(/\s/g, "")) || 0 : undefined;
}

/** Why a schema refused a field's value. */
export function issueWith(issue: z.core.$ZodIssue, field: Text): Text {
  if (issue.code === "too_small" && issue.origin === "number") {
    return say("edit.tooSmall", { field, limit: Number(issue.minimum) });
  }
  if (issue.code === "too_big") {
    return say(issue.origin === "number" ? "edit.tooBig" : "edit.tooLong", { field, limit: Number(issue.maximum) });
  }
  return say("edit.invalid", { field });
}

export function isPool(value: unknown): value is Pool {
  return isRecord(value) && typeof value.value === "number" && typeof value.max === "number";
}

/** A new maximum takes the current value along if the pool was full, or would overflow. */
export function followsMaximum(pool: Pool, max: number): boolean {
  return pool.value === pool.max || pool.value > max;
}
