import { meleeAttacksOf } from "../../boarding/attacks.ts";
import { isArmoured, isGenerator, isGiant, livingOf, sizeOf, sumOver, survivorsOf } from "../../boarding/battle.ts";
import type { Squad } from "../../boarding/battle.ts";
import { remembered } from "../../core/memory.ts";
import { toHitShooting } from "../../boarding/rolls.ts";
import type { Gun } from "../../boarding/schema.ts";
import { CLOSE_RANGE, workingGuns } from "../../boarding/volley.ts";
import { chancesOf, type Hit, type Outcome } from "../../boarding/wounds.ts";
import { least } from "../../core/numbers.ts";

// What one squad can expect to do to another. The rules' own odds are exact, and too slow to ask for every spot.

/** The share of a walker that each result takes away. */
const DAMAGE: Partial<Record<Outcome, number>> = {
  slain: 1,
  wrecked: 1,
  exploded: 1,
  immobilised: 0.5,
  weaponLost: 0.3,
  stunned: 0.15,
  shaken: 0.1,
};
const USUAL_COVER = 4;
/** For each area: the most models that it catches, how often it lands on them, and the gap at which it still does. */
const AREAS = {
  blast: { models: 6, lands: 0.45, reach: Infinity },
  largeBlast: { models: 10, lands: 0.5, reach: Infinity },
  flame: { models: 4, lands: 1, reach: 6 },
} as const;
/** How much of a beaten squad is then run down or flees. */
const ROUT = 0.3;

/** The models that a hit removes, taken on the most numerous kind. */
function harmOf(target: Squad, hit: Hit): number {
  const profile = least(survivorsOf(target), (each) => -livingOf(each));
  if (!profile) return 0;
  const wound = 1 / Math.max(1, profile.wounds - profile.hurt);
  const harm = (outcome: Outcome) => (outcome === "wounded" ? wound : (DAMAGE[outcome] ?? 0));
  return sumOver(chancesOf(target, profile, hit), ([outcome, chance]) => chance * harm(outcome));
}

/** The share of a squad that is lost, less than the plain sum since luck wastes some of it. */
function shareOf(models: number, size: number): number {
  return 1 - Math.exp(-models / size);
}

/** The models that one shot from each carrier of a gun removes. */
interface Punch {
  readonly gun: Gun;
  readonly reach: number;
  readonly open: number;
  readonly covered: number;
  /** Within half range. */
  readonly melting: number;
}

/** The shares of each squad that are lost in a round of melee. */
export interface Clash {
  readonly dealt: number;
  readonly taken: number;
}

export interface Strength {
  readonly guns: Squad["guns"];
  readonly size: number;
  /** A walker or monster fires several guns, even on the move. */
  readonly isGiant: boolean;
  /** A list for each kind of model. */
  readonly punches: readonly (readonly Punch[])[];
  /** When it charges. */
  readonly charge: Clash;
}

function punchesOf(squad: Squad, target: Squad): Punch[][] {
  const guns = workingGuns(squad);
  return survivorsOf(squad).map((profile) =>
    guns
      .filter(({ carrier }) => carrier === profile.id)
      .map((gun) => {
        const misses = (toHitShooting(profile.ballisticSkill).need - 1) / 6;
        const area = gun.area === "none" ? undefined : AREAS[gun.area];
        const each = area ? area.lands * Math.min(area.models, sizeOf(target)) : 1 - misses ** (gun.twinLinked ? 2 : 1);
        const { strength, piercing, rending } = gun;
        const harm = (more: Partial<Hit>) =>
          each * livingOf(profile) * harmOf(target, { strength, piercing, rending, ...more });
        const open = harm({});
        return {
          gun,
          reach: Math.min(gun.range, area?.reach ?? Infinity),
          open,
          covered: gun.area === "flame" ? open : harm({ cover: USUAL_COVER }),
          melting: gun.melta && isArmoured(target) ? harm({ breach: "two" }) : 0,
        };
      }),
  );
}

function chargeOf(squad: Squad, target: Squad): Clash {
  const blowsOf = (striker: Squad, victim: Squad, charged: boolean) => {
    const turn = { ...striker.status.turn, charged, fought: false, disordered: false };
    return meleeAttacksOf({ ...striker, status: { ...striker.status, turn } }, victim).map(
      ({ initiative, attacks, need, hit }) => ({
        initiative,
        models: (attacks * (7 - need) * harmOf(victim, hit)) / 6,
      }),
    );
  };
  const [ours, theirs] = [blowsOf(squad, target, true), blowsOf(target, squad, false)];
  const lost = { ours: 0, theirs: 0 };
  const shares = () => ({ dealt: shareOf(lost.theirs, sizeOf(target)), taken: shareOf(lost.ours, sizeOf(squad)) });
  for (const step of new Set(
    [...ours, ...theirs].map(({ initiative }) => initiative).sort((one, other) => other - one),
  )) {
    const { dealt, taken } = shares();
    const at = (blows: typeof ours) => sumOver(blows, ({ initiative, models }) => (initiative === step ? models : 0));
    lost.theirs += (1 - taken) * at(ours);
    lost.ours += (1 - dealt) * at(theirs);
  }
  const { dealt, taken } = shares();
  const routOf = (loser: Squad, margin: number) =>
    isArmoured(loser) || loser.traits.fearless ? 0 : ROUT * Math.min(1, Math.max(0, margin) / 2);
  return {
    dealt: dealt + (1 - dealt) * routOf(target, lost.theirs - lost.ours),
    taken: taken + (1 - taken) * routOf(squad, lost.ours - lost.theirs),
  };
}

const strengths = new WeakMap<Squad["models"], WeakMap<Squad["models"], Strength>>();
const NO_CLASH = { dealt: 0, taken: 0 };

/** It is worked out again only when either squad has been hit. */
export function strengthOf(squad: Squad, target: Squad): Strength {
  const against = remembered(strengths, squad.models, () => new WeakMap<Squad["models"], Strength>());
  if (against.get(target.models)?.guns !== squad.guns) against.delete(target.models);
  return remembered(against, target.models, () => ({
    guns: squad.guns,
    size: sizeOf(target),
    isGiant: isGiant(squad),
    punches: punchesOf(squad, target),
    charge: isGenerator(squad) ? NO_CLASH : chargeOf(squad, target),
  }));
}

export interface Shot {
  readonly gap: number;
  readonly hasMoved: boolean;
  readonly isCovered: boolean;
}

/** The models that a gun removes. */
export function effectOf(strength: Strength, punch: Punch, { gap, hasMoved, isCovered }: Shot): number {
  const { type, shots, range } = punch.gun;
  const isHindered = hasMoved && !strength.isGiant;
  if (gap > punch.reach || (isHindered && (type === "heavy" || (type === "rapid" && gap > CLOSE_RANGE)))) return 0;
  const count = type === "pistol" ? 1 : type !== "rapid" ? shots : gap <= CLOSE_RANGE ? 2 : 1;
  return count * Math.max(isCovered ? punch.covered : punch.open, 2 * gap <= range ? punch.melting : 0);
}

/** The share of its target that a volley removes. */
export function volleyShare(strength: Strength, shot: Shot): number {
  let models = 0;
  for (const punches of strength.punches) {
    let best = 0;
    for (const punch of punches) {
      const effect = effectOf(strength, punch, shot);
      best = strength.isGiant ? best + effect : Math.max(best, effect);
    }
    models += best;
  }
  return models && shareOf(models, strength.size);
}
