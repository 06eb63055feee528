import { broadcast, listen } from "./channel.ts";

// A user can have several tabs open. The one named in the user's flag makes the automatic writes.

const PING_WAIT_MS = 2500;
const thisTab = `${Date.now()}-${Math.random()}`;

let onPong: (() => void) | undefined;
let election: Promise<void> | undefined;

function electedTab(): string | undefined {
  return game.user.getFlag("deimos", "tab");
}

async function claim(): Promise<void> {
  await game.user.setFlag("deimos", "tab", thisTab);
}

function hold(contest: () => Promise<void>): Promise<void> {
  return (election ??= contest().finally(() => (election = undefined)));
}

export function claimElection(): Promise<void> {
  return hold(claim);
}

function answers(tab: string): Promise<boolean> {
  return new Promise((resolve) => {
    onPong = () => resolve(true);
    setTimeout(() => resolve(false), PING_WAIT_MS);
    broadcast({ kind: "ping", tab });
  });
}

async function replaceClosedTab(): Promise<void> {
  const tab = electedTab();
  const isOpen = tab !== undefined && (await answers(tab));
  // Another tab may have taken over while this one waited.
  if (!isOpen && electedTab() === tab) await claim();
}

export function isElected(): boolean {
  return electedTab() === thisTab;
}

/** Whether this is the user's elected tab. It takes over from one that no longer answers. */
export async function winsElection(): Promise<boolean> {
  if (!isElected()) await hold(replaceClosedTab);
  return isElected();
}

export function answerPings(): void {
  listen((message, sender) => {
    if (!sender.isSelf) return;
    if (message.kind === "ping" && message.tab === thisTab) broadcast({ kind: "pong", tab: thisTab });
    if (message.kind === "pong" && message.tab === electedTab()) onPong?.();
  });
}
