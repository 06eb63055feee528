import type { Roll } from "../../rules/core/dice.ts";
import type { Modifier, Score } from "../../rules/core/modifiers.ts";
import { say, signed, type Text } from "./text.ts";
import { knows, type Viewer } from "./viewer.ts";

// A card stores events. Each game's narrator tells them to one viewer, as lines.

/** Someone or something that a card names, as it was then: the card outlives renaming and deletion. */
export interface Subject {
  readonly id: string;
  readonly name: string;
  readonly hidden: boolean;
  /** The names of its weapons, compartments and the like. */
  readonly labels: readonly { readonly id: string; readonly name: string }[];
}

/** What a narrator reads of a card. The events were stored, perhaps by a later version, so they are not yet typed. */
export interface CardContent {
  readonly events: readonly object[];
  readonly subjects: readonly Subject[];
}

/** A roll as a card shows it. For someone else's ship it has the dice alone. */
export interface Breakdown {
  readonly label: Text;
  readonly die: string;
  readonly faces: readonly number[];
  readonly modifiers?: readonly { readonly label: Text; readonly value: string }[];
  readonly total?: string;
  /** What the dice had to show, as in "4+", and for each face whether it did. */
  readonly test?: { readonly need: string; readonly passed: readonly boolean[] } | undefined;
}

interface AnyButton {
  readonly label: Text;
  /** Of a card's buttons that share a group, only one can ever be used. */
  readonly group?: string;
}

interface CommandButton extends AnyButton {
  readonly game: string;
  readonly commands: readonly { readonly type: string }[];
  /** Who is shown the result, in place of the user's own choice. */
  readonly visibility?: "public" | "private" | "blind" | "self" | undefined;
}

/** A button that calls its host back, after which the card is drawn again. */
interface ActionButton extends AnyButton {
  readonly run: () => unknown;
  /** Given, it draws the button as a box to tick. */
  readonly pressed?: boolean;
}

export type Button = CommandButton | ActionButton;

/** A result in a word or two, which a folded card shows as a label. */
export interface Tag {
  readonly text: Text;
  readonly tone?: Line["tone"];
}

/** `text` and `rolls` tell everything. A host that folds its cards reads the rest through `folding.ts`. */
export interface Line {
  readonly text: Text;
  /** What a folded card says instead. `false` leaves the line out, and gives its tags to the line before. */
  readonly brief?: Text | false;
  readonly tags?: readonly Tag[];
  /** Of the lines that share a topic, a folded card keeps the last. */
  readonly topic?: string;
  /** Of the harms in a row, a folded card lists those in one `state` together. */
  readonly listed?: { readonly item: Text; readonly state: Text };
  /** The id of whoever it harms. */
  readonly victim?: string;
  /** A `title` is a headline, and the others are details under it. */
  readonly tone?: "title" | "good" | "bad" | "note";
  readonly rolls?: readonly Breakdown[];
  readonly buttons?: readonly Button[];
  /** Folds the buttons away under this label. */
  readonly menu?: Text;
  /** Whether its buttons come and go with the state of the game, so that a host must tell it again. */
  readonly isLive?: boolean;
}

export function diceOf(label: Text, { sides, faces }: Roll): Breakdown {
  return { label, faces, die: `${faces.length > 1 ? faces.length : ""}d${sides}` };
}

export function breakdownOf<Source extends string>(
  label: Text,
  score: Score<Source>,
  nameOf: (modifier: Modifier<Source>) => Text,
): Breakdown {
  const modifiers = score.modifiers.map((modifier) => ({ label: nameOf(modifier), value: signed(modifier.value) }));
  return { ...diceOf(label, score.roll), modifiers, total: String(score.total).replace("-", "−") };
}

/** A viewer reading one card. What was hidden when it was played stays so on it. */
export interface Reader extends Viewer {
  readonly knows: (id: string) => boolean;
  readonly name: (id: string) => Text;
  /** Whether or not the reader sees it: only for what is told to everyone. */
  readonly subject: (id: string) => Subject | undefined;
  /** The name of one of a subject's weapons, compartments and the like. */
  readonly label: (id: string, part: string) => string;
  /** All of the card's events, for one whose meaning depends on what led to it. */
  readonly events: CardContent["events"];
}

export function readerOf({ subjects, events }: CardContent, viewer: Viewer): Reader {
  const subjectOf = (id: string) => subjects.find((subject) => subject.id === id);
  const sees = (id: string) => viewer.isGm || (!subjectOf(id)?.hidden && (viewer.sees(id) || !!viewer.sawLeave?.(id)));
  return {
    ...viewer,
    events,
    sees,
    subject: subjectOf,
    knows: (id) => knows(viewer, id),
    name: (id) => (sees(id) ? subjectOf(id)?.name : undefined) ?? say("card.unseen"),
    label: (id, part) => subjectOf(id)?.labels.find((label) => label.id === part)?.name ?? "?",
  };
}

export interface Typed {
  readonly type: string;
}

/** What is said of each of a game's events, so that a new one cannot go untold. `false` says nothing. */
export type Tellers<Event extends Typed, Context> = {
  readonly [Type in Event["type"]]: (
    event: Extract<Event, { readonly type: Type }>,
    context: Context,
  ) => Line | readonly Line[] | false;
};

export function hasEntryFor(table: object, event: object): boolean {
  return "type" in event && Object.hasOwn(table, String(event.type));
}

export function isToldBy<Event extends Typed, Context>(
  tellers: Tellers<Event, Context>,
  event: object,
): event is Event {
  return hasEntryFor(tellers, event);
}

export function tell<Event extends Typed, Context, Type extends Event["type"]>(
  tellers: Tellers<Event, Context>,
  event: Extract<Event, { readonly type: Type }> & { readonly type: Type },
  context: Context,
): Line[] {
  const type: Type = event.type;
  return [tellers[type](event, context) || []].flat();
}

/** Tells one stored event, or nothing if it is another game's. `place` is its index, the group of its buttons. */
export type Narrator = (event: object, reader: Reader, place: number) => readonly Line[];

export function linesOf(card: CardContent, viewer: Viewer, narrate: Narrator): Line[] {
  const reader = readerOf(card, viewer);
  return card.events.flatMap((event, place) => narrate(event, reader, place));
}
