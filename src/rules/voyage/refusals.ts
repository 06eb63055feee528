import { refusers } from "../core/protocol.ts";

/** Every refusal between adventures, with the limit under which the GM may override it, if any. */
export const VOYAGE_REFUSALS = {
  noHolder: null,
  noName: null,
  tooLong: null,
  badCount: null,
  tooManyKinds: null,
  tooMany: null,
  tooFew: null,
  noGear: null,
  stillFitted: null,
  lastOfItsKind: "points",
  refitInFight: "turn",
  noDrive: null,
  driveDamaged: "points",
  jumpInFight: "turn",
  notAboard: "actions",
} as const;

export const { refuse, refuseIf } = refusers(VOYAGE_REFUSALS, "voyage.");
