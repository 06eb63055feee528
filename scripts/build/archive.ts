import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { ARCHIVE, BUILT_SYSTEM, filesIn } from "../paths.ts";

/** Zips the built system, with its manifest at the top. `replaced` gives some files other contents. */
export function zipSystem(replaced: Readonly<Record<string, Uint8Array>> = {}): Uint8Array {
  const files = Object.fromEntries(filesIn(BUILT_SYSTEM).map((path) => [path, readFileSync(join(BUILT_SYSTEM, path))]));
  return zipSync({ ...files, ...replaced }, { level: 9 });
}

export function buildArchive(): void {
  writeFileSync(ARCHIVE, zipSystem());
}
