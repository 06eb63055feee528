import type { Dice } from "../core/dice.ts";
import { apply } from "./apply.ts";
import { fighterIn, isDestroyed, isStanding, type Battle, type Fighter, type Unit } from "./battle.ts";
import type { FullCommand } from "./commands.ts";
import type { Event, Happening } from "./events.ts";
import { refuseIf, type MassRefusal } from "./refusals.ts";

/** A command being resolved. Each step sees the battle as the steps before it left it. */
export interface Log {
  battle: Battle;
  readonly dice: Dice;
  readonly events: Event[];
}

export function record(log: Log, happening: Happening, unit = ""): void {
  const event = { unit, ...happening };
  log.events.push(event);
  log.battle = apply(log.battle, [event]);
}

/** A unit as it now is. Only for one that a check has already found. */
export function current({ battle }: Log, id: string): Fighter {
  const fighter = fighterIn(battle, id);
  if (!fighter) throw new Error(`The unit "${id}" is not in the battle`);
  return fighter;
}

/** How one kind of command is judged and played. `resolve` runs only once no refusal stands. */
export interface Rule<Given extends FullCommand> {
  readonly check: (battle: Battle, command: Given) => MassRefusal[];
  readonly resolve: (log: Log, command: Given) => void;
}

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
