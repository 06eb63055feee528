import { FORMAT } from "../../rules/core/fields.ts";
import { isNewer } from "../../rules/core/upgrade.ts";
import { holdersIn, houseRulesHolder, type Holder } from "./holders.ts";

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  interface SettingConfig {
    "deimos.packsFormat": number;
  }
}

export interface Survey {
  /** Older or damaged. */
  readonly due: readonly Holder[];
  readonly newer: readonly Holder[];
}

export function registerUpgradeSetting(): void {
  // Loading every compendium is slow, so this remembers the format that they were all last seen in.
  game.settings.register("deimos", "packsFormat", { scope: "world", config: false, type: Number, default: 1 });
}

export function arePacksBehind(): boolean {
  return game.settings.get("deimos", "packsFormat") < FORMAT;
}

export async function notePacksCurrent(): Promise<void> {
  if (arePacksBehind()) await game.settings.set("deimos", "packsFormat", FORMAT);
}

/** Entries of other compendiums, and adventures, are upgraded once imported. */
export function worldPacks() {
  return game.packs.filter(
    ({ metadata, documentName }) =>
      metadata.packageType === "world" && ["Actor", "Item", "Scene"].includes(documentName),
  );
}

export async function allHolders(withPacks: boolean): Promise<Holder[]> {
  const documents: unknown[][] = [game.actors, game.items, game.scenes, game.combats, game.messages].map(
    ({ contents }) => contents,
  );
  for (const pack of withPacks ? worldPacks() : []) documents.push(await pack.getDocuments());
  return [houseRulesHolder(), ...documents.flat().flatMap(holdersIn)];
}

/** A migration that throws leaves its holder due, for the upgrade to report. */
export function isDue(holder: Holder): boolean {
  try {
    return !isNewer(holder.saved()) && holder.mend() !== undefined;
  } catch {
    return true;
  }
}

/** Nothing records that an upgrade was done: what is still due is read from the data itself. */
export function surveyOf(holders: readonly Holder[]): Survey {
  return { due: holders.filter(isDue), newer: holders.filter(({ saved }) => isNewer(saved())) };
}
