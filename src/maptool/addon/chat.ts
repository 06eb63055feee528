import type { Modifier, Score } from "../../rules/core/modifiers.ts";
import { signed } from "../../rules/core/wording.ts";
import { players, user, whisper, type Player } from "./host.ts";
import { diceText, escaped } from "./html.ts";

/** A sentence, and the dice behind it. */
export interface Line {
  readonly text: string;
  readonly isTitle?: boolean;
  readonly rolls?: readonly string[];
}

function htmlOf({ text, isTitle, rolls = [] }: Line): string {
  const sentence = isTitle ? `<b>${escaped(text)}</b>` : escaped(text);
  return [sentence, ...rolls.map((roll) => `<small>&nbsp;&nbsp;${escaped(roll)}</small>`)].join("<br>");
}

/** Sends each player what they may know, and nothing else. */
export function tell(linesFor: (player: Player) => readonly Line[]): void {
  for (const player of players()) {
    const html = linesFor(player).map(htmlOf).join("<br>");
    if (html) whisper([player.name], html);
  }
}

export function warn(message: string): void {
  whisper([user().name], `<i>${escaped(message)}</i>`);
}

export function scoreText({ roll, modifiers, total }: Score, nameOf: (modifier: Modifier) => string): string {
  const terms = modifiers.map((modifier) => `${nameOf(modifier)} ${signed(modifier.value)}`);
  return `${[diceText(roll), ...terms].join(" · ")} = ${total}`;
}
