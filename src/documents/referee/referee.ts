import type { Change } from "../../rules/core/changes.ts";
import { Refused } from "../refusals.ts";
import { audienceFor, audienceOf, cardAt, cardOf, postCard, type Audience } from "./cards.ts";
import { judgeOf, requireOwnership } from "./games.ts";
import { finish, recover, undo } from "./journal.ts";
import type { Offer, Outcome, PlayOrder, Request } from "./requests.ts";

const REMEMBERED_REQUESTS = 500;
const DONE: Outcome = { done: true, refusals: [] };

let queue: Promise<unknown> = Promise.resolve();
const answered = new Map<string, Promise<Outcome>>();

function outcomeOfError(error: unknown): Outcome {
  if (error instanceof Refused) return { done: false, refusals: [error.refusal] };
  console.error(error);
  return { done: false, refusals: [{ code: "unexpected" }] };
}

/** Runs one job at a time, each on documents that no earlier job has left half written. */
export function enqueue(job: () => Promise<Outcome>): Promise<Outcome> {
  const outcome = queue.then(recover).then(job).catch(outcomeOfError);
  queue = outcome;
  return outcome;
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

/** Judges, records and writes. Call it only from a job in the queue. */
export async function play(id: string, order: PlayOrder, sender: User.Implementation): Promise<Outcome> {
  const offer = order.from && takeUp(order.from);
  const ruling = judgeOf(order.game)(order.commands, sender, `ChatMessage.${id}`);
  if (ruling.events.length === 0) return { done: false, refusals: ruling.refusals };

  const chosen = audienceFor(ruling.openEvents.length > 0 ? order.visibility : "blind", sender);
  // What follows from a secret card stays as secret.
  const audience = offer && offer.audience.whisper.length > 0 ? offer.audience : chosen;
  const changes = [...ruling.changes, ...(offer ? [offer.change] : [])];
  const card = { game: order.game, sender: sender.id ?? "", changes };
  const message = await postCard(id, card, ruling, audience).catch((error: unknown) => {
    console.warn("Déimos: a card could not be saved", error);
    throw new Refused("writeFailed");
  });
  if (!(await finish(message))) throw new Refused("writeFailed");
  return { done: true, refusals: ruling.refusals, card: id };
}

/** The outcome of a request that already has a card. */
export function outcomeOnRecord(id: string): Outcome | undefined {
  const status = cardOf(game.messages.get(id))?.status;
  if (status === "failed") return { done: false, refusals: [{ code: "writeFailed" }], card: id };
  if (status === "applying") return { done: false, refusals: [{ code: "interrupted" }], card: id };
  return status && { ...DONE, card: id };
}

async function run({ id, order }: Request, sender: User.Implementation): Promise<Outcome> {
  if (order.kind === "play") return outcomeOnRecord(id) ?? play(id, order, sender);
  if (!sender.isGM) throw new Refused("gmOnly");
  await undo(order.card);
  return DONE;
}

/** Referees a request in this tab. A repeated id gets the first one's answer. */
export function referee(request: Request, sender: User.Implementation): Promise<Outcome> {
  const outcome = answered.get(request.id) ?? enqueue(() => run(request, sender));
  answered.set(request.id, outcome);
  const [oldest] = answered.keys();
  if (oldest !== undefined && answered.size > REMEMBERED_REQUESTS) answered.delete(oldest);
  return outcome;
}
