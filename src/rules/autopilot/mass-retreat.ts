import { total } from "../core/numbers.ts";
import { sidesOf, withOrder, type Battle, type Fighter } from "../mass/battle.ts";
import { retreatTrial } from "../mass/figures.ts";
import type { Order } from "../mass/schema.ts";
import { chanceOf } from "../mass/trials.ts";
import { lastTurnOf } from "../mass/turn.ts";
import { isLegal } from "./mass-attacks.ts";
import { HOLD, threatOf } from "./mass-harm.ts";

// Damage outlasts a battle, so a side that cannot win saves what it can.

/** A side gives up when it would need this many times as long to destroy the enemy as the enemy needs to destroy it. */
const HOPELESS = 12;
/** A failed retreat wastes the turn and exposes the unit, so a worse chance than this is not taken. */
const LEAST_CHANCE = 0.25;

function turnsToDestroy(battle: Battle, units: readonly Fighter[], targets: readonly Fighter[]): number {
  return total(targets.map((target) => 1 / total(units.map((unit) => threatOf(battle, unit, target)))));
}

/** A side that wins by lasting never gives up, nor does one that should still be there on the last turn (M21). */
export function isHopeless(battle: Battle, friends: readonly Fighter[], enemies: readonly Fighter[]): boolean {
  const turnsLeft = (lastTurnOf(battle) ?? Infinity) - battle.turn + 1;
  if (turnsLeft < Infinity && friends.some(({ side }) => side === battle.lastingSide)) return false;
  // A ship's damage is not known here, so neither is how long it can last.
  if (friends.some(({ vessel }) => vessel)) return false;
  return sidesOf(enemies).some((side) => {
    const foes = enemies.filter((enemy) => enemy.side === side);
    const lasts = turnsToDestroy(battle, foes, friends);
    return lasts < turnsLeft && turnsToDestroy(battle, friends, foes) > HOPELESS * lasts;
  });
}

/** A retreat with a fair chance. It is a forced march if the speed saves more than being easier to hit costs (M16). */
export function bestRetreat(battle: Battle, unit: Fighter, enemies: readonly Fighter[]): Order | undefined {
  const seen = { ...battle, forces: battle.forces.filter(({ id }) => enemies.some((enemy) => enemy.id === id)) };
  const [best] = [false, true]
    .map((march): Order => ({ ...HOLD, manoeuvre: "retreat", march }))
    .filter((order) => isLegal(battle, unit, order))
    .map((order) => {
      const runner = withOrder(unit, order);
      const chance = chanceOf(retreatTrial(seen, runner));
      const harm = Math.min(1, total(enemies.map((enemy) => threatOf(battle, enemy, runner))));
      // About half of the enemies act before it does, and all of them if it fails.
      return { order, chance, saved: chance * (1 - harm / 2) - (1 - chance) * harm };
    })
    .filter(({ chance }) => chance >= LEAST_CHANCE)
    .sort((one, other) => other.saved - one.saved);
  return best?.order;
}
