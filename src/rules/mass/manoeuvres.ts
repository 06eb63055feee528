import type { Refusal } from "../core/protocol.ts";
import { record } from "../core/rule-set.ts";
import { enemiesOf, engagedWith, isStanding, standingIn, type Battle, type Fighter } from "./battle.ts";
import type { Attack } from "./events.ts";
import * as figures from "./figures.ts";
import { checkManoeuvre, checkTarget } from "./legality.ts";
import { suffer } from "./losses.ts";
import { flee } from "./pursuit.ts";
import { checkFighter, current, type Log } from "./refusals.ts";
import { rollTest, throwSteps, type Trial } from "./trials.ts";

// The fighting of a turn: each unit's manoeuvre, and the melee.

/** The steps that a failed manoeuvre gives each enemy (M5). */
export const FAILURE_MODIFIERS = { hold: 0, offensive: 2, ranged: 1, retreat: 1 };
/** Without it, equal infantry would fight for 18 turns (M7). */
export const MELEE_DAMAGE_MULTIPLIER = 3;

interface Strike {
  readonly unit: Fighter;
  readonly enemy: Fighter;
}

function rollAttack(log: Log, kind: Attack, { unit, enemy }: Strike, trial: Trial): boolean {
  const test = rollTest(log.dice, trial);
  record(log, { type: "attacked", unit: unit.id, attack: kind, target: enemy.id, test });
  return test.success;
}

/** The attacks still to be made this turn: one for each unit engaged since an earlier turn (M6). */
export function strikesDue(battle: Battle): Strike[] {
  const strikes: Strike[] = [];
  for (const unit of battle.melees.length > 0 ? standingIn(battle) : []) {
    const enemies = unit.struck ? [] : engagedWith(battle, unit, battle.turn - 1);
    const enemy = enemies.find(({ id }) => id === unit.order.target) ?? enemies[0];
    if (enemy) strikes.push({ unit, enemy });
  }
  return strikes;
}

/** The strikes are simultaneous: each uses the units as they were before the first. */
export function fight(log: Log, strikes: readonly Strike[]): void {
  for (const { unit, enemy } of strikes) {
    if (!rollAttack(log, "melee", { unit, enemy }, figures.meleeTrial(unit, enemy))) continue;
    const roll = throwSteps(log.dice, figures.meleeRollOf(unit, enemy));
    const parry = throwSteps(log.dice, figures.meleeRollOf(enemy, unit));
    const damage = Math.max(roll.total - parry.total, 1) * MELEE_DAMAGE_MULTIPLIER;
    suffer(log, enemy.id, { by: unit.id, roll, parry, damage });
  }
}

/** A charge makes contact, and a shot does its damage at once. */
function attack(log: Log, unit: Fighter, shot: figures.Shot): boolean {
  const enemy = current(log, shot.target);
  if (unit.order.manoeuvre === "offensive")
    return rollAttack(log, "offensive", { unit, enemy }, figures.offensiveTrial(unit, enemy));
  if (!rollAttack(log, "ranged", { unit, enemy }, figures.rangedTrial(unit, enemy, shot))) return false;
  const roll = throwSteps(log.dice, figures.rangedDamageOf(unit));
  suffer(log, enemy.id, { by: unit.id, roll, parry: null, damage: Math.max(roll.total - enemy.armour, 0) });
  return true;
}

function retreat(log: Log, unit: Fighter): boolean {
  const test = rollTest(log.dice, figures.retreatTrial(log.state, unit));
  record(log, { type: "retreatTried", unit: unit.id, test });
  if (!test.success) return false;
  // Only the enemies ahead of it in initiative still get their blow in (M10).
  const strikes = strikesDue(log.state).filter((strike) => strike.enemy.id === unit.id && strike.unit.rank < unit.rank);
  fight(log, strikes);
  if (isStanding(current(log, unit.id))) flee(log, [unit], false);
  return true;
}

/** Why a unit's manoeuvre cannot now be made against one of its targets. What the GM has waived stays waived. */
export function obstacleTo(battle: Battle, unit: Fighter, target: string): Refusal | undefined {
  const aimed = unit.order.manoeuvre === "retreat" ? [] : checkTarget(battle, unit, target);
  return checkFighter(battle, unit.id, () => [...aimed, ...checkManoeuvre(battle, unit)]).find(({ limit }) => !limit);
}

/** Plays a unit's order. Split fire succeeds if any shot hits, and is cancelled only if none can be taken. */
export function manoeuvre(log: Log, unit: Fighter): void {
  const { manoeuvre: kind, target } = unit.order;
  const results = figures.shotsOf(unit).map((shot) => {
    const refusal = obstacleTo(log.state, unit, shot.target);
    if (!refusal) return kind === "offensive" || kind === "ranged" ? attack(log, unit, shot) : retreat(log, unit);
    record(log, { type: "cancelled", unit: unit.id, manoeuvre: kind, target: shot.target, refusal });
    return refusal.code;
  });
  const result = results.includes(true) ? "success" : results.includes(false) ? "failure" : "cancelled";
  const split = unit.order.split.map((shot) => shot.target);
  const reason = result === "cancelled" ? String(results[0]) : "";
  record(log, { type: "reported", unit: unit.id, report: { manoeuvre: kind, target, split, result, reason } });
  if (result !== "failure") return;
  const enemies = enemiesOf(log.state, unit).map(({ id }) => id);
  record(log, { type: "exposed", unit: unit.id, steps: FAILURE_MODIFIERS[kind], enemies });
}
