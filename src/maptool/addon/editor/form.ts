// A form in the editor's frame. Every button submits it, so that none loses what was typed.
import type { Option } from "../../../presentation/core/forms.ts";
import { say, type Text } from "../../../presentation/core/text.ts";
import type { ActionOf } from "../actions.ts";
import { showFrame } from "../host.ts";
import { escaped, linkTo, paragraph } from "../html.ts";
import { sayInKit } from "../text.ts";
import type { Press } from "./actions.ts";
import { PRESS_FIELD, TEXT_MARK, textOf, type Input, type Problem } from "./submission.ts";

/** `panel.css` and `editor.css`, which the build supplies. */
declare const EDITOR_STYLE: string;

const FRAME = "Déimos editor";

/** Draws an input. A bare one has no label of its own, as in a table. */
export type Draw = (input: Input, isBare?: boolean) => string;

/** The parts of a form, from a way to draw its inputs. */
export type Layout = (draw: Draw) => readonly string[];

export function inputsOf(layout: Layout): Input[] {
  const inputs: Input[] = [];
  layout((input) => (inputs.push(input), ""));
  return inputs;
}

const sentAs = (value: string) => `value="${escaped(TEXT_MARK + value)}"`;

export function button(label: Text, press: Press, { name = label, pressed = false } = {}): string {
  const attributes = `aria-label="${escaped(name)}" title="${escaped(name)}"${pressed ? ' class="pressed"' : ""}`;
  return `<button name="${PRESS_FIELD}" ${sentAs(JSON.stringify(press))} ${attributes}>${escaped(label)}</button>`;
}

function select(name: string, attributes: string, options: readonly Option[], chosen?: string): string {
  const entries = options.map(
    ({ value, label }) => `<option ${sentAs(value)}${value === chosen ? " selected" : ""}>${escaped(label)}</option>`,
  );
  return `<select name="${escaped(name)}" ${attributes}>${entries.join("")}</select>`;
}

/** A list that is never saved: a button beside it reads it. */
export function picker(name: string, label: Text, options: readonly Option[]): string {
  return select(name, `aria-label="${escaped(label)}"`, options);
}

/** What is typed is sent through a hidden twin, which bears the mark that keeps it text. */
const FILL_TWIN = `this.previousSibling.value='${TEXT_MARK}'+this.value`;

function control(input: Input, problem: Problem | undefined): string {
  const { name, label, fullName = label, value, options } = input;
  const [text, named] = [problem?.typed ?? textOf(input), `name="${escaped(name)}"`];
  const attributes = `aria-label="${escaped(label)}" title="${escaped(fullName)}"${problem ? ' aria-invalid="true"' : ""}`;
  if (options) return select(name, attributes, options, text);
  if (typeof value === "boolean") {
    return `<input type="checkbox" ${named} ${sentAs("true")} ${attributes}${text === "true" ? " checked" : ""}>`;
  }
  const twin = `<input type="hidden" ${named} ${sentAs(text)}>`;
  return `${twin}<input type="text" class="${typeof value}" value="${escaped(text)}" ${attributes} oninput="${FILL_TWIN}">`;
}

export const group = (parts: readonly string[]): string => `<div class="fields">${parts.join("")}</div>`;
export const line = (...parts: string[]): string => `<div class="line">${parts.join("")}</div>`;
export const caption = (text: Text): string => `<span>${escaped(text)}</span>`;

export function table(columns: readonly Text[], rows: readonly { label: Text; cells: readonly string[] }[]): string {
  const head = columns.map((column) => `<th scope="col">${escaped(column)}</th>`).join("");
  const body = rows.map(
    ({ label, cells }) =>
      `<tr><th scope="row">${escaped(label)}</th>${cells.map((cell) => `<td>${cell}</td>`).join("")}</tr>`,
  );
  return `<table><tr><td></td>${head}</tr>${body.join("")}</table>`;
}

/** What the last submission left to say. */
export interface Notes {
  readonly problems?: readonly Problem[];
  readonly alert?: Text | undefined;
  /** A button that takes effect only once it is agreed to. */
  readonly question?: { readonly text: Text; readonly press: Press } | undefined;
  readonly isSaved?: boolean;
}

export function ask(text: Text, press: Extract<Press, { do: "removePiece" | "removeCompartment" | "reset" }>): Notes {
  return { question: { text, press: { ...press, isAgreed: true } } };
}

function notesHtml({ problems = [], alert, question, isSaved }: Notes): string {
  const alerts = [...problems.map(({ reason }) => reason), ...(alert === undefined ? [] : [alert])];
  const answers =
    question &&
    line(button(sayInKit("editor.yes"), question.press), button(say("campaign.muster.cancel"), { do: "save" }));
  return [
    ...alerts.map((text) => `<p role="alert">${escaped(text)}</p>`),
    question ? `<p role="alert">${escaped(question.text)}</p>${answers}` : "",
    paragraph(isSaved && alerts.length === 0 ? sayInKit("editor.saved") : undefined),
  ].join("");
}

let drawings = 0;

/** Shows a page in the editor's frame, which is apart from the panel so that other people's commands leave it alone. */
export function showPage(title: Text, body: string): void {
  // No two pages are alike, so that each replaces whatever was typed in the last.
  const head = `<meta charset="utf-8"><title>${escaped(title)}</title><style>${EDITOR_STYLE}</style>`;
  showFrame(FRAME, `<html><head>${head}</head><body id="page${++drawings}">${body}</body></html>`);
}

export function showForm(title: Text, action: ActionOf<"edit" | "houseRules">, layout: Layout, notes: Notes): void {
  const shown: Record<string, string> = {};
  const parts = layout((input, isBare) => {
    shown[input.name] = textOf(input);
    const html = control(
      input,
      notes.problems?.find(({ name }) => name === input.name),
    );
    return isBare ? html : `<label${input.options ? ' class="wide"' : ""}>${caption(input.label)}${html}</label>`;
  });
  // Enter presses a form's first button, so that one is Save.
  const save = Object.keys(shown).length > 0 ? button(sayInKit("editor.save"), { do: "save" }) : "";
  const top = `<header>${line(`<h1>${escaped(title)}</h1>`, save)}${notesHtml(notes)}</header>`;
  showPage(
    title,
    `<form method="json" action="${escaped(linkTo({ ...action, shown }))}">${top}${parts.join("")}</form>`,
  );
}
