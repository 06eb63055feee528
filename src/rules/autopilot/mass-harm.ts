import { remembered } from "../core/memory.ts";
import { engagedWith, withOrder, type Battle, type Fighter } from "../mass/battle.ts";
import * as figures from "../mass/figures.ts";
import { MELEE_DAMAGE_MULTIPLIER } from "../mass/manoeuvres.ts";
import { MOST_FORCES, orderSchema, type Order } from "../mass/schema.ts";
import { chancesOfTotals, thresholdOf } from "../mass/steps.ts";
import { chanceOf, stepOf, type Trial } from "../mass/trials.ts";

// The harm to expect of a mass unit's attack: the share of what is left of its target, which a rout takes whole.

export const HOLD: Order = orderSchema.parse({});
/** A ship's own rules keep its damage, so it is taken to stand about as much as a unit does. */
const SHIP_DAMAGE = 30;

const FIGHTERS_KEPT = 2 * MOST_FORCES;
/** Above any step, so that a step and another number make one key. */
const STEPS = 4096;

const chances = new Map<number, number>();
const knownLeads = new Map<number, readonly number[]>();

/** A battle asks for the same few odds again and again. */
export function oddsOf(trial: Trial): number {
  const key = thresholdOf(trial.needs, trial.difficulty) * STEPS + stepOf(trial.modifiers);
  return remembered(chances, key, () => chanceOf(trial));
}

/** The chance of each lead of one step's roll over another's, by index. It counts as at least 1 (M7). */
function leadsOf(step: number, parry: number): readonly number[] {
  return remembered(knownLeads, parry * STEPS + step, () => {
    const leads = Array<number>(chancesOfTotals(step).length).fill(0);
    for (const [total, chance] of chancesOfTotals(step).entries()) {
      for (const [against, other] of chancesOfTotals(parry).entries()) {
        const lead = Math.max(total - against, 1);
        leads[lead] = (leads[lead] ?? 0) + chance * other;
      }
    }
    return leads;
  });
}

/** The harm of a hit, given the chance of each roll, its damage for each point, and the Armour that counts (M8, M9). */
function harmOfHit(enemy: Fighter, rolls: readonly number[], perPoint: number, armour: number): number {
  const left = enemy.vessel ? SHIP_DAMAGE : enemy.destroyed - enemy.damage;
  const rout = enemy.vessel ? 0 : 1 - oddsOf(figures.moraleTrial({ morale: enemy.morale, wounds: enemy.wounds + 1 }));
  let harm = 0;
  let higher = 1;
  for (let roll = 0; roll < rolls.length; roll++) {
    const damage = Math.max(roll * perPoint - armour, 0);
    // Every higher roll destroys it too.
    if (damage >= left) return harm + higher;
    const chance = rolls[roll] ?? 0;
    const share = damage / left;
    harm += chance * (damage >= enemy.critical ? share + (1 - share) * rout : share);
    higher -= chance;
  }
  return harm;
}

/** The harm of a hit from a unit's volley, which is less for each further target (M16). */
export function hitHarm(unit: Fighter, enemy: Fighter): number {
  const rolls = chancesOfTotals(stepOf(figures.rangedDamageOf(unit)));
  return harmOfHit(enemy, rolls, 1, enemy.armour);
}

type Harm = (unit: Fighter, enemy: Fighter) => number;

/** Each pair of units is weighed many times for one turn's orders. Weak maps would cost more than they saved. */
function onceEach(harmOf: Harm): Harm {
  let known = new Map<Fighter, Map<Fighter, number>>();
  return (unit, enemy) => {
    // A cleared map would keep what it held from being collected young.
    if (known.size > FIGHTERS_KEPT) known = new Map();
    const harms = remembered(known, unit, () => new Map<Fighter, number>());
    return remembered(harms, enemy, () => harmOf(unit, enemy));
  };
}

/** Of a turn's shooting with all of a unit's Firepower. */
export const volleyHarm = onceEach((given, enemy) => {
  const [unit, steps] = [withOrder(given, HOLD), given.firepower.attack];
  return steps > 0 ? oddsOf(figures.rangedTrial(unit, enemy, { target: enemy.id, steps })) * hitHarm(unit, enemy) : 0;
});

export const meleeHarm = onceEach((unit, enemy) => {
  const leads = leadsOf(stepOf(figures.meleeRollOf(unit, enemy)), stepOf(figures.meleeRollOf(enemy, unit)));
  return oddsOf(figures.meleeTrial(unit, enemy)) * harmOfHit(enemy, leads, MELEE_DAMAGE_MULTIPLIER, 0);
});

const harmFromAfar = onceEach((unit, enemy) => {
  const charge = unit.vessel ? 0 : oddsOf(figures.offensiveTrial(unit, enemy)) * meleeHarm(unit, enemy);
  return Math.max(volleyHarm(unit, enemy), charge);
});

/** The most that a unit can expect to do to an enemy in a turn, by shooting or in a melee. */
export function threatOf(battle: Battle, unit: Fighter, enemy: Fighter): number {
  const isInContact = engagedWith(battle, unit).some(({ id }) => id === enemy.id);
  return isInContact ? meleeHarm(unit, enemy) : harmFromAfar(unit, enemy);
}
