import { total, clamp } from "../core/numbers.ts";
import type { Ship } from "../ship/battle.ts";
import { bearingOf, turnBetween } from "../ship/geometry.ts";
import { bonusTo, pointsAt, rechargePerTurn, usesAmmunition } from "../ship/performance.ts";
import type { Weapon } from "../ship/schema.ts";
import { hitChance } from "../ship/shots.ts";
import { SKILL_OF, postsOf, stationsOf } from "../ship/stations.ts";
import { ACTIONS_PER_TURN, ARCS, STAGES, type Arc, type Station, type Trait } from "../ship/vocabulary.ts";
import { damageOf, energyOf } from "../ship/weapons.ts";
import { asNew } from "./refit.ts";
import { WEIGHTS, type Weights } from "./weights.ts";

// T18. A duel goes to the ship whose firepower × toughness is the greater. A rating is the square root of that, so
// twice the guns on twice the hull rate twice as much.

/** Ships lose their guns one by one, so a force is worth a little less than the sum of its ratings. */
const FORCE_POWER = 1.1;
const USUAL = { range: 8, points: 10, defence: 100, difficulty: 60 };
const FLIGHTS = 2;
/** A weapon overcharged, and the shield recharged again. */
const DIVERSIONS = 2;
/** These wreck nothing, so they count only as far as other weapons can follow them up. */
const SUPPORT: readonly Trait[] = ["ion", "radiation", "tractor", "mine"];

/** That of whoever holds the station, with the equipment's bonuses. */
function skillAt(ship: Ship, station: Station): number {
  const skill = SKILL_OF[station];
  const skills = postsOf(ship, station).map(({ officer }) => officer?.skill ?? ship.skills[skill]);
  return total(skills) / skills.length + bonusTo(ship, skill);
}

function chanceAt(ship: Ship, station: Station): number {
  return stationsOf(ship).includes(station) ? clamp(101 - USUAL.difficulty + skillAt(ship, station), 0, 100) / 100 : 0;
}

/** One use of a turn's energy and gunners' actions, and the damage that it is worth. */
interface Use {
  readonly worth: number;
  readonly energy: number;
  readonly actions: number;
}

function shotOf(ship: Ship, weapon: Weapon, arc: Arc, weights: Weights): Use {
  const { trait, turret, mount } = weapon;
  const { dice, sides } = damageOf(ship, weapon);
  const damage =
    trait === "tractor" ? weights.tractor : ((dice * (sides + 1)) / 2) * (trait === "none" ? 1 : weights[trait]);
  const swing = Math.abs(turnBetween(bearingOf(mount), bearingOf(arc)));
  const bears = trait === "mine" || swing === 0 || (turret && swing < bearingOf("aft"));
  const reach = trait === "mine" ? 1 : (weapon.range / USUAL.range) ** weights.range;
  const supply = usesAmmunition(weapon) ? 1 - Math.exp(-weapon.ammunition.max / weights.shots) : 1;
  const worth = damage * reach * supply * (turret ? weights.turret : 1) * (bears ? 1 : weights.otherArc);
  return { worth, energy: energyOf(ship, weapon), actions: 1 };
}

/** The most that a budget buys, the best bargains first. The last may be bought in part. */
function bestFor(uses: readonly Use[], cost: "energy" | "actions", budget: number): number {
  let [worth, left] = [0, budget];
  for (const use of uses.toSorted((one, other) => other.worth * one[cost] - one.worth * other[cost])) {
    const share = use[cost] === 0 ? 1 : Math.min(1, left / use[cost]);
    worth += share * use.worth;
    left -= share * use[cost];
  }
  return worth;
}

function volleyOf(ship: Ship, arc: Arc, weights: Weights): number {
  const energy = Math.max(ship.energy.max / 2, ship.energy.max - (rechargeOf(ship) > 0 ? weights.recharging : 0));
  const actions = ship.squadron ? FLIGHTS : ACTIONS_PER_TURN * ship.gunners;
  const best = (uses: readonly Use[]) => Math.min(bestFor(uses, "energy", energy), bestFor(uses, "actions", actions));
  const shots = (weapons: readonly Weapon[]) => weapons.map((weapon) => shotOf(ship, weapon, arc, weights));
  const usable = ship.weapons.filter((weapon) => energyOf(ship, weapon) <= ship.energy.max);
  const diversion = { worth: DIVERSIONS * weights.divertedEnergy, energy: DIVERSIONS, actions: 0 };
  const lethal = best(shots(usable.filter(({ trait }) => !SUPPORT.includes(trait))));
  return Math.min(2 * lethal, best([...shots(usable), ...(ship.divertsPower && !ship.squadron ? [diversion] : [])]));
}

/** The damage that it lands in a round, from its best side. */
function firepowerOf(ship: Ship, weights: Weights): number {
  const sides = { fore: 1, starboard: weights.broadside, port: weights.broadside, aft: weights.astern };
  const aim = skillAt(ship, "gun") + weights.lineUp * skillAt(ship, "helm") + weights.aim;
  return Math.max(...ARCS.map((arc) => sides[arc] * volleyOf(ship, arc, weights))) * hitChance(aim, USUAL.defence);
}

function rechargeOf(ship: Ship): number {
  return ship.energy.max > 0 && !ship.squadron ? Math.min(rechargePerTurn(ship), ship.shield.max) : 0;
}

/** The share of shots that hit it. A ship with no propulsion at a speed cannot hold it, and is hit as a slow one. */
function exposureOf(ship: Ship, weights: Weights): number {
  const time = { slow: weights.slow, medium: 1, fast: weights.fast };
  const hits = STAGES.map((stage) => {
    const held = pointsAt(ship, stage).propulsion > 0 ? stage : "slow";
    return time[stage] * hitChance(weights.attack, ship.defence[held] + bonusTo(ship, "defence"));
  });
  return total(hits) / total(Object.values(time));
}

/** The damage that must be fired at it to beat it. */
function toughnessOf(ship: Ship, weights: Weights): number {
  const layers = ship.squadron
    ? [weights.craft * ship.craft.max]
    : [
        ship.hull.max,
        weights.armour * ship.armour.max,
        weights.shield * ship.shield.max,
        weights.recharge * rechargeOf(ship),
        weights.spareWeapon * Math.log2(1 + ship.weapons.length),
      ];
  return total(layers) / exposureOf(ship, weights);
}

function handlingOf(ship: Ship, weights: Weights): number {
  const { propulsion, retro } = pointsAt(ship, "medium");
  const agility = ((1 + propulsion + retro) / (1 + USUAL.points)) ** weights.agility;
  return agility * (1 + weights.command * chanceAt(ship, "command") + weights.repairs * chanceAt(ship, "engineering"));
}

/** Unrounded, and by any weights, for fitting them. The ship must be as new. */
export function exactRatingOf(ship: Ship, weights: Weights): number {
  return Math.sqrt(firepowerOf(ship, weights) * toughnessOf(ship, weights)) * handlingOf(ship, weights);
}

/** It is that of the design and its crew, whatever damage the ship has now. One that can wreck nothing rates 0. */
export function ratingOf(ship: Ship): number {
  return Math.round(exactRatingOf(asNew(ship), WEIGHTS));
}

/** The rating of a lone ship that would match a force. */
export function strengthOf(ratings: readonly number[]): number {
  return Math.round(total(ratings.map((rating) => rating ** FORCE_POWER)) ** (1 / FORCE_POWER));
}
