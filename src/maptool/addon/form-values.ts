import { isRecord } from "../../rules/core/changes.ts";
import { withValue } from "../../rules/core/paths.ts";

/** MapTool has already turned whatever looks like a number, or like JSON, into that. */
function valueAs(type: string, typed: unknown): unknown {
  if (type === "boolean") return true;
  return type === "string" && typeof typed !== "string" ? JSON.stringify(typed) : typed;
}

/** A link's fields, with what was typed in one of the forms of `forms.ts` put in its places. */
export function withFormValues(fields: unknown): unknown {
  if (!isRecord(fields) || !isRecord(fields.form)) return fields;
  return Object.entries(fields.form).reduce((filled: unknown, [name, typed]) => {
    const [, type, path] = /^(string|number|boolean):(.+)$/.exec(name) ?? [];
    return type && path && typed !== "" ? withValue(filled, path.split("."), valueAs(type, typed)) : filled;
  }, fields);
}
