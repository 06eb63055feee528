export type ErrorCode =
  | "empty"
  | "not-maptool"
  | "macros-or-table"
  | "wrong-extension"
  | "truncated"
  | "damaged"
  | "doctype"
  | "dangling-reference"
  | "misplaced-manifest"
  | "too-large"
  | "too-many-entries"
  | "too-deep"
  | "invalid-value";

/** The only error that reading throws. `code` is stable; `reason` is English, and follows the file's name. */
export class MapToolError extends Error {
  override readonly name = "MapToolError";

  constructor(
    readonly code: ErrorCode,
    readonly reason: string,
    readonly fileName?: string,
  ) {
    super(fileName === undefined ? reason : `${fileName}: ${reason}`);
  }
}

/** Something amiss that does not stop a file from being read. */
export interface Warning {
  readonly code: "missing-image" | "newer-version" | "unreadable-entry" | "unreadable-letters";
  /** The image's id, the version, the entry's name, or the first text with such a letter. */
  readonly subject: string;
  readonly message: string;
}

export type Warn = (code: Warning["code"], subject: string, reason: string) => void;

/** Quotes a piece of a file for a message: short, and on one line. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 120 ? `${text.slice(0, 60)}…${text.slice(-60)}` : text);
}

export interface Limits {
  /** All entries together, once expanded. */
  readonly expandedBytes: number;
  /** One XML entry. */
  readonly textBytes: number;
  readonly entries: number;
  /** How deep XML elements nest. */
  readonly depth: number;
  /** XML elements. Text, attributes, references and objects count too, by the memory that they take. */
  readonly elements: number;
}

/** Whatever is within these is read in a heap of 1 GB. */
export const DEFAULT_LIMITS: Limits = Object.freeze({
  expandedBytes: 2_000_000_000,
  textBytes: 200_000_000,
  entries: 65_000,
  depth: 1000,
  elements: 7_000_000,
});
