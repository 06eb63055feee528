import type { Limit, Refusal } from "../core/protocol.ts";

/** Every refusal of the ship game, with the limit under which the GM may override it, if any. */
export const REFUSALS = {
  noShip: null,
  noTarget: null,
  noWeapon: null,
  noCompartment: null,
  noOfficer: null,
  noResource: null,
  noFault: null,
  wreck: null,
  targetWrecked: null,
  selfTarget: null,
  nothingToDo: null,
  initiativeRolled: null,
  turnPlayed: null,
  noFight: null,
  notFighting: "turn",
  notYourTurn: "turn",
  speedHeld: "turn",
  noActions: "actions",
  noPropulsion: "points",
  noRetro: "points",
  noClimbPoints: "points",
  stopped: "points",
  outOfReach: "points",
  reachAtSpeed: "points",
  facingOutOfReach: "points",
  playersShip: "points",
  slideInReverse: null,
  offMap: null,
  occupied: null,
  tooHigh: null,
  tooLow: null,
  grounded: null,
  spinAfterFiring: "turn",
  notTurret: null,
  blindBearing: null,
  weaponDestroyed: null,
  weaponStalled: null,
  alreadyFired: "actions",
  flightsSpent: "actions",
  noEnergy: "points",
  outOfRange: "range",
  outOfArc: "arc",
  blindArc: "arc",
  turretAway: "arc",
  targetAbove: "arc",
  targetBelow: "arc",
  squadron: null,
  noRepairsLeft: "actions",
  noArmourRepairs: "actions",
  needsDock: null,
  lastingWear: null,
  dockInFight: "turn",
  markerOutOfReach: null,
  faultChanged: null,
} as const satisfies Record<string, Limit | null>;

export type ShipRefusal = Refusal<keyof typeof REFUSALS>;

/** The refusal, in a list so that checks join by spreading. */
export function refuse(code: keyof typeof REFUSALS, params?: Refusal["params"]): ShipRefusal[] {
  const limit = REFUSALS[code];
  return [{ code, ...(params && { params }), ...(limit && { limit }) }];
}
