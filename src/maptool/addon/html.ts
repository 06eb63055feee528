import type { Roll } from "../../rules/core/dice.ts";
import { RUN_MACRO } from "./names.ts";
import type { Order } from "./orders.ts";

/** Text as HTML. Brackets and braces go too, since macro script would run them, and so do chat's control codes. */
export function escaped(text: string): string {
  return text.replace(/\p{Cc}/gu, " ").replace(/[&<>"'[\]{}]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

export function linkTo(order: Order): string {
  return `macro://${RUN_MACRO}/none/Impersonated?${encodeURIComponent(JSON.stringify(order))}`;
}

export interface Button {
  readonly label: string | number;
  readonly order: Order;
  /** Its full name, where the label is short. */
  readonly name?: string;
  /** Why it would be refused. It stays a link, as the panel may be behind the table. */
  readonly reason?: string | undefined;
  readonly isPressed?: boolean;
}

function button({ label, order, name = String(label), reason, isPressed }: Button): string {
  const [look, hint] = isPressed ? ["pressed", name] : reason ? ["dim", reason] : ["ready", name];
  const attributes = `class="${look}" aria-label="${escaped(name)}" title="${escaped(hint)}"`;
  return `<a ${attributes} href="${escaped(linkTo(order))}">${escaped(String(label))}</a>`;
}

export const heading = (title: string): string => `<h2>${escaped(title)}</h2>`;
export const paragraph = (words: string): string => `<p>${escaped(words)}</p>`;

export function row(label: string, buttons: readonly Button[]): string {
  const title = label && `<span>${escaped(label)}</span>`;
  return buttons.length > 0 ? `<div class="row">${title}<div>${buttons.map(button).join("")}</div></div>` : "";
}

export function diceText({ sides, faces }: Roll): string {
  return `${faces.length > 1 ? faces.length : ""}d${sides} (${faces.join(", ")})`;
}
