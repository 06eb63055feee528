import { range } from "../core/numbers.ts";
import { asCharging } from "./assault.ts";
import { meleeAttacksOf } from "./attacks.ts";
import { isArmoured, sizeOf, sumOver, type Battle, type Squad } from "./battle.ts";
import { remembered } from "../core/memory.ts";
import { andThen, merged, outcomesOf, type Chances } from "./rolls.ts";
import { conduitAt, flameAt, hitOf, hitsUnder, isBlast, landingOf, rollDrift, rollShot, volleyOf } from "./volley.ts";
import type { Salvo } from "./volley.ts";
import { afterHit, chancesOf, healthOf, withHealth, woundOrderOf } from "./wounds.ts";
import type { Health, Hit } from "./wounds.ts";

/** One shot or blow: the hits that it may deal. */
type Attempt = Chances<readonly Hit[]>;

/** Every state that one batch of attempts can leave a squad in. */
function healthsAfter(target: Squad, attempts: readonly Attempt[]): Chances<Health> {
  const queue = woundOrderOf(target);
  const strike = (before: Chances<Health>, hit: Hit) => {
    const byProfile = target.models.map((profile) => chancesOf(target, profile, hit));
    return andThen(before, (health) => {
      const index = queue[health.dealt % queue.length] ?? 0;
      return (byProfile[index] ?? [["harmless", 1]]).map(([outcome, chance]) => {
        const after = afterHit(target, health, index, outcome);
        // Keeping only whose turn it is to be wounded lets equal states merge.
        return [{ ...after, dealt: target.models.length > 1 ? after.dealt % queue.length : 0 }, chance] as const;
      });
    });
  };
  const attempt = (before: Chances<Health>, ways: Attempt) => {
    // A blast's outcomes mostly differ by one hit, so the result for each list of hits is reused for the longer ones.
    const prefixes = new Map<string, Chances<Health>>();
    const after = (hits: readonly Hit[]): Chances<Health> => {
      const last = hits.at(-1);
      return last ? remembered(prefixes, JSON.stringify(hits), () => strike(after(hits.slice(0, -1)), last)) : before;
    };
    return andThen(ways, after);
  };
  const healths = attempts.reduce(attempt, [[healthOf(target), 1]]);
  return merged(healths.map(([health, chance]) => [{ ...health, dealt: 0 }, chance]));
}

function meanLoss(squad: Squad, healths: Chances<Health>): number {
  return sumOver(healths, ([health, chance]) => chance * (sizeOf(squad) - sizeOf(withHealth(squad, health))));
}

function attemptOf(battle: Battle, squad: Squad, target: Squad, salvo: Salvo): Attempt {
  const { gun } = salvo;
  if (gun.area === "flame") return [[hitsUnder(battle, squad, target, gun, flameAt(squad, target)), 1]];
  if (!isBlast(gun)) {
    const hit = hitOf(battle, squad, target, gun);
    return outcomesOf((roller) => (rollShot(salvo, roller) === "hit" ? [hit] : []));
  }
  const drifts = outcomesOf((roller) => rollDrift(salvo, roller));
  return andThen(drifts, (drift) => {
    const { area, isLost } = landingOf(battle, target.at, gun, drift);
    if (!isLost) return [[hitsUnder(battle, squad, target, gun, area), 1]];
    return outcomesOf((roller) => conduitAt(area, roller.roll("conduit"))?.hitsOn(battle, target) ?? []);
  });
}

/** The mean number of models that a volley removes from its target, before morale. It is exact. */
export function expectedLosses(battle: Battle, squad: Squad, target: Squad, prefer?: string): number {
  const attempts = volleyOf(battle, squad, target, { prefer }).salvos.flatMap((salvo) =>
    Array<Attempt>(salvo.shots).fill(attemptOf(battle, squad, target, salvo)),
  );
  return meanLoss(target, healthsAfter(target, attempts));
}

/**
 * The mean losses of each side when two squads fight, before the result. A charge is taken to arrive. The one thing
 * left out is the attack that a walker loses when it is stunned in this very fight.
 */
export function expectedMelee(battle: Battle, given: Squad, target: Squad): { dealt: number; taken: number } {
  const squad = given.status.engaged.includes(target.id) ? given : asCharging(battle, given, target);
  const known = new Map<string, Chances<Health>>();
  const struck = (striker: Squad, victim: Squad, initiative: number): Chances<Health> => {
    const due =
      sizeOf(victim) > 0 ? meleeAttacksOf(striker, victim).filter((each) => each.initiative === initiative) : [];
    const attempts = due.flatMap(({ attacks, need, hit }) =>
      Array<Attempt>(attacks).fill([
        [[hit], (7 - need) / 6],
        [[], (need - 1) / 6],
      ]),
    );
    const key = [victim.id, healthOf(victim), due.map(({ attacks, need, hit }) => [attacks, need, hit])];
    return remembered(known, JSON.stringify(key), () => healthsAfter(victim, attempts));
  };
  const blows = [...meleeAttacksOf(squad, target), ...meleeAttacksOf(target, squad)];
  const mayChange = isArmoured(squad) || isArmoured(target);
  let states: Chances<readonly [Health, Health]> = [[[healthOf(squad), healthOf(target)], 1]];
  for (const initiative of range(1, 10).toReversed()) {
    if (!blows.some((each) => each.initiative === initiative) && !(mayChange && initiative === 1)) continue;
    states = andThen(states, ([ours, theirs]) => {
      const [us, them] = [withHealth(squad, ours), withHealth(target, theirs)];
      const dealt = struck(us, them, initiative);
      return struck(them, us, initiative).flatMap(([own, chance]) =>
        dealt.map(([other, also]) => [[own, other] as const, chance * also] as const),
      );
    });
  }
  const healthsOf = (side: 0 | 1): Chances<Health> => states.map(([pair, chance]) => [pair[side], chance]);
  return { dealt: meanLoss(target, healthsOf(1)), taken: meanLoss(squad, healthsOf(0)) };
}
