import { isRecord } from "../../rules/core/changes.ts";
import { familiesOf } from "../families.ts";
import { text } from "../text.ts";
import { copyOf, type Copy } from "./copies.ts";
import type { Holder } from "./holders.ts";
import { allHolders, isDue, notePacksCurrent, surveyOf, worldPacks } from "./survey.ts";

const WRITES_AT_ONCE = 50;

export interface Result {
  readonly name: string;
  /** The fields that held a bad value. */
  readonly repaired?: readonly string[];
  readonly failure?: string;
}

/** Saves a file somewhere safe and tells where, or else throws. */
export type Keeper = (copy: File) => Promise<string>;

export interface Report {
  readonly copy: string;
  readonly results: readonly Result[];
}

async function withPacksUnlocked<Value>(holders: readonly Holder[], job: () => Promise<Value>): Promise<Value> {
  const isWritten = (pack: string) => holders.some(({ key }) => key.startsWith(`Compendium.${pack}.`));
  const locked = worldPacks().filter((pack) => pack.locked && isWritten(pack.collection));
  try {
    for (const pack of locked) await pack.configure({ locked: false });
    return await job();
  } finally {
    for (const pack of locked) await pack.configure({ locked: true });
  }
}

/** One failure stops no other job. */
async function runEach(holders: readonly Holder[], job: (holder: Holder) => Promise<Partial<Result>>) {
  const results = new Map<Holder, Result>();
  const waiting = familiesOf(holders, ({ key }) => key);
  async function work(): Promise<void> {
    for (let family = waiting.pop(); family; family = waiting.pop()) {
      for (const holder of family) {
        const outcome = await job(holder).catch((error: unknown) => ({
          failure: error instanceof Error ? error.message : String(error),
        }));
        results.set(holder, { name: holder.name, ...outcome });
      }
    }
  }
  await Promise.all(Array.from({ length: WRITES_AT_ONCE }, work));
  return results;
}

async function convert(holder: Holder): Promise<Partial<Result>> {
  const mended = holder.mend();
  if (mended) await holder.write(mended.data);
  // A module can veto a write in silence.
  if (isDue(holder)) throw new Error(text("upgrade.notWritten"));
  return { repaired: mended?.fields ?? [] };
}

/** Tokens go first, and an actor waits for its own: once it is playable, so are they. */
async function convertAll(due: readonly Holder[]): Promise<Result[]> {
  const tokens = await runEach(
    due.filter(({ base }) => base),
    convert,
  );
  const awaited = new Set([...tokens].filter(([, { failure }]) => failure).map(([{ base }]) => base));
  const others = await runEach(
    due.filter(({ base }) => !base),
    async (holder) => (awaited.has(holder.key) ? { failure: text("upgrade.awaitsToken") } : convert(holder)),
  );
  return [...tokens.values(), ...others.values()];
}

/** Converts and repairs all that is due, after a copy of it is safe. Running it again takes up what failed. */
export async function upgradeWorld(keep: Keeper): Promise<Report> {
  const { due } = surveyOf(await allHolders(true));
  const copy = due.length > 0 ? await keep(copyOf(due)) : "";
  const results = await withPacksUnlocked(due, () => convertAll(due));
  if (!results.some(({ failure }) => failure)) await notePacksCurrent();
  return { copy, results };
}

/** Foundry fills in defaults and drops unknown keys, so only what both sides have is compared. */
function agree(saved: unknown, given: unknown): boolean {
  if (Array.isArray(saved) && Array.isArray(given)) {
    return saved.length === given.length && given.every((item, index) => agree(saved[index], item));
  }
  if (!isRecord(saved) || !isRecord(given)) return saved === given;
  return Object.keys(given).every((key) => !(key in saved) || agree(saved[key], given[key]));
}

/** Puts a copy back, after a copy of what it replaces is safe. */
export async function restoreWorld({ entries }: Copy, keep: Keeper): Promise<Report> {
  const wanted = new Map(entries.map(({ key, data }) => [key, data]));
  const holders = (await allHolders(true)).filter(({ key }) => wanted.has(key));
  const found = new Set(holders.map(({ key }) => key));
  const gone = entries
    .filter(({ key }) => !found.has(key))
    .map(({ name }) => ({ name, failure: text("upgrade.gone") }));
  const copy = holders.length > 0 ? await keep(copyOf(holders)) : "";
  async function restore({ key, write, saved }: Holder): Promise<Partial<Result>> {
    await write(wanted.get(key) ?? {});
    if (!agree(saved(), wanted.get(key))) throw new Error(text("upgrade.notWritten"));
    return {};
  }
  const results = await withPacksUnlocked(holders, () => runEach(holders, restore));
  return { copy, results: [...results.values(), ...gone] };
}
