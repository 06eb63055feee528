import { broadcast, listen } from "./channel.ts";
import { isReferee, takesCharge, thisTab } from "./election.ts";
import { onCardChange, unfinishedCards } from "./ledger.ts";
import { enqueue, outcomeOnRecord, play } from "./referee.ts";
import { refused, type Outcome, type Request } from "./requests.ts";

// The referee's end of the relay.

const REMEMBERED_REQUESTS = 500;
const RECOVER_AFTER_MS = 3000;

/** The requests that this tab has taken. A refusal leaves no card, so only this keeps a repeat from being played. */
const taken = new Map<string, { readonly outcome: Promise<Outcome | undefined>; isWithdrawn: boolean }>();

function keyOf(id: string, sender: User.Implementation): string {
  return `${sender.id} ${id}`;
}

/** Referees a request in this tab. A repeat gets the first one's answer, or what its card says by now. */
export async function take(request: Request, sender: User.Implementation): Promise<Outcome | undefined> {
  const key = keyOf(request.id, sender);
  const job = async () => (taken.get(key)?.isWithdrawn ? refused("noAnswer") : play(request, sender));
  const entry = taken.get(key) ?? { outcome: enqueue(job), isWithdrawn: false };
  taken.set(key, entry);
  const [oldest] = taken.keys();
  if (oldest !== undefined && taken.size > REMEMBERED_REQUESTS) taken.delete(oldest);
  const outcome = await entry.outcome;
  if (!outcome) taken.delete(key);
  return outcome && (outcomeOnRecord(request.id) ?? outcome);
}

/** A request whose sender has stopped waiting is not begun, since they may well have given it again. */
export function withdraw(id: string, sender: User.Implementation): void {
  const entry = taken.get(keyOf(id, sender));
  if (entry) entry.isWithdrawn = true;
}

async function serve(request: Request, sender: User.Implementation): Promise<void> {
  if (!game.user.isActiveGM) return;
  // A tab that takes over waits to be asked again: the one that it replaces may have refused this very request.
  if (!isReferee()) return void takesCharge();
  const outcome = await take(request, sender);
  if (outcome) broadcast({ kind: "outcome", id: request.id, tab: thisTab, outcome });
}

/** Every job begins with recovery, even this one. */
const nothing = () => Promise.resolve({ done: true, refusals: [] });

let isWatching = false;

/** Sees that no card stays unfinished for want of a next command. */
function watchUnfinishedCards(): void {
  if (isWatching || unfinishedCards().length === 0) return;
  isWatching = true;
  const look = async () => {
    if (unfinishedCards().length > 0 && (await takesCharge())) await enqueue(nothing);
    isWatching = false;
    watchUnfinishedCards();
  };
  setTimeout(() => void look(), RECOVER_AFTER_MS);
}

export function openDesk(): void {
  listen((message, sender) => {
    if (message.kind === "request") void serve(message.request, sender);
    if (message.kind === "withdrawal") withdraw(message.id, sender);
  });
  onCardChange(watchUnfinishedCards);
  watchUnfinishedCards();
}
