import { fighterIn, isDestroyed, isStanding, type Battle, type Fighter, type Unit } from "./battle.ts";
import { refuseIf, type MassRefusal } from "./refusals.ts";

// The checks that several commands share.

export function checkUnbroken(unit: Unit): MassRefusal[] {
  return [...refuseIf(isDestroyed(unit), "massDestroyed"), ...refuseIf(unit.routed, "massRouted")];
}

/** Checks that a unit is on the field, then whatever else is asked of it. */
export function checkFighter(battle: Battle, id: string, more: (fighter: Fighter) => MassRefusal[]): MassRefusal[] {
  const fighter = fighterIn(battle, id);
  if (!fighter) return refuseIf(true, "massNoUnit");
  return [...checkUnbroken(fighter), ...refuseIf(!isStanding(fighter), "massLeft"), ...more(fighter)];
}

export function checkPhase({ phase }: Battle, ...allowed: readonly Battle["phase"][]): MassRefusal[] {
  if (allowed.includes(phase)) return [];
  if (phase === "over") return refuseIf(true, "massOver");
  if (phase === "pursuit") return refuseIf(true, "massPursuitFirst");
  if (allowed.length === 1 && allowed[0] === "pursuit") return refuseIf(true, "massNoPursuit");
  return refuseIf(true, phase === "orders" ? "massNotLocked" : "massLocked");
}
