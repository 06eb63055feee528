import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { ARCHIVE, BUILT_SYSTEM, filesIn } from "../paths.ts";

/** LevelDB's lock and diary, which it makes again when it opens a pack. */
const SCRATCH = /^packs\/[^/]+\/(LOCK|LOG|LOG\.old)$/;

/** Zips the built system, with its manifest at the top of the archive. */
export function buildArchive(): void {
  const paths = filesIn(BUILT_SYSTEM).filter((path) => !SCRATCH.test(path));
  const files = Object.fromEntries(paths.map((path) => [path, readFileSync(join(BUILT_SYSTEM, path))]));
  writeFileSync(ARCHIVE, zipSync(files, { level: 9 }));
}
