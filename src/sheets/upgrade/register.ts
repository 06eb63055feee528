import { isUpgrading } from "../../documents/foundry/untyped.ts";
import { Refused } from "../../documents/refusals.ts";
import { lockOn, storedAt, type Sourced } from "../../documents/stored.ts";
import { refusalText, warn } from "../../documents/text.ts";
import { asSaved, isSetAside } from "../../documents/upgrade/set-aside.ts";
import * as world from "../../documents/upgrade/stores.ts";
import { isNewer } from "../../rules/core/upgrade.ts";
import { UpgradePage } from "./upgrade-page.ts";

/** An import arrives as a burst of documents. */
const IMPORT_SETTLES_MS = 300;

/** An edit of data that this version has not read whole would lose the rest of it. */
function guard(path: string) {
  return (document: Sourced & { name?: string | null }, changed: object, options: object): boolean => {
    const change: unknown = foundry.utils.getProperty(changed, path);
    if (change === undefined || isUpgrading(options)) return true;
    const brought = isNewer(asSaved(change)) ? new Refused("newerData", { name: document.name ?? "" }) : undefined;
    const lock = lockOn(document, path) ?? brought;
    if (lock) warn(refusalText(lock.refusal));
    return !lock;
  };
}

function needsAttention(stores: readonly world.Store[]): boolean {
  const { due, newer } = world.surveyOf(stores);
  return due.length + newer.length > 0;
}

async function showPage(): Promise<void> {
  const open = foundry.applications.instances.get(UpgradePage.DEFAULT_OPTIONS.id);
  await (open instanceof UpgradePage ? open.lookAgain() : new UpgradePage().render({ force: true }));
}

async function checkWorld(): Promise<void> {
  // A compendium that cannot be read needs the GM's attention too.
  const stores = await world.allStores(world.arePacksBehind(), world.cardsSetAside()).catch(() => undefined);
  await (stores && !needsAttention(stores) ? world.notePacksCurrent() : showPage());
}

function watchImports(): void {
  const showSoon = foundry.utils.debounce(() => void showPage(), IMPORT_SETTLES_MS);
  for (const hook of ["createActor", "createItem", "createScene", "createToken"] as const) {
    Hooks.on(hook, (document: unknown) => void (needsAttention(world.storesIn(document)) && showSoon()));
  }
  for (const hook of ["updateActor", "updateItem"] as const) {
    Hooks.on(hook, (document: Sourced, changed: object) => {
      const isImport = "system" in changed || "==system" in changed;
      if (isImport && isSetAside(storedAt(document, "system"))) showSoon();
    });
  }
}

export function registerUpgrades(): void {
  // Loading every compendium is slow, so this remembers the format that they were all last seen in.
  game.settings.register("deimos", "packsFormat", { scope: "world", config: false, type: Number, default: 1 });
  for (const hook of ["preUpdateActor", "preUpdateItem"] as const) Hooks.on(hook, guard("system"));
  for (const hook of ["preUpdateScene", "preUpdateToken"] as const) Hooks.on(hook, guard("flags.deimos"));
  game.settings.registerMenu("deimos", "upgradePage", {
    name: "DEIMOS.upgrade.title",
    label: "DEIMOS.upgrade.open",
    hint: "DEIMOS.upgrade.hint",
    icon: "fa-solid fa-box-archive",
    type: UpgradePage,
    restricted: true,
  });
  Hooks.once("ready", () => {
    if (!game.user.isGM) return;
    watchImports();
    void checkWorld();
  });
}
