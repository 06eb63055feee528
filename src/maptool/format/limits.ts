export interface Limits {
  /** All entries together, once expanded. */
  readonly expandedBytes: number;
  /** One XML or JSON entry. JavaScript engines hold no string much longer than the default. */
  readonly textBytes: number;
  readonly entries: number;
  /** How deep XML elements nest. */
  readonly depth: number;
  /** XML elements, each reference counting for all that it stands for. */
  readonly elements: number;
}

export const DEFAULT_LIMITS: Limits = Object.freeze({
  expandedBytes: 2_000_000_000,
  textBytes: 500_000_000,
  entries: 65_000,
  depth: 1000,
  elements: 25_000_000,
});
