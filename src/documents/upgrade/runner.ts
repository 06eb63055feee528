import * as z from "zod";
import { isRecord } from "../../rules/core/changes.ts";
import { familiesOf } from "../families.ts";
import { numberAllCopies } from "../copies.ts";
import { giveSightEverywhere } from "../scene-defaults.ts";
import { text } from "../text.ts";
import { allStores, isDue, notePacksCurrent, surveyOf, worldPacks, type Store } from "./stores.ts";

const WRITES_AT_ONCE = 50;
const MOST_BYTES = 200_000_000;

const copySchema = z.object({
  deimosCopy: z.literal(1),
  entries: z.array(z.object({ key: z.string(), name: z.string(), data: z.record(z.string(), z.unknown()) })),
});
type Copy = z.output<typeof copySchema>;

interface Result {
  readonly name: string;
  /** The fields that held a bad value. */
  readonly repaired?: readonly string[];
  readonly failure?: string;
}

/** Saves a file somewhere safe and tells where, or else throws. */
type Keeper = (copy: File) => Promise<string>;

export interface Report {
  readonly copy: string;
  readonly results: readonly Result[];
}

/** Foundry serves a world's files to whoever knows their name, hence the random part. */
function copyOf(stores: readonly Store[]): File {
  const copy: Copy = { deimosCopy: 1, entries: stores.map(({ key, name, saved }) => ({ key, name, data: saved() })) };
  const name = `deimos-${new Date().toISOString().slice(0, 10)}-${foundry.utils.randomID()}.json`;
  return new File([JSON.stringify(copy)], name, { type: "application/json" });
}

export async function readCopy(file: File): Promise<Copy> {
  const { name } = file;
  if (file.size > MOST_BYTES) throw new Error(text("upgrade.copyTooLarge", { name, limit: MOST_BYTES / 1e6 }));
  try {
    return copySchema.parse(JSON.parse(await file.text()));
  } catch {
    throw new Error(text("upgrade.notACopy", { name }));
  }
}

async function withPacksUnlocked<Value>(stores: readonly Store[], job: () => Promise<Value>): Promise<Value> {
  const isWritten = (pack: string) => stores.some(({ key }) => key.startsWith(`Compendium.${pack}.`));
  const locked = worldPacks().filter((pack) => pack.locked && isWritten(pack.collection));
  try {
    for (const pack of locked) await pack.configure({ locked: false });
    return await job();
  } finally {
    for (const pack of locked) await pack.configure({ locked: true });
  }
}

/** One failure stops no other job. */
async function runEach(stores: readonly Store[], job: (store: Store) => Promise<Partial<Result>>) {
  const results = new Map<Store, Result>();
  const waiting = familiesOf(stores, ({ key }) => key);
  async function work(): Promise<void> {
    for (let family = waiting.pop(); family; family = waiting.pop()) {
      for (const store of family) {
        const outcome = await job(store).catch((error: unknown) => ({
          failure: error instanceof Error ? error.message : String(error),
        }));
        results.set(store, { name: store.name, ...outcome });
      }
    }
  }
  await Promise.all(Array.from({ length: WRITES_AT_ONCE }, work));
  return results;
}

/** Tokens go first, and an actor waits for its own: once it is playable, so are they. */
async function convertAll(due: readonly Store[]): Promise<Result[]> {
  const followers = new Map<Store, () => Promise<void>>();
  async function convert(store: Store): Promise<Partial<Result>> {
    const mended = store.mend();
    if (mended) await store.write(mended.data);
    // A module can veto a write in silence.
    if (isDue(store)) throw new Error(text("upgrade.notWritten"));
    if (mended?.followAgain) followers.set(store, mended.followAgain);
    return { repaired: mended?.fields ?? [] };
  }
  const failedIn = (results: ReadonlyMap<Store, Result>) =>
    [...results.keys()].filter((one) => results.get(one)?.failure);

  const tokens = await runEach(
    due.filter(({ base }) => base),
    convert,
  );
  const awaited = new Set(failedIn(tokens).map(({ base }) => base));
  const others = await runEach(
    due.filter(({ base }) => !base),
    async (store) => (awaited.has(store.key) ? { failure: text("upgrade.awaitsToken") } : convert(store)),
  );
  const unconverted = new Set(failedIn(others).map(({ key }) => key));
  // A token that this fails for has lost no value, so it is not reported.
  await runEach(
    [...followers.keys()].filter(({ base = "" }) => !unconverted.has(base)),
    async (store) =>
      followers
        .get(store)?.()
        .then(() => ({})) ?? {},
  );
  return [...tokens.values(), ...others.values()];
}

/** Converts and repairs all that is due, after a copy of it is safe. Running it again takes up what failed. */
export async function upgradeWorld(keep: Keeper): Promise<Report> {
  const { due } = surveyOf(await allStores(true));
  const copy = due.length > 0 ? await keep(copyOf(due)) : "";
  const results = await withPacksUnlocked(due, () => convertAll(due));
  if (!results.some(({ failure }) => failure)) await notePacksCurrent();
  await giveSightEverywhere();
  numberAllCopies();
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
  const stores = (await allStores(true)).filter(({ key }) => wanted.has(key));
  const found = new Set(stores.map(({ key }) => key));
  const gone = entries
    .filter(({ key }) => !found.has(key))
    .map(({ name }) => ({ name, failure: text("upgrade.gone") }));
  const copy = stores.length > 0 ? await keep(copyOf(stores)) : "";
  async function restore({ key, write, saved }: Store): Promise<Partial<Result>> {
    await write(wanted.get(key) ?? {});
    if (!agree(saved(), wanted.get(key))) throw new Error(text("upgrade.notWritten"));
    return {};
  }
  const results = await withPacksUnlocked(stores, () => runEach(stores, restore));
  return { copy, results: [...results.values(), ...gone] };
}
