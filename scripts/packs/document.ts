import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import manifest from "../../system.json" with { type: "json" };
import { ROOT } from "../paths.ts";

export interface PackDocument {
  readonly _id: string;
  readonly _key: string;
  readonly [field: string]: unknown;
}

/** What each document of a pack needs. `ids` leads from the outermost document down to this one. */
export function stamp(collection: string, ...ids: readonly [string] | readonly [string, string]): PackDocument {
  return {
    _id: ids[1] ?? ids[0],
    // The compiler silently skips a document that has no key.
    _key: `!${collection}!${ids.join(".")}`,
    // Foundry refuses a document stamped by a later version than its own.
    _stats: { coreVersion: manifest.compatibility.minimum, systemId: manifest.id, systemVersion: manifest.version },
  };
}

/** An id that is the same in every build, so that links to the document last. */
export function idFor(name: string): string {
  return createHash("sha256").update(name).digest("hex").slice(0, 16);
}

/** Where Foundry serves a file of `assets/`. */
export function servedPath(path: string): string {
  if (!path.startsWith("assets/") || !existsSync(join(ROOT, path)))
    throw new Error(`${path} is not a file of assets/.`);
  return `systems/${manifest.id}/${path}`;
}
