import { embeddedIn, isSame, type Change } from "../../../rules/core/changes.ts";
import {
  cardIdIn,
  cardSchema,
  uuidOfCard,
  type Heading,
  type Place,
  type SavedCard,
  type Storage,
  type Write,
} from "./host.ts";

// Foundry has no locks, and a write cannot be called back. But every tab hears of every write in the same order, so all
// of them can agree on which writes count. One that does not is a stray: the value that it replaced stays the accepted
// one, and the referee puts it back.

/** A tab watches the values of this many of the latest cards. Unpacking them takes time, so most wait for the first write. */
const WATCHED = { atLoad: 20, atFirstWrite: 200 };
const STATUS = "system.status";

type Status = SavedCard["status"];

interface Watched extends Place {
  stored: unknown;
  accepted: unknown;
}

export function statusChange(card: string, before: Status, after: Status): Change {
  return { document: uuidOfCard(card), path: STATUS, before, after };
}

/** Of a document made or removed, only its presence is compared. */
function isSameAt(place: Place, one: unknown, other: unknown): boolean {
  return isSame(one, other) || (!!embeddedIn(place) && !one === !other);
}

/** The accepted values of the places that cards have changed. */
function watchValues(storage: Storage) {
  const watched = new Map<string, Map<string, Watched>>();
  const strays = new Set<Watched>();

  function settle(value: Watched, stored: unknown, counts: boolean): void {
    value.stored = stored;
    // A missing value cannot be written back.
    if (counts || value.accepted === undefined) value.accepted = stored;
    if (isSameAt(value, stored, value.accepted)) strays.delete(value);
    else strays.add(value);
  }

  /** `known` is the value before a write that has just landed. */
  function watch({ document, path }: Place, known?: unknown): void {
    const values = watched.get(document) ?? new Map<string, Watched>();
    if (values.has(path)) return;
    // A value and a part of it would each undo the other's repair.
    for (const [other, value] of values) {
      if (!path.startsWith(`${other}.`) && !other.startsWith(`${path}.`)) continue;
      values.delete(other);
      strays.delete(value);
    }
    const stored = known ?? storage.valueAt({ document, path });
    watched.set(document, values.set(path, { document, path, stored, accepted: stored }));
  }

  /** A change that came with no write to judge is accepted. */
  function acceptedAt(place: Place): unknown {
    const [value, stored] = [watched.get(place.document)?.get(place.path), storage.valueAt(place)];
    if (value && !isSameAt(value, stored, value.stored)) settle(value, stored, true);
    return value ? value.accepted : stored;
  }

  function hear({ document, sets }: Write, counts: (value: Watched, stored: unknown) => boolean): void {
    for (const value of watched.get(document)?.values() ?? []) {
      if (!sets(value.path)) continue;
      const stored = storage.valueAt(value);
      settle(value, stored, counts(value, stored));
    }
  }

  /** The changes that would put back what strays have overwritten. */
  function repairs(): Change[] {
    [...strays].forEach(acceptedAt);
    return [...strays].map(({ stored, accepted, ...place }) => ({ ...place, before: stored, after: accepted }));
  }

  function forget(): void {
    watched.clear();
    strays.clear();
  }

  return { watch, acceptedAt, hear, repairs, forget };
}

/** An index of the chat's cards, so that a request costs the same however long the campaign has run. */
export function createCardLog(storage: Storage) {
  const values = watchValues(storage);
  /** By number. Clocks differ, so timestamps are no guide. */
  let entries: Heading[] = [];
  const byId = new Map<string, Heading>();
  /** A request stays played when its finished card is deleted. */
  const byRequest = new Map<string, Heading>();
  /** The cards that are still `applying`. */
  const open = new Map<string, SavedCard>();
  /** The cards that were judged from a state that had changed by the time they were saved. They write nothing. */
  const stale = new Set<string>();
  let hasHeard = false;
  const listeners = new Set<(finished?: Readonly<Heading>) => void>();

  /** Whether the accepted value is the change's old or new one. Neither is true of a deleted document. */
  function holds(change: Change, side: "before" | "after"): boolean {
    return storage.exists(change.document) && isSameAt(change, values.acceptedAt(change), change[side]);
  }

  const countWritten = (changes: readonly Change[]) => changes.filter((change) => holds(change, "after")).length;
  const fieldOf = (id: string, path: string) => values.acceptedAt({ document: uuidOfCard(id), path });
  const statusOf = (id: string) => cardSchema.shape.status.safeParse(fieldOf(id, STATUS)).data;
  const numberOf = (id: string) => Number(fieldOf(id, "system.number")) || 0;
  const nextNumber = () => (entries.at(-1)?.number ?? 0) + 1;

  function entryOf(id: string): Heading {
    return { id, number: numberOf(id), request: String(fieldOf(id, "system.request")), status: statusOf(id) };
  }

  /** A player can write any message of their own, so a card counts only for what its author could change by hand. */
  function trustedCardAt(id: string) {
    const card = storage.cardAt(id);
    return card?.changes.every(({ document }) => storage.mayWrite(card.author, document)) ? card : undefined;
  }

  function noteStatus(entry: Heading): void {
    entry.status = statusOf(entry.id);
    const card = entry.status === "applying" ? trustedCardAt(entry.id) : undefined;
    if (card) open.set(entry.id, card);
    else open.delete(entry.id);
    for (const change of card?.changes ?? []) values.watch(change);
  }

  const watchStatus = ({ id, status }: Heading) => values.watch({ document: uuidOfCard(id), path: STATUS }, status);

  function index(entry: Heading): void {
    if (entry.number >= nextNumber()) entries.push(entry);
    else entries.splice(entries.findLastIndex(({ number }) => number <= entry.number) + 1, 0, entry);
    byId.set(entry.id, entry);
    byRequest.set(entry.request, entry);
  }

  function add(entry: Heading): void {
    index(entry);
    watchStatus(entry);
    noteStatus(entry);
  }

  function remove(entry: Heading): void {
    entries.splice(entries.lastIndexOf(entry), 1);
    byId.delete(entry.id);
    open.delete(entry.id);
    if (entry.status === "applying") byRequest.delete(entry.request);
  }

  /** Takes all that is stored as accepted. Of cards with one number, the one that got furthest came first. */
  function load(): void {
    entries = [];
    for (const each of [byId, open, stale]) each.clear();
    values.forget();
    const progressOf = ({ id, status }: Heading) =>
      status === "applying" ? countWritten(storage.cardAt(id)?.changes ?? []) : Number.MAX_SAFE_INTEGER;
    const saved = storage.headings();
    for (const entry of saved.sort((one, other) => one.number - other.number || progressOf(other) - progressOf(one))) {
      if (entry.status !== "applying") index(entry);
      else if (entry.number < nextNumber() && trustedCardAt(entry.id)) stale.add(entry.id);
      else add(entry);
    }
    watchLatest(WATCHED.atLoad);
    hasHeard = false;
  }

  function watchLatest(count: number): void {
    for (const { id } of entries.slice(-count)) {
      for (const change of storage.cardAt(id)?.changes ?? []) values.watch(change);
    }
  }

  /** Of two cards judged from one state, the first to reach the server counts. */
  function admit(entry: Heading): void {
    const card = entry.status === "applying" ? trustedCardAt(entry.id) : undefined;
    const isNext = entry.number >= nextNumber() && !byRequest.has(entry.request);
    if (!card || (isNext && card.changes.every((change) => holds(change, "before")))) add(entry);
    else stale.add(entry.id);
  }

  /** A card's write counts while the card is open, and only from one of a change's two values to the other. */
  function counts(stamp: string, value: Watched, stored: unknown): boolean {
    const changes = open.get(stamp)?.changes;
    if (!changes) return false;
    if (value.document === uuidOfCard(stamp) && value.path === STATUS) {
      // Two tabs may be finishing one card, one forwards and one backwards.
      return !changes.some((change) => holds(change, stored === "applied" ? "before" : "after"));
    }
    const change = changes.find(({ document, path }) => document === value.document && path === value.path);
    const isEither = (one: unknown) => [change?.before, change?.after].some((side) => isSameAt(value, one, side));
    return !change || (isEither(value.accepted) && isEither(stored));
  }

  function hearOfCard(id: string): void {
    const [entry, exists] = [byId.get(id), storage.exists(uuidOfCard(id))];
    if (stale.has(id)) {
      if (!exists) stale.delete(id);
      // Only a card that counts is ever finished, so this tab was mistaken about it, and starts afresh.
      else if (statusOf(id) !== "applying") load();
    } else if (!entry) {
      if (exists) admit(entryOf(id));
    } else if (exists && entry.number === numberOf(id)) noteStatus(entry);
    else {
      remove(entry);
      // An old card's number can be read only once it has been upgraded.
      if (exists) add(entryOf(id));
    }
  }

  function hear(write: Write): void {
    const { stamp, document } = write;
    const id = cardIdIn(document);
    const entry = id === undefined ? undefined : byId.get(id);
    // Few of the cards that were finished before this tab loaded are ever written again.
    if (entry) watchStatus(entry);
    values.hear(write, (value, stored) => stamp === undefined || counts(stamp, value, stored));
    if (!hasHeard) watchLatest(WATCHED.atFirstWrite);
    hasHeard = true;
    if (id === undefined && stamp === undefined) return;
    const before = entry?.status;
    if (id) hearOfCard(id);
    const finished = entry?.status === before ? undefined : entry;
    for (const listener of [...listeners]) listener(finished);
  }

  /** Calls back at each write of a card or by one, with the card whose status it changed, if any. */
  function onChange(listener: (finished?: Readonly<Heading>) => void): () => void {
    listeners.add(listener);
    return () => void listeners.delete(listener);
  }

  return {
    load,
    hear,
    onChange,
    holds,
    countWritten,
    nextNumber,
    trustedCardAt,
    repairs: values.repairs,
    open,
    stale,
    ids: () => entries.map(({ id }) => id),
    ofRequest: (request: string): Readonly<Heading> | undefined => byRequest.get(request),
  };
}

export type CardLog = ReturnType<typeof createCardLog>;
