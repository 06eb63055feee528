import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compilePack } from "@foundryvtt/foundryvtt-cli";
import manifest from "../../system.json" with { type: "json" };
import { adventuresIn } from "./adventure.ts";
import { BATTLES, battlesIn } from "./battles.ts";
import { actorsIn, itemsIn } from "./content.ts";
import { decksIn } from "./decks.ts";
import type { PackDocument } from "./document.ts";
import { manualsIn } from "./manual.ts";
import { tablesIn } from "./tables.ts";

const READERS = new Map<string, (folder: string, language: string) => PackDocument[]>([
  ["Actor", (folder, language) => actorsIn(`packs/${folder}`, language)],
  ["Item", (folder, language) => itemsIn(`packs/${folder}`, language)],
  ["Scene", (folder, language) => decksIn(`packs/${folder}`, language)],
  [
    "Adventure",
    (folder, language) => (folder === BATTLES ? battlesIn(language) : adventuresIn(`packs/${folder}`, language)),
  ],
  ["RollTable", (folder, language) => tablesIn(`packs/${folder}`, language)],
  ["JournalEntry", (folder, language) => manualsIn(`docs/${folder}`, language)],
]);

/** A pack named `<folder>-<language>` holds the sources of that folder, in that language. */
function documentsOf({ name, type }: { name: string; type: string }): PackDocument[] {
  const language = manifest.languages.find(({ lang }) => name.endsWith(`-${lang}`))?.lang;
  if (!language) throw new Error(`The name of the pack ${name} must end in one of the system's languages.`);
  const read = READERS.get(type);
  if (!read) throw new Error(`The pack ${name} is of the type ${type}, which has no reader.`);
  const documents = read(name.slice(0, -language.length - 1), language);
  if (documents.length === 0) throw new Error(`The pack ${name} has no sources.`);
  return documents;
}

async function writePack(documents: readonly PackDocument[], destination: string): Promise<void> {
  // Foundry's compiler reads only files.
  const folder = mkdtempSync(join(tmpdir(), "deimos-pack-"));
  try {
    documents.forEach((document, index) => writeFileSync(join(folder, `${index}.json`), JSON.stringify(document)));
    await compilePack(folder, destination);
    // LevelDB makes its lock and its diary again whenever it opens a pack.
    for (const name of ["LOCK", "LOG"]) rmSync(join(destination, name), { force: true });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Compiles every pack that the manifest declares into the built system. */
export async function buildPacks(system: string): Promise<void> {
  for (const pack of manifest.packs) await writePack(documentsOf(pack), join(system, pack.path));
}
