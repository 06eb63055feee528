import { readFileSync } from "node:fs";

/** The members of the object in a JSON file, or undefined if the file is missing or holds anything else. */
export function readJsonObject(path: string): ReadonlyMap<string, unknown> | undefined {
  try {
    // Trimming also drops the byte order mark that Windows editors add.
    const value: unknown = JSON.parse(readFileSync(path, "utf8").trim());
    return typeof value === "object" && value !== null ? new Map(Object.entries(value)) : undefined;
  } catch {
    return undefined;
  }
}
