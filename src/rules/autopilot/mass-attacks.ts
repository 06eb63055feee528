import { range } from "../core/numbers.ts";
import { engagedWith, isEngaged, withOrder, type Battle, type Fighter } from "../mass/battle.ts";
import { offensiveTrial, rangedTrial, shotsOf } from "../mass/figures.ts";
import { checkOrder } from "../mass/legality.ts";
import type { Order } from "../mass/schema.ts";
import { hitHarm, HOLD, meleeHarm, oddsOf, threatOf, volleyHarm } from "./mass-harm.ts";

/** Even an enemy that can do no harm must be driven from the field. */
const LEAST_THREAT = 0.02;
/** Fire is split among this many of the best targets at most. */
const MOST_TARGETS = 3;

interface Target {
  readonly enemy: Fighter;
  /** What it is worth to be rid of it: the harm that it does in a turn. */
  readonly threat: number;
}

interface Attack {
  readonly order: Order;
  readonly worth: number;
}

const byWorth = (one: Attack, other: Attack) => other.worth - one.worth;

export function isLegal(battle: Battle, unit: Fighter, order: Order): boolean {
  return checkOrder(battle, withOrder(unit, order)).length === 0;
}

/** A charge trades both units' shooting for a melee, for as long as that should last. */
function chargeWorth(battle: Battle, unit: Fighter, { enemy, threat }: Target): number {
  const [dealt, taken] = [meleeHarm(unit, enemy), meleeHarm(enemy, unit)];
  const isBusy = isEngaged(battle, enemy);
  const gained = threat * (dealt - volleyHarm(unit, enemy));
  // An enemy that is in a melee already has no shot to lose, and strikes only one unit a turn.
  const risked = threatOf(battle, unit, enemy) * (isBusy ? 0 : taken - volleyHarm(enemy, unit));
  return (oddsOf(offensiveTrial(unit, enemy)) * (gained - risked)) / (dealt + taken + LEAST_THREAT);
}

function rated(battle: Battle, given: Fighter, targets: readonly Target[], order: Order): Attack {
  const unit = withOrder(given, order);
  const worths = shotsOf(unit).map((shot) => {
    const target = targets.find(({ enemy }) => enemy.id === shot.target);
    if (!target) return 0;
    const { enemy, threat } = target;
    if (order.manoeuvre === "offensive") return chargeWorth(battle, unit, target);
    if (order.manoeuvre === "hold") return threat * meleeHarm(unit, enemy);
    return threat * oddsOf(rangedTrial(unit, enemy, shot)) * hitHarm(unit, enemy);
  });
  return { order, worth: worths.reduce((sum, worth) => sum + worth) };
}

/** Gives further targets some of the first one's steps, for as long as the volley gains by it (M16). */
function splitFire(unit: Fighter, [first, ...others]: readonly Attack[], rate: (order: Order) => Attack): Attack[] {
  if (!first) return [];
  let best = first;
  for (const { target } of others.slice(0, MOST_TARGETS - 1).map(({ order }) => order)) {
    const { order } = best;
    const spare = (shotsOf(withOrder(unit, order))[0]?.steps ?? 0) - 1;
    const [split] = range(1, spare)
      .map((steps) => rate({ ...order, split: [...order.split, { target, steps }] }))
      .sort(byWorth);
    if (!split || split.worth <= best.worth) break;
    best = split;
  }
  return [best];
}

/** The charge, volley or melee attack that promises most, if the unit can make one. */
export function bestAttack(battle: Battle, unit: Fighter, enemies: readonly Fighter[]): Order | undefined {
  const targets = enemies.map((enemy) => ({ enemy, threat: LEAST_THREAT + threatOf(battle, enemy, unit) }));
  const rate = (order: Order) => rated(battle, unit, targets, order);
  const attacks = (manoeuvre: Order["manoeuvre"]) =>
    enemies
      .map(({ id }) => ({ ...HOLD, manoeuvre, target: id }))
      .filter((order) => isLegal(battle, unit, order))
      .map(rate)
      .sort(byWorth);
  if (engagedWith(battle, unit).length > 0) return attacks("hold")[0]?.order;
  return [...splitFire(unit, attacks("ranged"), rate), ...attacks("offensive")].sort(byWorth)[0]?.order;
}
