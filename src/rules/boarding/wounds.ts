import { isArmoured, isGenerator, livingOf, sumOver, type Squad } from "./battle.ts";
import { headingOf, type Point } from "./geometry.ts";
import { remembered } from "../core/memory.ts";
import { damageAt, outcomesOf, toWound, type Chances, type Roller } from "./rolls.ts";
import type { Profile, SquadData } from "./schema.ts";
import { majorityOf, NO_SAVE } from "./terrain.ts";
import type { Damage } from "./vocabulary.ts";

/** One hit, as its target receives it. */
export interface Hit {
  /** 0 wounds without a roll, as dangerous ground does. */
  readonly strength: number;
  /** 0 pierces nothing. */
  readonly piercing: number;
  readonly cover?: number;
  readonly ignoresArmour?: boolean;
  readonly rending?: boolean;
  readonly isMelee?: boolean;
  /** What is added to the strength against armour: two dice, or the better of two. One die by default. */
  readonly breach?: "two" | "better";
  readonly face?: "front" | "flank" | "rear";
}

export type Outcome = "harmless" | "saved" | "wounded" | "slain" | Damage;

export function faceTowards({ at, status }: Squad, from: Point): NonNullable<Hit["face"]> {
  const angle = Math.abs(((headingOf(at, from) - status.heading + 540) % 360) - 180);
  return angle <= 45 ? "front" : angle >= 135 ? "rear" : "flank";
}

function saves(roller: Roller, need: number): boolean {
  const least = Math.max(2, need);
  return need < NO_SAVE && roller.test("save", least) >= least;
}

function strikeArmour(target: SquadData, profile: Profile, hit: Hit, roller: Roller): Outcome {
  if (hit.strength === 0) return "harmless";
  const armour = profile[hit.face ?? "front"];
  // Dice that are added up neither pass nor fail alone.
  const isSum = hit.breach === "two" || (hit.rending && armour - hit.strength > 6);
  const pierce = () => (isSum ? roller.roll("pierce") : roller.test("pierce", Math.max(1, armour - hit.strength)));
  const first = pierce();
  const second = hit.breach ? pierce() : 0;
  const thrown = hit.breach === "better" ? Math.max(first, second) : first + second;
  const rent = hit.rending && first === 6 ? roller.roll("pierce", 3) : 0;
  const lead = hit.strength + thrown + rent - armour;
  if (lead < 0) return "harmless";
  if (isGenerator(target)) return "wrecked";
  if (saves(roller, hit.cover ?? NO_SAVE)) return "saved";
  const byPiercing = hit.piercing === 1 ? 1 : hit.piercing === 0 && !hit.isMelee ? -1 : 0;
  return damageAt(roller.roll("damage") + (lead === 0 ? -2 : 0) + byPiercing);
}

function strikeFlesh(target: SquadData, profile: Profile, hit: Hit, roller: Roller): Outcome {
  let { piercing } = hit;
  if (hit.strength > 0) {
    const need = toWound(hit.strength, majorityOf(target, "toughness"));
    const face = need !== null || hit.rending ? roller.test("wound", need ?? 6) : 0;
    if (hit.rending && face === 6) piercing = piercing === 1 ? 1 : 2;
    else if (face < (need ?? NO_SAVE)) return "harmless";
  }
  const isPierced = hit.ignoresArmour || (piercing > 0 && piercing <= profile.save);
  const armour = isPierced ? NO_SAVE : profile.save || NO_SAVE;
  if (saves(roller, Math.min(armour, profile.invulnerable || NO_SAVE, hit.cover ?? NO_SAVE))) return "saved";
  if (hit.strength >= 2 * profile.toughness) return "slain";
  return target.traits.feelNoPain && roller.test("painless", 4) >= 4 ? "saved" : "wounded";
}

/** Rolls one hit on a model of a profile, from the wound roll to the last save. */
export function rollHit(target: SquadData, profile: Profile, hit: Hit, roller: Roller): Outcome {
  return (isArmoured(target) ? strikeArmour : strikeFlesh)(target, profile, hit, roller);
}

const knownChances = new Map<string, Chances<Outcome>>();
const MOST_REMEMBERED = 10_000;

/** The chance of each outcome of a hit. Throwing every combination of dice is slow, so the key holds all that `rollHit` reads. */
export function chancesOf(target: SquadData, profile: Profile, hit: Hit): Chances<Outcome> {
  const body = isArmoured(target)
    ? `${isGenerator(target)} ${profile[hit.face ?? "front"]} ${hit.breach} ${hit.isMelee}`
    : `${majorityOf(target, "toughness")} ${profile.toughness} ${profile.save} ${profile.invulnerable} ${target.traits.feelNoPain} ${hit.ignoresArmour}`;
  if (knownChances.size > MOST_REMEMBERED) knownChances.clear();
  return remembered(knownChances, `${body} ${hit.strength} ${hit.piercing} ${hit.cover} ${hit.rending}`, () =>
    outcomesOf((roller) => rollHit(target, profile, hit, roller)),
  );
}

/** A squad's state while it takes one batch of hits. `dealt` counts the wounds handed round so far. */
export interface Health {
  readonly dealt: number;
  readonly models: readonly { readonly lost: number; readonly hurt: number }[];
  readonly weaponsLost: number;
  readonly immobilised: boolean;
}

export function healthOf({ models, status: { weaponsLost, immobilised } }: SquadData): Health {
  return { dealt: 0, models: models.map(({ lost, hurt }) => ({ lost, hurt })), weaponsLost, immobilised };
}

export function withHealth<Given extends SquadData>(squad: Given, { models, weaponsLost, immobilised }: Health): Given {
  const roster = squad.models.map((profile, index) => ({ ...profile, ...models[index] }));
  return { ...squad, models: roster, status: { ...squad.status, weaponsLost, immobilised } };
}

/** Each model's profile, in the order that wounds go round: one each before any takes two, the cheapest first. */
export function woundOrderOf({ models }: SquadData): number[] {
  const order = [...models.entries()].sort(([, one], [, other]) => one.points - other.points);
  return order.flatMap(([index, profile]) => Array<number>(livingOf(profile)).fill(index));
}

/** A walker with no weapon left is immobilised instead, and the reverse. With neither to lose, it is wrecked. */
export function effectiveDamage(target: SquadData, health: Health, outcome: Outcome): Outcome {
  if (outcome !== "weaponLost" && outcome !== "immobilised") return outcome;
  const weapons = target.guns.length + target.models.filter(({ melee }) => melee !== "none").length;
  const [isArmed, isMobile] = [health.weaponsLost < weapons, !health.immobilised];
  if (isArmed && isMobile) return outcome;
  return isArmed ? "weaponLost" : isMobile ? "immobilised" : "wrecked";
}

/** Identical models share their wounds, and whole models are removed first. */
export function afterHit(target: SquadData, health: Health, index: number, given: Outcome): Health {
  const [profile, before] = [target.models[index], health.models[index]];
  const outcome = effectiveDamage(target, health, given);
  if (outcome === "harmless" || !profile || !before) return health;
  const next = { ...health, dealt: health.dealt + 1 };
  if (outcome === "weaponLost") return { ...next, weaponsLost: health.weaponsLost + 1 };
  if (outcome === "immobilised") return { ...next, immobilised: true };
  if (outcome === "saved" || outcome === "shaken" || outcome === "stunned" || before.lost >= profile.count) return next;
  const lost = before.lost + 1;
  const killed = { lost, hurt: outcome === "wounded" || lost === profile.count ? 0 : before.hurt };
  const after =
    outcome === "wounded" && before.hurt + 1 < profile.wounds ? { ...before, hurt: before.hurt + 1 } : killed;
  return { ...next, models: health.models.with(index, after) };
}

export function woundsLeft({ models }: SquadData): number {
  return sumOver(models, (profile) => Math.max(0, livingOf(profile) * profile.wounds - profile.hurt));
}
