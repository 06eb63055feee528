import type { Modifier } from "../core/modifiers.ts";
import { clamp } from "../core/numbers.ts";
import { enemiesOf, isEngaged, type Battle, type Fighter } from "./battle.ts";
import type { MassData, Order } from "./schema.ts";
import { stepOf, trial, type Steps, type Trial } from "./trials.ts";
import type { ModifierSource } from "./vocabulary.ts";

// Every step and difficulty of the game. A preview asks for them with the order that it has in mind.

const MARCH = 2;
const NO_COMMANDER = -2;
const MOST_SIZE_BONUS = 3;
const MORALE_DIFFICULTY = 4;

function steps(...parts: readonly (readonly [ModifierSource, number])[]): Steps {
  const modifiers: Modifier<ModifierSource>[] = [];
  for (const part of parts) if (part[1] !== 0) modifiers.push({ source: part[0], value: part[1] });
  return modifiers;
}

export function speedOf({ speed, carrier, order }: Fighter): Steps {
  return steps(carrier ? ["shipSpeed", carrier.speed] : ["speed", speed], ["march", order.march ? MARCH : 0]);
}

export function maneuverabilityOf(unit: Fighter): Steps {
  return steps(
    ["maneuverability", unit.maneuverability],
    unit.commander.present ? ["commander", unit.commandBonus] : ["noCommander", NO_COMMANDER],
    ["circumstances", unit.circumstances],
    ["march", unit.order.march ? -MARCH : 0],
  );
}

/** Numbers count by doublings, and never for or against a ship (M17). */
function skillOf(unit: Fighter, enemy: Fighter): Steps {
  const doublings = unit.vessel || enemy.vessel ? 0 : Math.floor(Math.log2(unit.size / enemy.size));
  return steps(["skill", unit.skill], ["size", clamp(doublings, 0, MOST_SIZE_BONUS)]);
}

/** The highest failure modifier that a unit holds against an enemy (M5). */
export function openingOn(enemy: Fighter, { id }: Fighter): number {
  return enemy.openings.reduce((most, opening) => (opening.enemy === id ? Math.max(most, opening.steps) : most), 0);
}

function attackOn(unit: Fighter, enemy: Fighter): Steps {
  return steps(["wounds", -unit.wounds], ["opening", openingOn(enemy, unit)], ["hero", unit.heroBonus]);
}

export function offensiveTrial(unit: Fighter, enemy: Fighter): Trial {
  const bonuses = [...attackOn(unit, enemy), ...steps(["nextOffensive", unit.nextOffensive])];
  return trial([...maneuverabilityOf(unit), ...bonuses], stepOf(maneuverabilityOf(enemy)));
}

export type Shot = Order["split"][number];

/** The shots of a unit's order. The first target gets the Firepower that the others leave. */
export function shotsOf({ firepower, order }: Fighter): Shot[] {
  const given = order.split.reduce((sum, shot) => sum + shot.steps, 0);
  return [{ target: order.target, steps: firepower.attack - given }, ...order.split];
}

export function rangedTrial(unit: Fighter, enemy: Fighter, shot: Shot): Trial {
  const { attack } = unit.firepower;
  const modifiers = [...steps(["firepower", attack], ["split", shot.steps - attack]), ...attackOn(unit, enemy)];
  return trial(modifiers, stepOf(maneuverabilityOf(enemy)));
}

export function rangedDamageOf({ firepower, order }: Fighter): Steps {
  return steps(["damage", firepower.damage], ["split", -order.split.length]);
}

export function meleeTrial(unit: Fighter, enemy: Fighter): Trial {
  return trial([...skillOf(unit, enemy), ...attackOn(unit, enemy)], stepOf(skillOf(enemy, unit)));
}

/** One side of the opposed roll for melee damage. */
export function meleeRollOf(unit: Fighter, enemy: Fighter): Steps {
  return [...skillOf(unit, enemy), ...steps(["wounds", -unit.wounds])];
}

/** A Speed test against the fastest of some others. */
export function raceTrial(unit: Fighter, others: readonly Fighter[]): Trial {
  return trial(speedOf(unit), Math.max(0, ...others.map((other) => stepOf(speedOf(other)))));
}

export function retreatTrial(battle: Battle, unit: Fighter): Trial {
  const { modifiers, difficulty } = raceTrial(unit, enemiesOf(battle, unit));
  const needs = isEngaged(battle, unit) ? "excellent" : "average";
  return trial([...modifiers, ...steps(["hero", unit.heroBonus])], difficulty, needs);
}

export function commandTrial({ commander, maneuverability }: MassData): Trial {
  return trial(steps(["command", commander.command]), maneuverability);
}

export function moraleTrial({ morale, wounds }: Pick<MassData, "morale" | "wounds">): Trial {
  return trial(steps(["morale", morale]), MORALE_DIFFICULTY + wounds);
}
