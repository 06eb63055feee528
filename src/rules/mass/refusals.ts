import { conditionalRefuser, type Limit, type Refusal } from "../core/protocol.ts";

/** Every refusal of mass combat, with the limit under which the GM may override it, if any. */
export const REFUSALS = {
  massNoUnit: null,
  massEnlisted: null,
  massFull: null,
  massOneSide: null,
  massEmptySide: null,
  massOver: null,
  massLocked: null,
  massNotLocked: null,
  massPursuitFirst: null,
  massNoPursuit: null,
  massUnchanged: null,
  massDestroyed: null,
  massRouted: null,
  massLeft: null,
  massEngaged: null,
  massPursuing: null,
  massNoQuarry: null,
  massNoTarget: null,
  massFriend: null,
  massTargetDestroyed: null,
  massTargetRouted: null,
  massTargetLeft: null,
  massNotInContact: null,
  massBlocked: null,
  massNoEnemy: null,
  massNoFirepower: null,
  massSplitNotRanged: null,
  massSplitTwice: null,
  massSplitTooThin: null,
  massOffshore: null,
  massTargetOffshore: null,
  massTroopsOnly: null,
  massMarchAboard: null,
  massNoCommander: null,
  massNoHero: null,
  massCutOff: "turn",
  massContactMade: "turn",
  massCommandTested: "actions",
  massHeroMoved: "actions",
} as const satisfies Record<string, Limit | null>;

export type MassRefusal = Refusal<keyof typeof REFUSALS>;

export const refuseIf = conditionalRefuser(REFUSALS);
