// Whatever is written is first made under another name beside its target, since a rename cannot cross disks.
import { randomUUID } from "node:crypto";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { codeOf } from "./errors.ts";

const DRAFT = /^\.deimos-(\d+)-[\da-f-]{36}$/;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

const remove = (path: string) => rmSync(path, { recursive: true, force: true, maxRetries: 3 });

function hasEnded(pid: number): boolean {
  try {
    // Signal 0 only asks whether the process exists.
    return !process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "ESRCH";
  }
}

/** Removes the drafts of runs that were killed outright. */
function sweep(folder: string, rescue?: (draft: string) => void): void {
  try {
    for (const name of readdirSync(folder)) {
      const pid = DRAFT.exec(name)?.[1];
      if (pid === undefined || !hasEnded(Number(pid))) continue;
      rescue?.(join(folder, name));
      remove(join(folder, name));
    }
  } catch {
    // Another user's draft, or a folder that cannot be listed, is no reason not to write.
  }
}

/**
 * Gives `work` a free path in `folder`, and removes whatever it leaves there. Ctrl+C does not cut `work` short: it
 * takes a moment, and its result then stands whole.
 */
export function withDraft<Result>(folder: string, work: (draft: string) => Result, rescue?: (draft: string) => void) {
  const draft = join(folder, `.deimos-${process.pid}-${randomUUID()}`);
  const wait = () => undefined;
  for (const signal of SIGNALS) process.on(signal, wait);
  try {
    sweep(folder, rescue);
    return work(draft);
  } finally {
    remove(draft);
    for (const signal of SIGNALS) process.off(signal, wait);
  }
}
