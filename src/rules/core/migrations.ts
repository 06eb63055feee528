export type Data = Readonly<Record<string, unknown>>;

/** What a migration can convert. `scene`, `token` and `combat` are the system's flags on those documents. */
export type StoredKind =
  | ("ship" | "crew" | "squad" | "mass")
  | ("weapon" | "equipment" | "threat" | "battle")
  | ("scene" | "token" | "combat")
  | ("card" | "houseRules" | "scenario" | "replay");

/**
 * The step from the format before to this one. An unlinked token stores only what differs from its actor, with no
 * format number, so each function must be pure, leave a missing key missing, and change nothing the second time.
 * A value whose meaning changes therefore takes a new key.
 */
export interface Migration {
  readonly format: number;
  readonly convert: Partial<Record<StoredKind, (data: Data) => Data>>;
}

/** In order, from format 2. A released one is never edited. */
export const MIGRATIONS: readonly Migration[] = [];
