import * as z from "zod";
import type { Subject } from "../../../presentation/core/cards.ts";
import { changeSchema, type Change } from "../../../rules/core/changes.ts";
import { formatField } from "../../../rules/core/fields.ts";
import type { Refusal } from "../../../rules/core/protocol.ts";
import type { Message, Outcome, Visibility } from "../requests.ts";

// All that the referee knows of the world. Foundry is one host, and the simulation in the tests is another.

const named = z.object({ id: z.string(), name: z.string() });
const records = z.array(z.record(z.string(), z.unknown())).default([]);

/** A card is the record of a request. It is saved before the changes, so a write cut short can be finished. */
export const cardSchema = z.object({
  format: formatField,
  game: z.string().default(""),
  status: z.enum(["applying", "applied", "undone", "failed"]).default("applying"),
  sender: z.string().default(""),
  /** The id of the request that it answers. */
  request: z.string().default(""),
  /** Its place among the cards: one more than the last that its referee had seen. */
  number: z.int().min(0).default(0),
  /** As they were given. */
  commands: records,
  events: records,
  /** Why some of the request's commands were not played. */
  refusals: records,
  changes: z.array(changeSchema).default([]),
  subjects: z.array(named.extend({ hidden: z.boolean(), labels: z.array(named) })).default([]),
  /** JSON that later commands change, for a card that gathers several people's rolls. */
  state: z.string().default(""),
  /** The groups of buttons that have been used. */
  settled: z.array(z.string()).default([]),
});
export type Card = z.output<typeof cardSchema>;

/** `author` is the user whose tab refereed it, or null once that user has been deleted. */
export type SavedCard = Card & { readonly author: string | null };

/** What the card log keeps of a card. It is stored plain, so that it can be read without the rest. */
export interface Heading extends Pick<Card, "number" | "request"> {
  readonly id: string;
  status: Card["status"] | undefined;
}

/** The `game` of a card that records an undo. It has no events, so it is shown to nobody. */
export const UNDO = "undo";

export const uuidOfCard = (id: string) => `ChatMessage.${id}`;
export const cardIdIn = (uuid: string) => /^ChatMessage\.(\w+)$/.exec(uuid)?.[1];

/** What some commands come to, before anything is written. */
export interface Ruling {
  readonly events: readonly object[];
  /** The events whose dice anyone may see. */
  readonly openEvents: readonly object[];
  readonly refusals: readonly Refusal[];
  readonly changes: readonly Change[];
  readonly subjects: readonly Subject[];
}

/** A card that is yet to be saved. */
export interface Draft extends Ruling, Pick<Card, "game" | "sender" | "request"> {
  readonly commands: readonly unknown[];
  readonly visibility: Visibility;
  /** The card whose button was pressed. */
  readonly follows?: string | undefined;
}

/** Where a value is stored. */
export type Place = Pick<Change, "document" | "path">;

/** A write by anyone, as every tab hears of it, in the server's order. */
export interface Write {
  /** For a document made or removed inside another, this is the parent. */
  readonly document: string;
  readonly sets: (path: string) => boolean;
  /** The stamp given to `Storage.write`. A change made by hand has none. */
  readonly stamp: string | undefined;
}

/** This tab's copy of the world. Any write may fail, land late or never be answered. */
export interface Storage {
  readonly exists: (document: string) => boolean;
  /** A copy, which later writes leave alone. */
  readonly valueAt: (place: Place) => unknown;
  readonly mayWrite: (user: string | null, document: string) => boolean;
  /** The whole that a name is part of, such as the actor of a token or an item. Other words come back as they are. */
  readonly wholeOf: (name: string) => string;
  /** Of every card, in any order. They are new objects, which the log keeps. */
  readonly headings: () => Heading[];
  /** Undefined if it is gone or cannot be read. */
  readonly cardAt: (id: string) => SavedCard | undefined;
  readonly createCard: (id: string, number: number, draft: Draft) => Promise<unknown>;
  readonly deleteCard: (id: string) => Promise<unknown>;
  /** Stores each change's `after`, whatever is there. */
  readonly write: (changes: readonly Change[], stamp: string) => Promise<unknown>;
  readonly onWrite: (listener: (write: Write) => void) => void;
}

/** Reaches the other open tabs, or fails to. The sender is the user that the server names. */
export interface Transport {
  readonly broadcast: (message: Message) => void;
  readonly onMessage: (listener: (message: Message, sender: string) => void) => void;
}

export interface Users {
  readonly self: () => string;
  readonly activeGm: () => string | undefined;
  readonly isGm: (user: string) => boolean;
  readonly isOnline: (user: string | null) => boolean;
  readonly electedTabOf: (user: string) => string | undefined;
  readonly elect: (tab: string) => Promise<unknown>;
  /** Calls back when a user comes or goes, or a tab is elected. */
  readonly onChange: (listener: () => void) => void;
}

/** The rules. `judge` and `changesToUndo` throw their refusals. */
export interface Games {
  /** Tells whether there was anything to wait for. */
  readonly load: (game: string) => Promise<boolean>;
  readonly judge: (game: string, commands: readonly unknown[], sender: string, card: string) => Ruling;
  /** A card's changes, as an undo should see them now. */
  readonly changesToUndo: (card: Card) => readonly Change[];
}

export interface Host {
  readonly tab: string;
  readonly storage: Storage;
  readonly transport: Transport;
  readonly users: Users;
  readonly games: Games;
  readonly sleep: (milliseconds: number) => Promise<void>;
  readonly newId: () => string;
  /** Tells this user what became of a request, after they had been told that it was not done. */
  readonly tellLate: (outcome: Outcome) => void;
  readonly logFailure: (error: unknown) => void;
  readonly logBug: (error: unknown) => void;
}
