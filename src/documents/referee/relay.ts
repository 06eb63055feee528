import { malformed } from "../../rules/core/protocol.ts";
import { broadcast, listen } from "./channel.ts";
import { answerPings, claimElection, isElected, winsElection } from "./election.ts";
import { trackUnfinishedCards } from "./journal.ts";
import { outcomeOnRecord, referee } from "./referee.ts";
import { requestSchema, type Order, type Outcome, type Request } from "./requests.ts";

const RESEND_AFTER_MS = 3000;
const MOST_SENDS = 6;

const waiting = new Map<string, (outcome: Outcome) => void>();

async function isReferee(): Promise<boolean> {
  return game.user.isActiveGM && (await winsElection());
}

function answerTo(request: Request): Promise<Outcome | undefined> {
  return new Promise((resolve) => {
    waiting.set(request.id, resolve);
    setTimeout(() => resolve(undefined), RESEND_AFTER_MS);
    broadcast({ kind: "request", request });
  });
}

/** The same request is sent again until it is answered, since the referee may be reloading or changing hands. */
async function deliver(request: Request): Promise<Outcome> {
  for (let sends = 0; sends < MOST_SENDS; sends++) {
    if (!game.users.activeGM) return outcomeOnRecord(request.id) ?? referee(request, game.user);
    if (await isReferee()) return referee(request, game.user);
    const outcome = await answerTo(request);
    if (outcome) return outcome;
  }
  return outcomeOnRecord(request.id) ?? { done: false, refusals: [{ code: "noAnswer" }] };
}

/** Takes an order to the referee: the active GM's elected tab, or this one when no GM is online. */
export async function submit(order: Order): Promise<Outcome> {
  const request = requestSchema.safeParse({ id: foundry.utils.randomID(), order });
  if (!request.success) return { done: false, refusals: [malformed(request.error)] };
  return deliver(request.data).finally(() => waiting.delete(request.data.id));
}

async function serve(request: Request, sender: User.Implementation): Promise<void> {
  // Waiting only when there is an election to hold keeps requests in the order of their arrival.
  if (!game.user.isActiveGM || !(isElected() || (await winsElection()))) return;
  broadcast({ kind: "outcome", id: request.id, outcome: await referee(request, sender) });
}

export async function startRelay(): Promise<void> {
  trackUnfinishedCards();
  answerPings();
  listen((message, sender) => {
    if (message.kind === "request") void serve(message.request, sender);
    if (message.kind === "outcome" && sender.isGM) waiting.get(message.id)?.(message.outcome);
  });
  // The newest tab is the one that the GM is looking at.
  if (game.user.isGM) await claimElection();
}
