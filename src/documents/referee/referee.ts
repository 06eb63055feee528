import type { Change } from "../../rules/core/changes.ts";
import { Refused } from "../refusals.ts";
import { audienceFor, audienceOf, cardAt, cardOf, UNDO, type Audience, type Draft } from "./cards.ts";
import { isReferee } from "./election.ts";
import { judgeOf, loadGame, requireOwnership } from "./games.ts";
import { commit, Overtaken } from "./journal.ts";
import { cardOfRequest } from "./ledger.ts";
import { recover } from "./recovery.ts";
import { outcomeSchema, refused, type Offer, type Outcome, type PlayOrder, type Request } from "./requests.ts";
import { changesToUndo } from "./undo.ts";

const MOST_RULINGS = 20;

type Job = () => Promise<Outcome>;

let queue: Promise<unknown> = Promise.resolve();

async function run(job: Job): Promise<Outcome | undefined> {
  for (let rulings = 0; rulings < MOST_RULINGS; rulings++) {
    try {
      await recover();
      return isReferee() ? await job() : undefined;
    } catch (error) {
      if (error instanceof Overtaken) continue;
      if (error instanceof Refused) return isReferee() ? { done: false, refusals: [error.refusal] } : undefined;
      console.error(error);
      return refused("unexpected");
    }
  }
  return refused("writeFailed");
}

/**
 * Runs one job at a time, each on documents that no earlier job has left half written. A job may be run again, if it
 * is overtaken. There is no outcome if another tab has become the referee.
 */
export function enqueue(job: Job): Promise<Outcome | undefined> {
  const outcome = queue.then(() => run(job));
  queue = outcome;
  return outcome;
}

/** The outcome of a request that has a card. It outranks anything that a tab remembers. */
export function outcomeOnRecord(id: string): Outcome | undefined {
  const message = cardOfRequest(id);
  const [card, named] = [cardOf(message), { card: message?.id ?? "" }];
  if (card?.status === "failed") return { ...refused("writeFailed"), ...named };
  if (card?.status === "applying") return { ...refused("interrupted"), ...named };
  return card && { done: true, refusals: outcomeSchema.shape.refusals.safeParse(card.refusals).data ?? [], ...named };
}

/** Using a card's button is one more change, so it is saved, undone and kept from repeating like any other. */
function takeUp({ card: id, slot }: Offer): { change: Change; audience: Audience } {
  const { message, card } = cardAt(id);
  if (card.status !== "applied") throw new Refused("cardNotApplied");
  if (card.settled.includes(slot)) throw new Refused("cardSettled");
  const document = `ChatMessage.${id}`;
  requireOwnership([document]);
  const change = { document, path: "system.settled", before: card.settled, after: [...card.settled, slot] };
  return { change, audience: audienceOf(message) };
}

function draftOfPlay(id: string, order: PlayOrder, sender: User.Implementation): Draft {
  const offer = order.from && takeUp(order.from);
  const { openEvents, ...ruling } = judgeOf(order.game)(order.commands, sender, `ChatMessage.${id}`);
  const chosen = audienceFor(openEvents.length > 0 ? order.visibility : "blind", sender);
  // What follows from a secret card stays as secret.
  const audience = offer && offer.audience.whisper.length > 0 ? offer.audience : chosen;
  const changes = [...ruling.changes, ...(offer ? [offer.change] : [])];
  return { id, card: { ...ruling, game: order.game, commands: order.commands, changes }, openEvents, audience };
}

function draftOfUndo(id: string, undone: string, sender: User.Implementation): Draft {
  if (!sender.isGM) throw new Refused("gmOnly");
  const card = { game: UNDO, changes: changesToUndo(undone), events: [], subjects: [], refusals: [] };
  return { id, card, openEvents: [], audience: audienceFor("private", sender) };
}

/** Judges, records and writes, unless the request has a card already. Call it only from a job in the queue. */
export async function play({ id: request, order }: Request, sender: User.Implementation): Promise<Outcome> {
  // The documents may have changed during the wait.
  if (order.kind === "play" && (await loadGame(order.game))) throw new Overtaken();
  if (!cardOfRequest(request)) {
    const id = foundry.utils.randomID();
    const draft = order.kind === "play" ? draftOfPlay(id, order, sender) : draftOfUndo(id, order.card, sender);
    if (order.kind === "play" && draft.card.events.length === 0) return { done: false, refusals: draft.card.refusals };
    await commit({ ...draft, card: { ...draft.card, request, sender: sender.id ?? "" } });
  }
  return outcomeOnRecord(request) ?? refused("cardGone");
}
