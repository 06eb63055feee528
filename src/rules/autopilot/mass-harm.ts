import { engagedWith, type Battle, type Fighter } from "../mass/battle.ts";
import * as figures from "../mass/figures.ts";
import { MELEE_DAMAGE_MULTIPLIER } from "../mass/manoeuvres.ts";
import { orderSchema, type Order } from "../mass/schema.ts";
import { chancesOfTotals } from "../mass/steps.ts";
import { chanceOf, stepOf, type Trial } from "../mass/trials.ts";

// The harm to expect of a mass unit's attack: the share of what is left of its target, which a rout takes whole.

export const HOLD: Order = orderSchema.parse({});
/** A ship's own rules keep its damage, so it is taken to stand about as much as a unit does. */
const SHIP_DAMAGE = 30;

const chances = new Map<string, number>();
const knownLeads = new Map<string, readonly number[]>();

/** A battle asks for the same few odds again and again. */
export function oddsOf(trial: Trial): number {
  const key = `${stepOf(trial.modifiers)} ${trial.difficulty} ${trial.needs}`;
  const chance = chances.get(key) ?? chanceOf(trial);
  chances.set(key, chance);
  return chance;
}

/** The chance of each lead of one step's roll over another's, by index. It counts as at least 1 (M7). */
function leadsOf(step: number, parry: number): readonly number[] {
  const known = knownLeads.get(`${step} ${parry}`);
  if (known) return known;
  const leads = Array<number>(chancesOfTotals(step).length).fill(0);
  for (const [total, chance] of chancesOfTotals(step).entries()) {
    for (const [against, other] of chancesOfTotals(parry).entries()) {
      const lead = Math.max(total - against, 1);
      leads[lead] = (leads[lead] ?? 0) + chance * other;
    }
  }
  knownLeads.set(`${step} ${parry}`, leads);
  return leads;
}

/** The harm of a hit, given the chance of each roll and the damage that a roll does (M8, M9). */
function harmOfHit(enemy: Fighter, rolls: readonly number[], damageOf: (roll: number) => number): number {
  const left = enemy.vessel ? SHIP_DAMAGE : enemy.destroyed - enemy.damage;
  const rout = enemy.vessel ? 0 : 1 - oddsOf(figures.moraleTrial({ ...enemy, wounds: enemy.wounds + 1 }));
  return rolls.reduce((sum, chance, roll) => {
    const damage = damageOf(roll);
    const share = Math.min(1, damage / left);
    return sum + chance * (damage >= enemy.critical ? share + (1 - share) * rout : share);
  }, 0);
}

/** The harm of a hit from a unit's volley, which is less for each further target (M16). */
export function hitHarm(unit: Fighter, enemy: Fighter): number {
  const rolls = chancesOfTotals(stepOf(figures.rangedDamageOf(unit)));
  return harmOfHit(enemy, rolls, (total) => Math.max(total - enemy.armour, 0));
}

type Harm = (unit: Fighter, enemy: Fighter) => number;

/** Each pair of units is weighed many times for one turn's orders. */
function remembered(harmOf: Harm): Harm {
  const known = new WeakMap<Fighter, Map<Fighter, number>>();
  return (unit, enemy) => {
    const harms = known.get(unit) ?? new Map<Fighter, number>();
    const harm = harms.get(enemy) ?? harmOf(unit, enemy);
    known.set(unit, harms.set(enemy, harm));
    return harm;
  };
}

/** Of a turn's shooting with all of a unit's Firepower. */
export const volleyHarm = remembered((given, enemy) => {
  const [unit, steps] = [{ ...given, order: HOLD }, given.firepower.attack];
  return steps > 0 ? oddsOf(figures.rangedTrial(unit, enemy, { target: enemy.id, steps })) * hitHarm(unit, enemy) : 0;
});

export const meleeHarm = remembered((unit, enemy) => {
  const leads = leadsOf(stepOf(figures.meleeRollOf(unit, enemy)), stepOf(figures.meleeRollOf(enemy, unit)));
  return oddsOf(figures.meleeTrial(unit, enemy)) * harmOfHit(enemy, leads, (lead) => lead * MELEE_DAMAGE_MULTIPLIER);
});

/** The most that a unit can expect to do to an enemy in a turn, by shooting or in a melee. */
export function threatOf(battle: Battle, unit: Fighter, enemy: Fighter): number {
  if (engagedWith(battle, unit).some(({ id }) => id === enemy.id)) return meleeHarm(unit, enemy);
  const charge = unit.vessel ? 0 : oddsOf(figures.offensiveTrial(unit, enemy)) * meleeHarm(unit, enemy);
  return Math.max(volleyHarm(unit, enemy), charge);
}
