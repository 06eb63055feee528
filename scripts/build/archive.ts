import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { ARCHIVE, BUILT_SYSTEM, filesIn } from "../paths.ts";

/** Zips the built system, with its manifest at the top of the archive. */
export function buildArchive(): void {
  const files = Object.fromEntries(filesIn(BUILT_SYSTEM).map((path) => [path, readFileSync(join(BUILT_SYSTEM, path))]));
  writeFileSync(ARCHIVE, zipSync(files, { level: 9 }));
}
