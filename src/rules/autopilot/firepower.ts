import { totalOf } from "../core/modifiers.ts";
import { range } from "../core/numbers.ts";
import { AIM } from "../ship/aim.ts";
import type { Battle, Ship } from "../ship/battle.ts";
import { shipWith } from "../ship/copies.ts";
import { centreOf, distanceBetween, placedAt, type Placement, type Point } from "../ship/geometry.ts";
import { bonusAfterLineUp, lineUpBonus, lineUpChallenge, opensFire } from "../ship/helm.ts";
import { outputOf } from "../ship/performance.ts";
import type { Weapon } from "../ship/schema.ts";
import { chanceWithAim, shotAt, type Odds } from "../ship/shots.ts";
import { postFor } from "../ship/stations.ts";
import { longRangeOf } from "../ship/weapons.ts";
import { canBear, isSpent, mountOf, type Mount } from "./arms.ts";
import { BLOCKED, inOpenSpace, OPEN, type Sight } from "./cover.ts";
import type { Situation } from "./situation.ts";
import { hitWorth, isHeld, isWorthFiring } from "./traits.ts";

// A pilot's estimates of its own fire. They only rank its options: the rules judge every command that comes of them.

/** What range takes from a weapon's aim: nothing, a penalty or `BLOCKED`. */
export function aimAtRange(weapon: Weapon, distance: number): number {
  if (distance <= weapon.range) return 0;
  return distance <= longRangeOf(weapon) ? AIM.longRange : BLOCKED;
}

/** The ship's bonus once it has lined up 0, 1… `most` more times, with the best roll that it can expect of them. */
export function lineUpsOf(battle: Battle, ship: Ship, target: Ship, most: number): (number | undefined)[] {
  const { modifiers, difficulty } = lineUpChallenge(battle, ship, {});
  const margin = totalOf(modifiers) - difficulty;
  return range(0, most).map((tries) =>
    tries === 0
      ? lineUpBonus(ship, target.id)
      : bonusAfterLineUp(ship, target.id, margin + Math.round((100 * tries) / (tries + 1))),
  );
}

/** A shot from within the weapon's range. The battle must be one in open space. */
export function nearShot(battle: Battle, ship: Ship, weapon: Weapon, target: Ship): Odds {
  const { x, y, altitude, facing } = ship.placement;
  const placement = placedAt(ship.placement, x + weapon.range, y, altitude, facing);
  return shotAt(battle, ship, weapon, shipWith(target, { placement }));
}

/** Those that have yet to fire, the most telling first, since energy and actions may not stretch to all. */
export function readyWeapons(situation: Situation, ship: Ship, target: Ship): Weapon[] {
  const isReady = (weapon: Weapon) =>
    outputOf(ship, weapon) > 0 &&
    !ship.turn.fired.includes(weapon.id) &&
    !isSpent(weapon) &&
    !isHeld(situation, weapon);
  const worthOf = (weapon: Weapon) => hitWorth(situation, weapon, target);
  return ship.weapons.filter(isReady).sort((one, other) => worthOf(other) - worthOf(one));
}

/** A shot that a flight allows. `worth` is the damage to expect of it. */
export interface Shot {
  readonly weapon: Weapon;
  readonly after: number;
  readonly chance: number;
  readonly worth: number;
}

/** A ready weapon, with what a search asks of it at every place. */
interface Gun {
  readonly weapon: Weapon;
  readonly range: number;
  readonly longRange: number;
  readonly mount: Mount;
  readonly isMissile: boolean;
  readonly hitWorth: number;
  odds: Odds | undefined;
}

/** A shot can come between manoeuvres (S2), so each gun fires from the best stop of the whole flight. */
export interface Opening {
  readonly gun: Gun;
  /** What terrain and range take from the aim, or `BLOCKED` while it has no shot. */
  readonly aim: number;
  /** How many manoeuvres come before the shot. */
  readonly after: number;
  /** Whether the target is then at another altitude, which takes lining up (S11). */
  readonly isAcross: boolean;
}

/** What a ship can do to its target at its present speed. A search asks millions of times, hence the plain loops. */
export class Volley {
  /** The openings before the ship has stopped anywhere. */
  readonly none: readonly Opening[];
  readonly #situation: Situation;
  readonly #ship: Ship;
  readonly #target: Ship;
  readonly #sight: Sight;
  readonly #centre: Point;
  readonly #full: number;
  readonly #longest: number;
  /** By the number of line-ups: the aim that they add, and whether they allow a shot across altitudes. */
  readonly #lineUps: readonly { readonly aim: number; readonly opensFire: boolean }[];

  /** `full` is the damage of one volley. */
  constructor(situation: Situation, ship: Ship, full: number) {
    const { battle, enemies, sights } = situation;
    const target = enemies[0] ?? ship;
    const guns = (target === ship ? [] : readyWeapons(situation, ship, target)).map((weapon): Gun => ({
      weapon,
      range: weapon.range,
      longRange: longRangeOf(weapon),
      mount: mountOf(weapon),
      isMissile: weapon.trait === "missile",
      hitWorth: hitWorth(situation, weapon, target),
      odds: undefined,
    }));
    const bonuses = guns.length > 0 ? lineUpsOf(battle, ship, target, postFor(ship, "helm", {}).actions) : [];
    this.none = guns.map((gun) => ({ gun, aim: BLOCKED, after: 0, isAcross: false }));
    this.#situation = situation;
    this.#ship = ship;
    this.#target = target;
    this.#sight = sights[0] ?? OPEN;
    this.#centre = centreOf(target.placement);
    this.#full = full;
    this.#longest = Math.max(-1, ...guns.map(({ longRange }) => longRange));
    this.#lineUps = bonuses.map((bonus) => ({
      aim: (bonus ?? 0) - (bonuses[0] ?? 0),
      opensFire: opensFire(battle, bonus),
    }));
  }

  #chanceOf({ gun, aim, isAcross }: Opening, tries: number): number {
    const lineUp = this.#lineUps[tries];
    if (aim === BLOCKED || !lineUp || (isAcross && !lineUp.opensFire)) return 0;
    gun.odds ??= nearShot(inOpenSpace(this.#situation.battle), this.#ship, gun.weapon, this.#target);
    const chance = chanceWithAim(gun.odds, aim + lineUp.aim);
    return !gun.isMissile || isWorthFiring(this.#situation, gun.weapon, chance) ? chance : 0;
  }

  /** The openings once the ship has also stopped at a place. They are the same list if it adds nothing. */
  passing(openings: readonly Opening[], at: Placement, after: number): readonly Opening[] {
    const { placement } = this.#target;
    const distance = distanceBetween(at, placement);
    if (distance > this.#longest) return openings;
    const cover = this.#sight === OPEN ? 0 : this.#sight.aimFrom(at);
    if (cover === BLOCKED) return openings;
    let improved: Opening[] | undefined;
    let index = 0;
    for (const best of openings) {
      const { gun } = best;
      const aim = distance <= gun.range ? cover : cover + AIM.longRange;
      const isAcross = at.altitude !== placement.altitude && !gun.isMissile;
      const isBetter = distance <= gun.longRange && (aim === best.aim ? best.isAcross && !isAcross : aim > best.aim);
      if (isBetter && canBear(gun.mount, at.facing, centreOf(at), this.#centre)) {
        (improved ??= [...openings])[index] = { gun, aim, after, isAcross };
      }
      index++;
    }
    return improved ?? openings;
  }

  /** The damage to expect after some line-ups, as a share of the ship's best battery. */
  worthOf(openings: readonly Opening[], tries: number): number {
    let worth = 0;
    for (const opening of openings) worth += (opening.gun.hitWorth * this.#chanceOf(opening, tries)) / this.#full;
    return worth;
  }

  shotsOf(openings: readonly Opening[], tries: number): Shot[] {
    return openings
      .filter(({ aim }) => aim !== BLOCKED)
      .map((opening) => {
        const [{ gun, after }, chance] = [opening, this.#chanceOf(opening, tries)];
        return { weapon: gun.weapon, after, chance, worth: chance * gun.hitWorth };
      });
  }
}
