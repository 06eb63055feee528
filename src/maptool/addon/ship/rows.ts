// The presentation's choices as rows of the panel.
import type { Choice } from "../../../presentation/core/choices.ts";
import { joined, say, type Text } from "../../../presentation/core/text.ts";
import type { Command } from "../../../rules/ship/commands.ts";
import type { Action } from "../actions.ts";
import { form, type Part } from "../forms.ts";
import { escaped, paragraph, row, type Button } from "../html.ts";
import { ordering, type OrderOf } from "./orders.ts";

export function buttonOf(choice: Choice<Command>): Button {
  return { ...choice, action: { do: "ship", command: choice.command } };
}

export function choiceRow(label: Text | undefined, choices: readonly (Choice<Command> | undefined)[]): string {
  return row(label, choices.filter((choice) => choice !== undefined).map(buttonOf));
}

/** A choice whose command is typed in part. Each part's path is within the command. */
export function choiceForm(choice: Choice<Command> | undefined, parts: readonly Part[]): string {
  const within = parts.map((part) => ({ ...part, path: `command.${part.path}` }));
  return choice ? form(buttonOf(choice).action, within, choice.label, choice.name) : "";
}

export const giving = (commands: readonly Command[]) => ordering({ type: "give", commands });
export const picking = (picks: OrderOf<"pick">["picks"]) => ordering({ type: "pick", picks });

export function gauges(pools: readonly { label: Text; value: number; max: number }[]): string {
  const parts = pools.map(({ label, value, max }) => `<span>${escaped(joined([label, `${value} / ${max}`]))}</span>`);
  return parts.length > 0 ? `<p class="gauges">${parts.join(" · ")}</p>` : "";
}

/** What is seldom wanted, or must not be clicked by mistake. */
export function folded(summary: Text, rows: readonly string[], isOpen = false): string {
  const content = `<summary>${escaped(summary)}</summary>${rows.join("")}`;
  return rows.some(Boolean) ? `<details${isOpen ? " open" : ""}>${content}</details>` : "";
}

/** An entry of a list, with the button that removes it if the user may. */
export function listed(label: Text, name: Text, removal: Action | undefined): string {
  const button = removal && { label: "×", name: say("sheet.remove", { name }), action: removal };
  return button ? `<div class="entry">${row(label, [button])}</div>` : paragraph(label);
}
