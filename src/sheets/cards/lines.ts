import type { Card } from "../../documents/referee/cards.ts";
import type { Visibility } from "../../documents/referee/requests.ts";
import { signed } from "../../documents/text.ts";
import type { Roll } from "../../rules/core/dice.ts";
import type { Modifier, Score } from "../../rules/core/modifiers.ts";

/** A roll as a card shows it. For someone else's ship it has the dice alone. */
export interface Breakdown {
  readonly label: string;
  readonly die: string;
  readonly faces: readonly number[];
  readonly modifiers?: readonly { readonly label: string; readonly value: string }[];
  readonly total?: string;
}

/** A button that gives commands. Of those that share a `slot`, only one can ever be used. */
interface CommandButton {
  readonly label: string;
  readonly game: string;
  readonly commands: readonly { readonly type: string }[];
  readonly slot?: string;
  /** Who is shown the result, in place of the user's own choice. */
  readonly visibility?: Visibility | undefined;
}

/** A button that does something of its own, after which the card is drawn again. */
interface ActionButton {
  readonly label: string;
  readonly run: () => unknown;
  readonly slot?: string;
  /** Given, it draws the button as a box to tick. */
  readonly pressed?: boolean;
}

export type Button = CommandButton | ActionButton;

export interface Line {
  readonly text: string;
  readonly tone?: "title" | "good" | "bad" | "note";
  readonly rolls?: readonly Breakdown[];
  readonly buttons?: readonly Button[];
  /** Folds the buttons away under this label. */
  readonly menu?: string;
}

/** Tells a card to this user, leaving out what they may not know. */
export type Narrator = (card: Card, message: ChatMessage.Implementation) => readonly Line[];

export function diceOf(label: string, { sides, faces }: Roll): Breakdown {
  return { label, faces, die: `${faces.length > 1 ? faces.length : ""}d${sides}` };
}

export function breakdownOf(label: string, score: Score, nameOf: (modifier: Modifier) => string): Breakdown {
  const modifiers = score.modifiers.map((modifier) => ({ label: nameOf(modifier), value: signed(modifier.value) }));
  return { ...diceOf(label, score.roll), modifiers, total: String(score.total).replace("-", "−") };
}
