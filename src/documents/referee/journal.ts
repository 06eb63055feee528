import { reversed, type Change } from "../../rules/core/changes.ts";
import { Refused } from "../refusals.ts";
import { postCard, setStatus, type Draft } from "./cards.ts";
import { isUnfinished, nextNumber, rivalsOf } from "./ledger.ts";
import { answerTo } from "./roll-call.ts";
import { stands, write } from "./writes.ts";

// Foundry has no transactions. A card is saved before its changes, and stays `applying` until all or none are in place.

const MOST_TRIES = 3;

/** The name that a tab answers to while it has a card in hand, so that no other finishes the same card. */
export const WRITING = "writing";

/** The documents changed between the ruling and its card, so the request must be judged again. */
export class Overtaken extends Error {}

export async function whileWriting<Result>(work: () => Promise<Result>): Promise<Result> {
  const release = answerTo(WRITING);
  return work().finally(release);
}

function warnOf(error: unknown): void {
  console.warn("Déimos: a card could not be saved", error);
}

/** A step that must not be left out. If it still fails, the card stays unfinished until it is recovered. */
async function insist(step: () => Promise<unknown>, isDone: () => boolean): Promise<void> {
  for (let tries = 0; !isDone(); tries++) {
    if (tries === MOST_TRIES) throw new Refused("blocked");
    await step().catch(warnOf);
  }
}

/** Takes away a card that has written nothing. */
export function discard(message: ChatMessage.Implementation): Promise<void> {
  return insist(
    () => message.delete(),
    () => !isUnfinished(message),
  );
}

/** Takes a card's changes all the way, or else all the way back. */
export async function finish(message: ChatMessage.Implementation, changes: readonly Change[]): Promise<void> {
  const isDone = await write(changes);
  // A tab that was silent for too long may wake to find its card finished by another.
  const isFinished = () => !isUnfinished(message);
  const isTakenBack = () => isFinished() || !changes.some((change) => stands(change, "after"));
  if (!isDone) await insist(() => write(reversed(changes)), isTakenBack);
  await insist(() => setStatus(message, isDone ? "applied" : "failed"), isFinished);
}

/**
 * Saves a card, and then its changes. Call it as soon as they are judged, with no wait between. When the referee
 * changes, two tabs can give the same number to a card. The first to reach the server wins, and every tab sees which.
 */
export function commit(draft: Draft): Promise<void> {
  return whileWriting(async () => {
    await postCard(draft, nextNumber()).catch(warnOf);
    const message = game.messages.get(draft.id);
    if (!message) throw new Refused("writeFailed");
    const { changes } = draft.card;
    if (rivalsOf(message)[0] === message && changes.every((change) => stands(change, "before"))) {
      return finish(message, changes);
    }
    await discard(message);
    throw new Overtaken();
  });
}
