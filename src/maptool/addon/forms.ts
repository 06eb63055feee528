// Forms whose inputs fill in parts of an action. MapTool adds what was typed to the link's JSON, as its member `form`.
import type { Option } from "../../presentation/core/forms.ts";
import type { Text } from "../../presentation/core/text.ts";
import type { Action } from "./actions.ts";
import { escaped, linkTo } from "./html.ts";

/** One input. The type of its value decides its kind, and that of what it gives. */
export interface Part {
  /** Its place in the action, such as `command.modifier.value`. */
  readonly path: string;
  readonly label: Text;
  readonly value: string | number | boolean;
  readonly options?: readonly Option[] | undefined;
}

function inputOf({ path, label, value, options }: Part): string {
  const name = `name="${escaped(`${typeof value}:${path}`)}"`;
  const optionOf = (option: Option) =>
    `<option value="${escaped(option.value)}"${option.value === String(value) ? " selected" : ""}>${escaped(option.label)}</option>`;
  const input = options
    ? `<select ${name}>${options.map(optionOf).join("")}</select>`
    : typeof value === "boolean"
      ? `<input ${name} type="checkbox" value="on"${value ? " checked" : ""}>`
      : `<input ${name} type="${typeof value === "number" ? "number" : "text"}" value="${escaped(String(value))}">`;
  return `<label>${escaped(label)} ${input}</label>`;
}

/** A part that is left blank, or unticked, keeps what the action has there. `name` is the button's label in full. */
export function form(action: Action, parts: readonly Part[], label: Text, name = label): string {
  const button = `<button type="submit" aria-label="${escaped(name)}" title="${escaped(name)}">${escaped(label)}</button>`;
  return `<form method="json" action="${escaped(linkTo(action))}">${parts.map(inputOf).join("")}${button}</form>`;
}
