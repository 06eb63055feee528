import { MapToolError, type Limits } from "./errors.ts";

/** What each part of a file weighs, where an XML element is 1, or about 100 bytes of memory. */
export const WEIGHTS = {
  element: 1,
  attribute: 1.5,
  /** The first use of a name. */
  name: 3,
  /** An entity, a comment or a CDATA section, each of which cuts a text into pieces. */
  piece: 0.5,
  character: 1 / 50,
  /** Of all that a reference stands for. */
  referred: 0.5,
  /** Of a token, a map or any other object that is read. */
  member: 0.75,
} as const;

/** What is left of `limits.elements`. One serves a whole file, so that no mix of its parts can exhaust memory. */
export class Allowance {
  #left: number;

  constructor(readonly limits: Limits) {
    this.#left = limits.elements;
  }

  spend(weight: number): void {
    this.#left -= weight;
    if (this.#left >= 0) return;
    const reason = `it is too large to read: its XML weighs more than ${this.limits.elements} elements.`;
    throw new MapToolError("too-large", reason);
  }
}

let current: Allowance | undefined;

/** Charges `allowance` for the objects that `read` makes. Reading is synchronous, so no codec needs to pass it on. */
export function charging<Result>(allowance: Allowance, read: () => Result): Result {
  current = allowance;
  try {
    return read();
  } finally {
    current = undefined;
  }
}

export const chargeMembers = (count: number): void => current?.spend(count * WEIGHTS.member);
