// Saving a form: each field alone, onto the latest data, and only if the user changed it.
import type * as z from "zod";
import { followsMaximum, isPool, issueWith, wholeNumberIn, type FormField } from "../../../presentation/core/forms.ts";
import { say, type Text } from "../../../presentation/core/text.ts";
import { valueAt, withValue } from "../../../rules/core/paths.ts";
import { sayInKit } from "../text.ts";
import { pressSchema, type Press, type Submission } from "./actions.ts";

/** A field, bound to its place in some data. */
export interface Input extends Omit<FormField, "path" | "value"> {
  /** It names a list's entry by id, as its place can change while the form is open. */
  readonly name: string;
  readonly path: readonly string[];
  readonly value: unknown;
  readonly isRequired?: boolean;
}

/** Binds fields whose paths start at `root`. `owner` tells them from those of a list's other entries. */
export function inputsIn(data: unknown, root: readonly string[] = [], owner?: string) {
  return (field: FormField): Input => {
    const path = [...root, ...field.path.split(".")];
    const name = owner === undefined ? field.path : `${owner}.${field.path}`;
    return { ...field, name, path, value: field.value ?? valueAt(data, path) };
  };
}

/** What an input shows. It cannot hold a control character, and must not seem edited for that. */
export const textOf = ({ value }: Input): string => String(value).replace(/\p{Cc}/gu, " ");

/** MapTool turns a value that looks like a number or like JSON into one, so ours all start with this. */
export const TEXT_MARK = "=";

/** What a field of the form holds. A box that is not ticked is not sent. */
export function typedIn({ form }: Submission, name: string): string | undefined {
  const sent = form?.[name]?.toString();
  return sent?.startsWith(TEXT_MARK) ? sent.slice(TEXT_MARK.length) : sent;
}

export const PRESS_FIELD = "press";

export function pressIn(submission: Submission): Press {
  return pressSchema.parse(JSON.parse(typedIn(submission, PRESS_FIELD) ?? '{"do":"save"}'));
}

/** A field that was not saved. It is drawn again as it was typed. */
export interface Problem {
  readonly name: string;
  readonly typed: string;
  readonly reason: Text;
}

type Outcome<Data> = { readonly data: Data } | { readonly reason: Text };

function valueOf({ value, label: field, options, isRequired }: Input, typed: string): Outcome<unknown> {
  if (typeof value === "boolean") return { data: typed === "true" };
  if (options && !options.some((option) => option.value === typed)) return { reason: say("edit.invalid", { field }) };
  if (isRequired && !typed.trim()) return { reason: say("edit.blank", { field }) };
  const data = typeof value === "number" ? wholeNumberIn(typed) : typed;
  return data === undefined ? { reason: say("edit.notWhole", { field }) } : { data };
}

function withTyped<Data>(schema: z.ZodType<Data>, data: Data, input: Input, typed: string): Outcome<Data> {
  const read = valueOf(input, typed);
  if ("reason" in read) return read;
  const [{ path, label }, value] = [input, read.data];
  const [holder, key] = [path.slice(0, -1), path.at(-1)];
  const [pool, edited] = [valueAt(data, holder), withValue(data, path, value)];
  const parsed = schema.safeParse(edited);
  if (!parsed.success) {
    const [issue] = parsed.error.issues;
    return { reason: issue ? issueWith(issue, label) : say("edit.invalid", { field: label }) };
  }
  if (!isPool(pool) || typeof value !== "number") return parsed;
  if (key === "value")
    return value > pool.max ? { reason: say("edit.tooBig", { field: label, limit: pool.max }) } : parsed;
  return followsMaximum(pool, value) ? { data: schema.parse(withValue(edited, [...holder, "value"], value)) } : parsed;
}

function overtaken({ label, value, options }: Input): Text {
  const word = typeof value === "boolean" ? sayInKit(value ? "editor.yes" : "editor.no") : String(value);
  const now = options?.find((option) => option.value === value)?.label ?? word;
  return sayInKit("editor.overtaken", { field: label, value: now });
}

/** The data with the user's changes, but for those that are invalid, or that would undo someone else's. */
export function submitted<Data>(
  schema: z.ZodType<Data>,
  start: Data,
  inputs: readonly Input[],
  submission: Submission,
) {
  const changes = Object.entries(submission.shown ?? {}).flatMap(([name, shown]) => {
    const input = inputs.find((each) => each.name === name);
    const typed = typedIn(submission, name) ?? "false";
    return typed === shown ? [] : [{ name, input, shown, typed }];
  });
  // A maximum comes first, to make room for the value that is typed with it.
  const rankOf = ({ name }: { name: string }) => (name.endsWith(".max") ? 0 : 1);
  const problems: Problem[] = [];
  let data = start;
  for (const { name, input, shown, typed } of changes.sort((one, other) => rankOf(one) - rankOf(other))) {
    const outcome: Outcome<Data> = !input
      ? { reason: sayInKit("editor.gone", { value: typed }) }
      : [shown, typed].includes(textOf(input))
        ? withTyped(schema, data, input, typed)
        : { reason: overtaken(input) };
    if ("data" in outcome) data = outcome.data;
    else problems.push({ name, typed, reason: outcome.reason });
  }
  return { data, problems };
}
