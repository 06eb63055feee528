import { archivedFor, type ArchivedFight } from "../../rules/autopilot/archive.ts";
import { isRecord } from "../../rules/core/changes.ts";
import { FORMAT } from "../../rules/core/fields.ts";
import { isNewer, isOlder } from "../../rules/core/upgrade.ts";
import { Refused } from "../refusals.ts";
import { text } from "../text.ts";
import { asSaved } from "../upgrade/set-aside.ts";

// The world's list of the fights that were put away. Each replay is a file, which Foundry does not load at its start.

const saved = () => asSaved(game.settings.get("deimos", "archive"));

function storedFights(): readonly unknown[] {
  const { fights } = saved();
  return Array.isArray(fights) ? fights : [];
}

/** Those that this user may watch. */
export function archivedFights(): ArchivedFight[] {
  return archivedFor(storedFights(), { isGm: game.user.isGM });
}

export function archivedFight(id: string | undefined): ArchivedFight | undefined {
  return archivedFights().find((fight) => fight.id === id);
}

async function saveFights(fights: readonly unknown[]): Promise<void> {
  const code = isNewer(saved()) ? "newerData" : isOlder(saved()) && "awaitsUpgrade";
  if (code) throw new Refused(code, { name: text("archive.title") });
  await game.settings.set("deimos", "archive", { format: FORMAT, fights });
}

export function addArchived(fight: ArchivedFight): Promise<void> {
  return saveFights([...storedFights(), fight]);
}

export function amendArchived(id: string, change: Partial<ArchivedFight>): Promise<void> {
  return saveFights(storedFights().map((each) => (isRecord(each) && each.id === id ? { ...each, ...change } : each)));
}

/** Foundry has no way to delete the file. */
export function removeArchived(id: string): Promise<void> {
  return saveFights(storedFights().filter((each) => !isRecord(each) || each.id !== id));
}
