import type { Ship } from "../ship/battle.ts";
import { isScannedBy } from "../ship/scans.ts";
import { compartmentAt } from "../ship/compartments.ts";
import { distanceBetween } from "../ship/geometry.ts";
import { markersOf } from "../ship/markers.ts";
import { asternOf } from "../ship/mines.ts";
import type { Weapon } from "../ship/schema.ts";
import { sideKeyOf } from "../ship/standing.ts";
import { postsOf } from "../ship/stations.ts";
import { isInside } from "../ship/terrain.ts";
import type { Trait } from "../ship/vocabulary.ts";
import { energyOf } from "../ship/weapons.ts";
import { gunsLeft, meanDamage } from "./arms.ts";
import type { Situation } from "./situation.ts";
import { headingTo, PATIENCE } from "./stance.ts";

// When each kind of weapon is worth using (T13–T15). Worths here are in points of damage.

const SHORT_CIRCUIT = 6;
const RADIATION_SHARE = 0.7;
const TRACTOR = { usual: 4, onRunner: 25 };
/** A missile waits for these odds, unless its ship is this damaged or the fight drags on. */
const MISSILE = { chance: 0.3, desperateAt: 3 };
/** How near an enemy must be for a mine: one that is astern, and any other. */
const MINE_WITHIN = { astern: 12, ahead: 4 };

/** What one hit on a target is worth, as far as the pilot knows the target. */
export function hitWorth({ ship, errand }: Situation, weapon: Weapon, target: Ship): number {
  const damage = meanDamage(ship, weapon);
  const shield = target.shield.value;
  if (weapon.trait === "ion") return Math.min(2 * damage, shield) + (2 * damage > shield ? SHORT_CIRCUIT : 0);
  if (weapon.trait === "radiation") return Math.min(damage, shield) + RADIATION_SHARE * Math.max(0, damage - shield);
  if (weapon.trait !== "tractor") return damage;
  const squaresOf = ({ placement }: Ship) => placement.width * placement.height;
  if (squaresOf(target) > squaresOf(ship) || target.turn.hinderedNext.includes("held")) return 0;
  return errand.chases ? TRACTOR.onRunner : TRACTOR.usual;
}

/** Mines are laid and not fired. Point defence is kept for missiles, unless it is all that the ship has. */
export function isHeld({ ship, launcher }: Situation, { trait }: Weapon): boolean {
  if (trait !== "pointDefence") return trait === "mine";
  return launcher !== undefined && gunsLeft(ship).some((gun) => gun.trait !== "pointDefence");
}

export function isWorthFiring({ battle, ship, errand }: Situation, { trait }: Weapon, chance: number): boolean {
  if (trait !== "missile" || chance >= MISSILE.chance || errand.isPressed) return true;
  return markersOf(ship).damage >= MISSILE.desperateAt || (battle.fight?.round ?? 0) > PATIENCE / 2;
}

const FIRING_ORDER: Partial<Record<Trait, number>> = { ion: -1, incendiary: 1, radiation: 1, tractor: 2 };

/** Ion strips the shield for the others, and what only tells past the shield comes after them, if all can fire. */
export function inFiringOrder<Shot extends { readonly weapon: Weapon }>(ship: Ship, shots: readonly Shot[]) {
  const energy = shots.reduce((sum, { weapon }) => sum + energyOf(ship, weapon), 0);
  const actions = postsOf(ship, "gun").reduce((sum, post) => sum + post.actions, 0);
  if (energy > ship.energy.value || shots.length > actions) return shots;
  const rankOf = ({ weapon }: Shot) => FIRING_ORDER[weapon.trait] ?? 0;
  return shots.toSorted((one, other) => rankOf(one) - rankOf(other));
}

export function isToDisable({ errand }: Situation, target: Ship): boolean {
  return errand.disables && (errand.quarry.length === 0 || errand.quarry.includes(target.id));
}

/** The compartment that holds most of the weapons still to be silenced, once half a hit would pass the shield. */
export function compartmentToHit(situation: Situation, weapon: Weapon, target: Ship): string | undefined {
  const { battle, ship } = situation;
  if (!isToDisable(situation, target) || !isScannedBy(battle, sideKeyOf(ship), target)) return undefined;
  if (target.squadron || weapon.trait === "tractor" || battle.rules.faults === "off") return undefined;
  if (meanDamage(ship, weapon) / 2 <= target.shield.value) return undefined;
  const places = target.weapons
    .filter(({ condition }) => condition === "working" || condition === "weakened")
    .map(({ compartment }) => compartmentAt(target, compartment));
  const countOf = (place: string) => places.filter((each) => each === place).length;
  return places.toSorted((one, other) => countOf(other) - countOf(one))[0];
}

/** Whether a mine laid now would be in an enemy's way: it follows, it is close, or it must come to this zone. */
export function isMineUseful({ enemies, errand }: Situation, { placement }: Ship): boolean {
  const { goal, rivalZone } = errand;
  const square = asternOf(placement);
  if (rivalZone && !goal && isInside(rivalZone, square)) return true;
  return enemies.some((enemy) => {
    const within = headingTo(placement, enemy.placement) < 0 ? MINE_WITHIN.astern : MINE_WITHIN.ahead;
    return distanceBetween(square, enemy.placement) <= within;
  });
}
