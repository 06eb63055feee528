// The build lists the system's files, so that a later install can tell them from a user's own.
import { createHash } from "node:crypto";
import { existsSync, lstatSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import manifest from "../../system.json" with { type: "json" };
import { readJsonObject } from "./json-object.ts";

const INVENTORY = "files.json";

/** What a desktop leaves in any folder that it shows. */
export const DESKTOP_FILES = new Set([".DS_Store", "Thumbs.db", "desktop.ini"]);

/** Files and links, with forward slashes. No link is followed. */
function pathsIn(folder: string, prefix = ""): string[] {
  return readdirSync(join(folder, prefix), { withFileTypes: true }).flatMap((entry) => {
    if (entry.isDirectory()) return pathsIn(folder, `${prefix}${entry.name}/`);
    return DESKTOP_FILES.has(entry.name) ? [] : prefix + entry.name;
  });
}

const digestOf = (file: string) => createHash("sha256").update(readFileSync(file)).digest("hex").slice(0, 16);

export function writeInventory(folder: string): void {
  const digests = pathsIn(folder)
    .sort()
    .map((path) => [path, digestOf(join(folder, path))]);
  writeFileSync(join(folder, INVENTORY), JSON.stringify(Object.fromEntries(digests)));
}

/** Foundry rewrites our packs as it opens them, and a release has a manifest of its own. */
const isAlwaysOurs = (path: string) =>
  path === INVENTORY || path === "system.json" || manifest.packs.some((pack) => path.startsWith(`${pack.path}/`));

/** The scripts and templates of a version that has no inventory. */
const CODE = /^(templates\/.*\.hbs|(assets\/[^/]*|deimos)\.js(\.map)?)$/;

/** What was added to the installed system or changed in it. `fresh` is the version that is to replace it. */
export function usersFilesIn(installed: string, fresh: string): string[] {
  const digests = readJsonObject(join(installed, INVENTORY));
  const isOurs = (path: string) => {
    const file = join(installed, path);
    if (!lstatSync(file).isFile()) return false;
    if (isAlwaysOurs(path)) return true;
    if (!digests) return CODE.test(path) || existsSync(join(fresh, path));
    return digests.has(path) && digests.get(path) === digestOf(file);
  };
  return pathsIn(installed).filter((path) => !isOurs(path));
}
