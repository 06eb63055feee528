import { amendArchived, archivedFights, removeArchived } from "../../documents/archive/list.ts";
import { finishPuttingAway, putAway, withEarlier } from "../../documents/archive/putting-away.ts";
import type { ChatFight } from "../../documents/autopilot/chat-fight.ts";
import { chatCards, fightsIn } from "../../documents/autopilot/chat-fights.ts";
import { confirm } from "../../documents/orders.ts";
import { asRefusal, Refused } from "../../documents/refusals.ts";
import { inform, refusalText, text, warn } from "../../documents/text.ts";
import type { ArchivedFight } from "../../rules/autopilot/archive.ts";
import { replayViewOf } from "./replay-steps.ts";

// What the GM is asked and told when they put a fight away, or change one that was.

let isBusy = false;

/** Runs one job at a time, and tells of its refusal. */
export async function orWarn<Value>(job: () => Promise<Value>): Promise<Value | undefined> {
  if (isBusy) return undefined;
  isBusy = true;
  try {
    return await job();
  } catch (error) {
    warn(refusalText(asRefusal(error).refusal));
    return undefined;
  } finally {
    isBusy = false;
  }
}

export async function finish(fight: ArchivedFight): Promise<void> {
  await finishPuttingAway(fight);
  inform(text("archive.done", { name: fight.name }));
}

function dueNow(isWanted: (fight: ChatFight) => boolean) {
  const chat = chatCards();
  const all = fightsIn(chat);
  const fight = all.findLast((each) => each.isOver && isWanted(each));
  return fight && { chat, fight, due: withEarlier(fight, all) };
}

async function putAwayIfAgreed(isWanted: (fight: ChatFight) => boolean): Promise<string | undefined> {
  const interrupted = archivedFights().filter(({ leftover }) => leftover.length > 0);
  for (const fight of interrupted) await finish(fight);

  const asked = dueNow(isWanted);
  if (!asked && interrupted.length > 0) return undefined;
  if (!asked) throw new Refused({ code: "noFinishedFight" });
  const [{ name, cards }, count] = [asked.fight, asked.due.length - 1];
  const sentences = [
    text("archive.question", { name, count: cards.length }),
    count ? text("archive.earlier", { count }) : [],
  ];
  if (!(await confirm(text("archive.putAway"), sentences.flat().join(" ")))) return undefined;

  // Play went on while the question was open.
  const agreed = dueNow((fight) => fight.cards[0]?.id === cards[0]?.id);
  if (!agreed) throw new Refused({ code: "noFinishedFight" });
  const recorded = agreed.due.map((fight) => ({ fight, recording: fight.record() }));
  // No card goes for a replay that the window would refuse.
  for (const { recording } of recorded) replayViewOf(JSON.parse(JSON.stringify(recording)));
  let id: string | undefined;
  for (const { fight, recording } of recorded) id = await putAway(fight, recording, agreed.chat);
  inform(text("archive.done", { name }));
  return id;
}

/** Puts away the latest finished fight that is wanted, and gives its id in the list. */
export function askToPutAway(isWanted: (fight: ChatFight) => boolean): Promise<string | undefined> {
  return orWarn(() => putAwayIfAgreed(isWanted));
}

export async function toggleSharing({ id, name, isShared }: ArchivedFight): Promise<void> {
  const isAgreed = isShared || (await confirm(text("archive.share"), text("archive.shareQuestion", { name })));
  if (isAgreed) await amendArchived(id, { isShared: !isShared });
}

export async function askToRemove({ id, name }: ArchivedFight): Promise<void> {
  if (await confirm(text("archive.remove"), text("archive.removeQuestion", { name }))) await removeArchived(id);
}
