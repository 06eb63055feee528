import { Refused } from "../refusals.ts";
import { trustedCardOf } from "./cards.ts";
import { isElected, isReferee } from "./election.ts";
import { discard, finish, whileWriting, WRITING } from "./journal.ts";
import { isUnfinished, onCardChange, rivalsOf, unfinishedCards } from "./ledger.ts";
import { isAnswered } from "./roll-call.ts";
import { stands } from "./writes.ts";

/** Taking a card from a tab that is only slow could write over later cards, so its silence must be a long one. */
const CALLS = { authorOnline: 4, authorGone: 1 };
const ASK_AGAIN_MS = 1000;

/** Of two rivals, the one that has begun to write is the one that won, so it comes first. */
function pendingCards() {
  const pending = unfinishedCards().flatMap((message) => {
    const changes = trustedCardOf(message)?.changes;
    return changes ? [{ message, changes, written: changes.filter((change) => stands(change, "after")).length }] : [];
  });
  return pending.sort((one, other) => other.written - one.written);
}

/** Whether the pending cards stand still and no tab is writing. If one is, this waits for it a moment. */
function areAbandoned(): Promise<boolean> {
  const isAuthorOnline = pendingCards().some(({ message }) => message.author?.active);
  return new Promise((resolve) => {
    const end = (result: boolean) => {
      stopWatching();
      resolve(result);
    };
    const stopWatching = onCardChange(() => end(false));
    void isAnswered(WRITING, isAuthorOnline ? CALLS.authorOnline : CALLS.authorGone).then((isWriting) =>
      isWriting ? setTimeout(end, ASK_AGAIN_MS, false) : end(true),
    );
  });
}

async function takeOver(): Promise<void> {
  for (const { message, changes } of pendingCards()) {
    if (!isReferee() || !isElected() || !message.canUserModify(game.user, "update")) throw new Refused("blocked");
    await (rivalsOf(message).every(isUnfinished) ? finish(message, changes) : discard(message));
  }
}

/** Waits for another tab to finish its card, or finishes what a failed write or a referee who left cut short. */
export async function recover(): Promise<void> {
  while (isReferee() && pendingCards().length > 0) {
    if (await areAbandoned()) await whileWriting(takeOver);
  }
}

/** The GM's way out when a card can be neither finished nor taken back. What it has changed stays changed. */
export async function giveUpPendingCards(isAgreed: () => Promise<boolean>): Promise<boolean> {
  const stuck = pendingCards().map(({ message }) => message);
  if (stuck.length > 0 && !(await isAgreed())) return false;
  // Play may have gone on while the GM was asked.
  for (const message of stuck.filter(isUnfinished)) await message.delete();
  return true;
}
