import {
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { join } from "node:path";
import manifest from "../../system.json" with { type: "json" };
import { readJsonObject } from "./json-file.ts";

/** What a desktop leaves in any folder that it shows. */
const DESKTOP_FILES = new Set([".DS_Store", "Thumbs.db", "desktop.ini"]);

function holdsSystem(folder: string): boolean {
  const found = readJsonObject(join(folder, "system.json"));
  // A copy whose manifest is damaged is still known by its script.
  return found ? found.get("id") === manifest.id : manifest.esmodules.every((file) => existsSync(join(folder, file)));
}

function checkReplaceable(target: string): void {
  const refuse = (reason: string) => new Error(`${target} ${reason}. Move it away and try again; nothing was changed.`);
  if (!existsSync(target)) return;
  if (!statSync(target).isDirectory()) throw refuse("is a file");
  const names = readdirSync(target).filter((name) => !DESKTOP_FILES.has(name));
  // A checkout has our manifest too, and may hold work that exists nowhere else.
  if (names.includes(".git") || names.includes("package.json")) throw refuse("holds source code");
  if (names.length > 0 && !holdsSystem(target)) throw refuse(`holds something other than ${manifest.title}`);
}

/** Puts `fresh` at `target`, or leaves `target` as it was. A link is moved itself: what it points to is untouched. */
function swap(fresh: string, target: string, aside: string): void {
  const occupied = lstatSync(target, { throwIfNoEntry: false }) !== undefined;
  if (occupied) renameSync(target, aside);
  try {
    renameSync(fresh, target);
  } catch (error) {
    if (occupied) renameSync(aside, target);
    throw error;
  }
}

/** Copies the built system into a Foundry data folder, whole or not at all, and returns where it went. */
export function installSystem(source: string, dataFolder: string): string {
  if (!holdsSystem(source)) throw new Error(`There is no built system in ${source}. Run \`npm run build\` first.`);
  const systems = join(dataFolder, "Data", "systems");
  const target = join(systems, manifest.id);
  checkReplaceable(target);

  mkdirSync(systems, { recursive: true });
  // Beside the target, since a rename cannot cross from one disk to another.
  const workshop = mkdtempSync(join(systems, `.${manifest.id}-`));
  try {
    cpSync(source, join(workshop, "new"), { recursive: true });
    swap(join(workshop, "new"), target, join(workshop, "old"));
  } finally {
    rmSync(workshop, { recursive: true, force: true, maxRetries: 3 });
  }
  return target;
}
