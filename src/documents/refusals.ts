import type { Refusal } from "../rules/core/protocol.ts";

/** Refusals that come from the table, not from a rule. */
export const HOST_REFUSALS = [
  "malformed",
  "invalidData",
  "newerData",
  "awaitsUpgrade",
  "notYours",
  "gmOnly",
  "noReferee",
  "noAnswer",
  "interrupted",
  "blocked",
  "writeFailed",
  "unexpected",
  "cardGone",
  "cardSettled",
  "cardNotApplied",
  "undoConflict",
  "undoDeleted",
  "notSquareGrid",
  "notAShip",
  "notOnScene",
  "notOneFight",
  "fightsElsewhere",
  "facingStep",
  "altitudeStep",
  "pickTarget",
  "importFirst",
  "paused",
  "notCrew",
  "turnFlown",
] as const;

/** Ends the handling of a request with a refusal, from however deep in the reading of documents. */
export class Refused extends Error {
  readonly refusal: Refusal;

  constructor(refusal: Refusal | (typeof HOST_REFUSALS)[number], params?: Refusal["params"]) {
    const full = typeof refusal === "string" ? { code: refusal, ...(params && { params }) } : refusal;
    super(`Refused: ${full.code}`);
    this.refusal = full;
  }
}

/** Any other error is thrown again. */
export function asRefusal(error: unknown): Refused {
  if (error instanceof Refused) return error;
  throw error;
}

/** What `read` gives, or the refusal that stopped it. */
export function attempt<Value>(read: () => Value): Value | Refused {
  try {
    return read();
  } catch (error) {
    return asRefusal(error);
  }
}
