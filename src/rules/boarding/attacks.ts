import { least } from "../core/numbers.ts";
import { isArmoured, isGenerator, livingOf, survivorsOf, type Squad } from "./battle.ts";
import { toHitInMelee } from "./rolls.ts";
import type { Profile } from "./schema.ts";
import { majorityOf } from "./terrain.ts";
import { chancesOf, type Hit } from "./wounds.ts";

/** All the attacks of one profile in a melee. A need of 1 hits without a roll. */
interface MeleeAttacks {
  readonly profile: Profile;
  readonly initiative: number;
  readonly attacks: number;
  readonly need: number;
  readonly hit: Hit;
}

const GRENADES = [
  ["meltaBombs", { strength: 8, breach: "two" }],
  ["krakGrenades", { strength: 6 }],
  ["fragGrenades", { strength: 4 }],
] as const;

/** A walker loses its melee weapon last, after its guns. */
function weaponOf(squad: Squad, profile: Profile): Profile["melee"] {
  return squad.status.weaponsLost > squad.guns.length ? "none" : profile.melee;
}

export function isPowered(squad: Squad, profile: Profile): boolean {
  return weaponOf(squad, profile) === "power" || weaponOf(squad, profile) === "fist";
}

export function meleeStrengthOf(squad: Squad, profile: Profile): number {
  return Math.min(10, profile.strength * (weaponOf(squad, profile) === "fist" ? 2 : 1));
}

function hasPistol({ guns }: Squad, { id }: Profile): boolean {
  return guns.some(({ carrier, type }) => carrier === id && type === "pistol");
}

export function hasMeleeWeapons(squad: Squad): boolean {
  return survivorsOf(squad).some((profile) => profile.melee !== "none" || hasPistol(squad, profile));
}

function isCrippled({ status }: Squad): boolean {
  return status.immobilised || status.stunned > 0;
}

function weaponAttacks(squad: Squad, profile: Profile, target: Squad): MeleeAttacks {
  const { charged, disordered } = squad.status.turn;
  const weapon = weaponOf(squad, profile);
  const fury = charged && (squad.traits.furiousCharge || squad.kind === "jump") ? 1 : 0;
  const hasTwo = weapon !== "none" && (profile.paired || (weapon !== "fist" && hasPistol(squad, profile)));
  const each = Math.max(1, profile.attacks + Number(charged) + Number(hasTwo) - Number(isCrippled(squad)));
  const isSlow = disordered || (weapon === "fist" && squad.kind !== "walker");
  return {
    profile,
    initiative: isSlow ? 1 : Math.min(10, profile.initiative + fury),
    attacks: each * livingOf(profile),
    need: isGenerator(target) ? 1 : toHitInMelee(profile.weaponSkill, majorityOf(target, "weaponSkill")),
    hit: {
      strength: Math.min(10, meleeStrengthOf(squad, profile) + fury),
      piercing: 0,
      isMelee: true,
      ignoresArmour: isPowered(squad, profile) || squad.kind === "monster",
      ...(squad.kind === "monster" && { breach: "two" }),
    },
  };
}

/** Against armour, each model uses its weapon or one grenade, whichever does more. */
function bestAttacks(squad: Squad, profile: Profile, target: Squad): MeleeAttacks {
  const armed = weaponAttacks(squad, profile, target);
  const [armour] = survivorsOf(target);
  if (!armour || !isArmoured(target)) return armed;
  const need = isGenerator(target) || isCrippled(target) ? armed.need : 6;
  const grenades = GRENADES.filter(([trait]) => squad.traits[trait]).map(([, charge]): MeleeAttacks => ({
    ...armed,
    need,
    attacks: livingOf(profile),
    hit: { piercing: 0, isMelee: true, ...charge },
  }));
  const effectOf = ({ attacks, need, hit }: MeleeAttacks) => {
    const outcomes = chancesOf(target, armour, hit);
    return attacks * (7 - need) * (1 - (outcomes.find(([outcome]) => outcome === "harmless")?.[1] ?? 0));
  };
  return least([armed, ...grenades], (each) => -effectOf(each)) ?? armed;
}

/** Whether any model could strike at a step: at its own Initiative, one better in a fury, or last. */
export function mayStrikeAt({ models }: Squad, step: number): boolean {
  return step === 1 || models.some(({ initiative }) => step === initiative || step === initiative + 1);
}

/** Every model fights (B1). */
export function meleeAttacksOf(squad: Squad, target: Squad): MeleeAttacks[] {
  if (isGenerator(squad) || squad.status.turn.fought) return [];
  return survivorsOf(squad).map((profile) => bestAttacks(squad, profile, target));
}
