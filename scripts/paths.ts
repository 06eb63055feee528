import { readdirSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const DIST = join(ROOT, "dist");
export const BUILT_SYSTEM = join(DIST, "system");
export const ARCHIVE = join(DIST, "deimos.zip");
export const KIT = join(DIST, "maptool");

/** Every file under a folder, as sorted relative paths with forward slashes on every platform. */
export function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll(sep, "/"))
    .sort();
}
