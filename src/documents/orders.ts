import { LIMITS, type Limit } from "../rules/core/protocol.ts";
import { chosenVisibility } from "./foundry/versions.ts";
import { giveUpPendingCards } from "./referee/recovery.ts";
import { submit } from "./referee/relay.ts";
import type { Offer, Order, Outcome } from "./referee/requests.ts";
import { refusalText, text, warn } from "./text.ts";

const underWay = new Map<string, Promise<Outcome>>();

/** A second press while the first is on its way is the same press. It waits as long, and has nothing to tell. */
export async function submitOnce(order: Order): Promise<Outcome> {
  const key = JSON.stringify(order);
  const first = underWay.get(key);
  if (first) return first.then(() => ({ done: false, refusals: [] }));
  const outcome = submit(order).finally(() => underWay.delete(key));
  underWay.set(key, outcome);
  return outcome;
}

function report({ done, refusals }: Outcome): boolean {
  for (const message of new Set(refusals.map(refusalText))) warn(message);
  return done;
}

export async function confirm(title: string, question: string): Promise<boolean> {
  const content = `<p>${foundry.utils.escapeHTML(question)}</p>`;
  return (await foundry.applications.api.DialogV2.confirm({ window: { title }, content, rejectClose: false })) === true;
}

/** A card that cannot be finished holds up the whole table, so the GM may give it up and go on. */
async function submitUnblocked(order: Order): Promise<Outcome> {
  const outcome = await submitOnce(order);
  if (!game.user.isGM || outcome.refusals[0]?.code !== "blocked") return outcome;
  const ask = () => confirm(text("referee.giveUp.title"), text("referee.giveUp.question"));
  return (await giveUpPendingCards(ask)) ? submitOnce(order) : outcome;
}

/** Gives commands on behalf of this user, and tells them of any refusal. The GM is offered an override. */
export async function give(
  gameName: string,
  commands: readonly { readonly type: string; readonly override?: readonly Limit[] | undefined }[],
  from?: Offer,
  visibility = chosenVisibility(),
): Promise<boolean> {
  const order = { kind: "play", game: gameName, visibility, ...(from && { from }) } as const;
  const outcome = await submitUnblocked({ ...order, commands: [...commands] });
  const [refusal] = outcome.refusals;
  if (outcome.done || !game.user.isGM || !refusal?.limit || commands.length > 1) return report(outcome);
  const question = text("override.question", { reason: refusalText(refusal) });
  if (!(await confirm(text("override.title"), question))) return false;
  return report(
    await submitOnce({ ...order, commands: commands.map((command) => ({ ...command, override: LIMITS })) }),
  );
}

export async function undoCard(card: string): Promise<boolean> {
  return report(await submitUnblocked({ kind: "undo", card }));
}
