import type { Breakdown, Button as CardButton, Line } from "../../presentation/core/cards.ts";
import { joined, reasonOf, type Text } from "../../presentation/core/text.ts";
import type { Viewer } from "../../presentation/core/viewer.ts";
import type { Refusal } from "../../rules/core/protocol.ts";
import type { Action } from "./actions.ts";
import { user, users, whisper, type User } from "./host.ts";
import { currentMapId, viewerOf, type CurrentMap } from "./map.ts";
import { macroLink } from "./names.ts";
import { written } from "./text.ts";
import { noteHeadline } from "./undo/journal.ts";

/** Text as HTML. Brackets and braces go too, since macro script would run them, and so do chat's control codes. */
export function escaped(text: Text): string {
  return written(text)
    .replaceAll("\n", " · ")
    .replace(/\p{Cc}/gu, " ")
    .replace(/[&<>"'[\]{}]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** A panel outlives a change of map, so its links say which map they are for. */
export function linkTo(action: Action): string {
  return macroLink("run", JSON.stringify({ ...action, onMap: currentMapId() }));
}

/** A choice of the presentation's, or a control of the panel's own, with what a click on it does. */
export interface Button {
  readonly action: Action;
  readonly label: Text;
  readonly name?: Text | undefined;
  /** It dims the button, which stays a link, as the panel may be out of date. */
  readonly refusal?: Refusal | undefined;
  readonly pressed?: boolean | undefined;
}

function button({ action, label, name = label, refusal, pressed }: Button): string {
  const [look, hint] = pressed ? ["pressed", name] : refusal ? ["dim", reasonOf(refusal)] : ["ready", name];
  const attributes = `class="${look}" aria-label="${escaped(name)}" title="${escaped(hint)}"`;
  return `<a ${attributes} href="${escaped(linkTo(action))}">${escaped(label)}</a>`;
}

export const heading = (title: Text): string => `<h2>${escaped(title)}</h2>`;
export const paragraph = (text: Text | undefined): string => (text === undefined ? "" : `<p>${escaped(text)}</p>`);
/** A hint, in small print. */
export const note = (text: Text | undefined): string =>
  text === undefined ? "" : `<p class="note">${escaped(text)}</p>`;

export function row(label: Text | undefined, buttons: readonly Button[]): string {
  const title = label === undefined ? "" : `<span>${escaped(label)}</span>`;
  return buttons.length > 0 ? `<div class="row">${title}<div>${buttons.map(button).join("")}</div></div>` : "";
}

function rollText({ label, die, faces, modifiers = [], total, test }: Breakdown): Text {
  const terms = modifiers.map((modifier) => joined([modifier.label, modifier.value]));
  return joined([joined([label, `${die} (${faces.join(", ")})`, test?.need, ...terms], " · "), total], " = ");
}

/** What a click on one of a line's buttons does. A button with no action is left out. */
type ActionOfButton = (button: CardButton) => Action | undefined;

function htmlOf({ text, tone, rolls = [], menu, buttons = [] }: Line, actionOf?: ActionOfButton): string[] {
  const sentence = tone === "title" ? `<b>${escaped(text)}</b>` : escaped(text);
  const links = buttons.flatMap((each) => {
    const action = actionOf?.(each);
    return action ? `<a href="${escaped(linkTo(action))}">${escaped(each.label)}</a>` : [];
  });
  const offers = links.length > 0 ? [`${escaped(menu ?? "")} ${links.join(" · ")}`] : [];
  const details = [...rolls.map((roll) => escaped(rollText(roll))), ...offers];
  return [sentence, ...details.map((detail) => `<small>&nbsp;&nbsp;${detail}</small>`)].filter(Boolean);
}

/** The names that MapTool's chat reads as a group of users. */
const GROUP = /^(all|none|(not-)?(gm|self|gm-self))$/i;

/** GMs are told as one. A player who is named like a group can only be reached from their own computer. */
function addressOf({ name, isGm }: User): string | undefined {
  if (isGm) return "gm";
  if (!GROUP.test(name)) return name;
  return name === user().name ? "self" : undefined;
}

/** Sends each user what they may know, and nothing else. */
export function tell(map: CurrentMap, linesFor: (viewer: Viewer) => readonly Line[], actionOf?: ActionOfButton): void {
  const readers = new Map<string, string[]>();
  for (const [address, reader] of new Map(users().map((each) => [addressOf(each), each]))) {
    const lines = address ? linesFor(viewerOf(map.tokens, reader)) : [];
    if (reader.isGm) noteHeadline(lines[0]?.text);
    const html = lines.flatMap((line) => htmlOf(line, actionOf)).join("<br>");
    if (address && html) readers.set(html, [...(readers.get(html) ?? []), address]);
  }
  for (const [html, addresses] of readers) whisper(addresses, html);
}

export function warn(message: Text): void {
  whisper(["self"], `<i>${escaped(message)}</i>`);
}
