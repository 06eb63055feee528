/** Who is connected. Each tab holds a lock for as long as it lives, which the browser frees even after a crash. */
import { track } from "../core/activity.ts";
import { Hooks } from "../core/hooks.ts";
import { ownUserId } from "../core/session.ts";
import { randomID } from "../core/utils.ts";
import { world } from "../core/world.ts";
import { readMissedWrites, worldKey } from "./connection.ts";

const prefix = `${worldKey}:present:`;
const ownLock = `${prefix}${ownUserId}:${randomID()}`;
const tabs = new Set([ownLock]);

const userOf = (lock: string): string => lock.slice(prefix.length).split(":")[0] ?? "";

export const isConnected = (userId: string | null): boolean => [...tabs].some((lock) => userOf(lock) === userId);

function watch(lock: string, announce: boolean): void {
  if (tabs.has(lock)) return;
  const user = world.users.get(userOf(lock));
  const wasConnected = isConnected(userOf(lock));
  tabs.add(lock);
  if (announce && !wasConnected) Hooks.callAll("userConnected", user, true);
  void navigator.locks.request(lock, { mode: "shared" }, async () => {
    await readMissedWrites();
    tabs.delete(lock);
    if (!isConnected(userOf(lock))) Hooks.callAll("userConnected", user, false);
  });
}

async function findTabs(announce: boolean): Promise<void> {
  const { held = [] } = await navigator.locks.query();
  for (const { name = "", mode } of held) if (name.startsWith(prefix) && mode === "exclusive") watch(name, announce);
}

export async function joinTable(): Promise<void> {
  await new Promise((held) => void navigator.locks.request(ownLock, () => new Promise(() => held(undefined))));
  const arrivals = new BroadcastChannel(prefix);
  arrivals.onmessage = () => void track(findTabs(true));
  arrivals.postMessage(ownLock);
  await findTabs(false);
}
