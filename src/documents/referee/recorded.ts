import { scoreSchema } from "../../rules/ship/battlefield.ts";
import { storedAt, type Sourced } from "../stored.ts";

/** The flags that a card may be the first to write. A missing value cannot be written back, so undo leaves these. */
const BLANKS = { flags: { deimos: { mines: [], missing: [], score: scoreSchema.parse({}) } } };

/** A stored value, as a card records and compares it. */
export function recordedAt(document: Sourced, path: string): unknown {
  const stored = storedAt(document, path);
  return stored === undefined ? foundry.utils.getProperty(BLANKS, path) : stored;
}
