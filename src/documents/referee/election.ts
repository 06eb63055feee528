import { answerTo, isAnswered } from "./roll-call.ts";

// A user can have several tabs open. The one named in the user's flag makes the automatic writes.

const CALLS = 2;

export const thisTab = `${Date.now()}-${Math.random()}`;
answerTo(thisTab);

let election: Promise<void> | undefined;

function electedTabOf(user: User.Implementation): string | undefined {
  return user.getFlag("deimos", "tab");
}

/** A claim that fails is made again when this tab is next needed. */
async function claim(): Promise<void> {
  await game.user.setFlag("deimos", "tab", thisTab).catch((error: unknown) => {
    console.warn("Déimos: this tab could not be elected", error);
  });
}

function hold(contest: () => Promise<void>): Promise<void> {
  return (election ??= contest().finally(() => (election = undefined)));
}

export function claimElection(): Promise<void> {
  return hold(claim);
}

async function replaceClosedTab(): Promise<void> {
  const tab = electedTabOf(game.user);
  const isOpen = tab !== undefined && (await isAnswered(tab, CALLS));
  // Another tab may have taken over while this one waited.
  if (!isOpen && electedTabOf(game.user) === tab) await claim();
}

export function isElected(): boolean {
  return electedTabOf(game.user) === thisTab;
}

/** The tab that referees this one's requests: the active GM's elected tab, or this one when no GM is online. */
export function refereeTab(): string | undefined {
  const { activeGM } = game.users;
  return activeGM ? electedTabOf(activeGM) : thisTab;
}

export function isReferee(): boolean {
  return refereeTab() === thisTab;
}

/** Whether this tab is to make the automatic writes. It takes over from one of its user's that no longer answers. */
export async function takesCharge(): Promise<boolean> {
  if (!isElected() && (game.user.isActiveGM || !game.users.activeGM)) await hold(replaceClosedTab);
  return isElected() && isReferee();
}

/** Calls back whenever the referee may have changed. */
export function onHandover(listener: () => void): void {
  Hooks.on("userConnected", listener);
  Hooks.on("updateUser", (_user, changed) => {
    if (foundry.utils.getProperty(changed, "flags.deimos.tab") !== undefined) listener();
  });
}
