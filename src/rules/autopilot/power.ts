import type { Ship } from "../ship/battle.ts";
import type { CommandOf } from "../ship/commands.ts";
import { DIVERTED_ENERGY, rechargeLeft } from "../ship/power.ts";
import type { Weapon } from "../ship/schema.ts";
import { energyOf, OVERCHARGE_DICE } from "../ship/weapons.ts";
import { gunsLeft, isGun, meanDamage, meanOf } from "./arms.ts";
import type { Shot } from "./firepower.ts";

// How a pilot shares its energy between shots and diverted power (T12). Worths here are in points of damage.

/** The chance to hit that is supposed for a shot of a later turn. */
const LATER_CHANCE = 0.4;

type Diversion = CommandOf<"divert">;

/** One thing to spend energy on. */
interface Use {
  readonly worth: number;
  readonly energy: number;
  readonly shot?: Shot;
  readonly diversion?: Diversion;
}

function overcharging(ship: Ship, weapon: Weapon, chance: number): Use {
  const worth = chance * meanOf({ ...weapon.damage, dice: OVERCHARGE_DICE });
  const diversion = { type: "divert", ship: ship.id, use: "weapon", weapon: weapon.id } as const;
  return { worth, energy: DIVERTED_ENERGY, diversion };
}

/** The shield, and more dice for the likeliest of these shots or else for the heaviest gun's next. */
function diversionsOf(ship: Ship, shots: readonly Shot[]): Use[] {
  const { diverted, overcharged } = ship.turn;
  const guns = gunsLeft(ship).sort((one, other) => meanDamage(ship, other) - meanDamage(ship, one));
  const now = shots
    .filter(({ weapon, chance }) => isGun(weapon) && chance > 0)
    .map(({ weapon, chance }) => overcharging(ship, weapon, chance))
    .sort((one, other) => other.worth - one.worth);
  const later = guns.slice(0, 1).map((weapon) => overcharging(ship, weapon, LATER_CHANCE));
  const isCharged = diverted.includes("weapon") || guns.some(({ id }) => id === overcharged);
  const diversion = { type: "divert", ship: ship.id, use: "shield" } as const;
  const shield = diverted.includes("shield") ? [] : [{ worth: rechargeLeft(ship), energy: DIVERTED_ENERGY, diversion }];
  return [...shield, ...(isCharged ? [] : [...now, ...later].slice(0, 1))].filter(({ worth }) => worth > 0);
}

/** The uses that some energy pays for, the best for their price first. */
function budgetOf(ship: Ship, shots: readonly Shot[], energy: number): Use[] {
  const firing = shots.map((shot): Use => ({ worth: shot.worth, energy: energyOf(ship, shot.weapon), shot }));
  const returnOf = (use: Use) => use.worth / Math.max(use.energy, Number.EPSILON);
  let left = energy;
  return [...firing, ...diversionsOf(ship, shots)]
    .sort((one, other) => returnOf(other) - returnOf(one))
    .filter((use) => use.energy <= left && (left -= use.energy) >= 0);
}

/** What the ship gives up by diverting power to its engines. */
export function priceOfEnergy(ship: Ship, shots: readonly Shot[]): number {
  const worthWith = (energy: number) => budgetOf(ship, shots, energy).reduce((sum, { worth }) => sum + worth, 0);
  return Math.max(1, worthWith(ship.energy.value) - worthWith(ship.energy.value - DIVERTED_ENERGY));
}

/** Where to divert power before firing, and the shots that the rest of the energy is kept for. */
export function sharingOf(ship: Ship, shots: readonly Shot[]): { diversions: Diversion[]; shots: readonly Shot[] } {
  if (!ship.divertsPower || ship.squadron) return { diversions: [], shots };
  const uses = budgetOf(ship, shots, ship.energy.value);
  return {
    diversions: uses.flatMap(({ diversion }) => diversion ?? []),
    shots: shots.filter((shot) => uses.some((use) => use.shot === shot)),
  };
}
