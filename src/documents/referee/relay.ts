import { malformed } from "../../rules/core/protocol.ts";
import { refusalText, text, warn } from "../text.ts";
import { broadcast, listen } from "./channel.ts";
import { openDesk, take, withdraw } from "./desk.ts";
import { claimElection, isReferee, onHandover, refereeTab, takesCharge, thisTab } from "./election.ts";
import { cardOfRequest, isUnfinished, keepLedger, onCardChange } from "./ledger.ts";
import { outcomeOnRecord } from "./referee.ts";
import { refused, requestSchema, type Order, type Outcome, type Request } from "./requests.ts";
import { answerCalls } from "./roll-call.ts";

// The sender's end of the relay.

const RESEND_AFTER_MS = 3000;
const MOST_SENDS = 6;
const REMEMBERED_REFUSALS = 50;

const waiting = new Map<string, { readonly request: Request; readonly settle: (outcome: Outcome) => void }>();
/** The latest requests that were answered "not done" with no finished card, for which one could still arrive. */
let inDoubt: string[] = [];

function finalOutcomeOf(id: string): Outcome | undefined {
  const message = cardOfRequest(id);
  return message && !isUnfinished(message) ? outcomeOnRecord(id) : undefined;
}

/** A former referee's refusal does not count, since the request has gone on to the next, who may play it. */
function hear(id: string, tab: string, outcome: Outcome | undefined): void {
  if (outcome && tab === refereeTab()) waiting.get(id)?.settle(outcome);
}

function send(request: Request): void {
  if (isReferee()) return void take(request, game.user).then((outcome) => hear(request.id, thisTab, outcome));
  broadcast({ kind: "request", request });
  void takesCharge();
}

/** The same request is sent again until it is answered, since the referee may be reloading or changing hands. */
async function deliver(request: Request): Promise<Outcome> {
  const { id } = request;
  for (let sends = 0; sends < MOST_SENDS; sends++) {
    const outcome = await new Promise<Outcome | undefined>((settle) => {
      waiting.set(id, { request, settle });
      setTimeout(() => settle(undefined), RESEND_AFTER_MS);
      send(request);
    });
    if (outcome) return outcome;
  }
  withdraw(id, game.user);
  broadcast({ kind: "withdrawal", id });
  return outcomeOnRecord(id) ?? refused("noAnswer");
}

/** Takes an order to the referee, and brings back what became of it. */
export async function submit(order: Order): Promise<Outcome> {
  const id = foundry.utils.randomID();
  const request = requestSchema.safeParse({ id, order });
  if (!request.success) return { done: false, refusals: [malformed(request.error)] };
  const outcome = await deliver(request.data);
  waiting.delete(id);
  const final = finalOutcomeOf(id);
  if (!final) inDoubt = [...inDoubt, id].slice(-REMEMBERED_REFUSALS);
  return final ?? outcome;
}

/** A finished card is the last word on its request, even for a sender who was told something else. */
function readCards(): void {
  for (const [id, { settle }] of waiting) {
    const outcome = finalOutcomeOf(id);
    if (outcome) settle(outcome);
  }
  inDoubt = inDoubt.filter((id) => {
    const outcome = finalOutcomeOf(id);
    if (outcome?.done) ui.notifications.info(text("referee.playedLate"));
    for (const refusal of outcome?.refusals ?? []) warn(refusalText(refusal));
    return !outcome;
  });
}

export async function startRelay(): Promise<void> {
  keepLedger();
  answerCalls();
  openDesk();
  listen((message, sender) => {
    if (message.kind === "outcome" && sender.isGM) hear(message.id, message.tab, message.outcome);
  });
  onCardChange(readCards);
  onHandover(() => waiting.forEach(({ request }) => send(request)));
  // The newest tab is the one that the GM is looking at.
  if (game.user.isGM) await claimElection();
}
