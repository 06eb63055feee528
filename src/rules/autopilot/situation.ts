import { obstaclesTo, shipIn, type Battle, type Ship, type Space } from "../ship/battle.ts";
import type { Zone } from "../ship/battlefield.ts";
import { isScannedBy } from "../ship/scans.ts";
import { shipWith, turnWith } from "../ship/copies.ts";
import { distanceBetween, type Placement } from "../ship/geometry.ts";
import { markersOf } from "../ship/markers.ts";
import { bonusTo, DIVERTED_POINTS, pointsAt, stageOf } from "../ship/performance.ts";
import { isInPlay, sideKeyOf } from "../ship/standing.ts";
import { areaOfMine, coverBetween, isInside } from "../ship/terrain.ts";
import { HIGHEST_MARKER, STAGES } from "../ship/vocabulary.ts";
import { gunsLeft, isSpent } from "./arms.ts";
import { hasTerrain, sightOf, type Sight } from "./cover.ts";
import { errandOf, NO_ERRAND, searching, type Errand } from "./errand.ts";
import type { AutopilotCommand, StandingOrder } from "./orders.ts";

/** Heeding only a few keeps the cost of a turn the same in a fleet as in a skirmish. */
const ENEMIES_HEEDED = 3;
/**
 * How many squares nearer an enemy seems: for each step of a marker, so that a side finishes what it starts, and for
 * what the objectives make of it.
 */
const LURE = { damage: 1.5, shield: 0.5, inZone: 5, behindSolid: -4, withdrawing: -10 };

/** All that a pilot plans from. */
export interface Situation {
  /** The ship, the enemies below, and of all else only what is nearby, with no objectives to judge. */
  readonly battle: Battle;
  /** The whole map, to find a way across it. */
  readonly map: Space;
  readonly ship: Ship;
  readonly order: StandingOrder;
  readonly errand: Errand;
  /** The target first, then the nearest of the rest. */
  readonly enemies: readonly Ship[];
  /** Which of them to close on. */
  readonly pursued: number;
  /** The lines of fire to each of them. */
  readonly sights: readonly Sight[];
  /** The nearest of them that is known to have missiles left. */
  readonly launcher: Placement | undefined;
  /** The ship to escort. */
  readonly ward: Placement | undefined;
  /** Whether the fight has objectives, which a ship may leave to the others. */
  readonly isScored: boolean;
}

/** An enemy shows its markers and the chance to hit it (S37). For all the rest, the pilot assumes a ship like its own. */
function disguised(enemy: Ship, own: Ship): Ship {
  const { id, side, grounded, placement, speed, turn } = enemy;
  const defence = enemy.defence[stageOf(speed)] + bonusTo(enemy, "defence") - bonusTo(own, "defence");
  const { max } = own.shield;
  return shipWith(own, {
    id,
    side,
    grounded,
    placement,
    speed,
    turn,
    defence: { slow: defence, medium: defence, fast: defence },
    shield: { value: Math.round(max * (1 - markersOf(enemy).shield / HIGHEST_MARKER)), max },
    modifiers: enemy.modifiers.filter(({ on }) => on === "defence"),
  });
}

/** An enemy as the ship's side knows it, ready for its next turn. A scan shows all of it (T11). */
function asKnown(battle: Battle, enemy: Ship, own: Ship): Ship {
  const known = isScannedBy(battle, sideKeyOf(own), enemy) ? enemy : disguised(enemy, own);
  const { turn } = enemy;
  const fresh = { linedUp: [], stalled: [], gunners: [], helm: 0, encouraged: [], overcharged: "" };
  return shipWith(known, { turn: turnWith(turn, { ...fresh, hindered: turn.hinderedNext }) });
}

/** Missiles are known from a scan, or once one has been launched. */
function isKnownLauncher(battle: Battle, enemy: Ship, own: Ship): boolean {
  const racks = enemy.weapons.filter(({ trait }) => trait === "missile");
  if (racks.length > 0 && isScannedBy(battle, sideKeyOf(own), enemy)) return !racks.every(isSpent);
  return racks.some(({ ammunition }) => ammunition.value < ammunition.max);
}

function nearest(ships: readonly Ship[], to: Placement): Ship[] {
  return ships
    .map((ship) => ({ ship, distance: distanceBetween(to, ship.placement) }))
    .sort((one, other) => one.distance - other.distance)
    .slice(0, ENEMIES_HEEDED)
    .map(({ ship }) => ship);
}

/** The nearest of the ships that the objectives name. One that must be elsewhere only shoots at what comes near. */
function preyAmong(enemies: readonly Ship[], ship: Ship, { goal, mustLast, quarry }: Errand): Ship | undefined {
  if (goal || mustLast || quarry.length === 0) return undefined;
  return nearest(
    enemies.filter(({ id }) => quarry.includes(id)),
    ship.placement,
  )[0];
}

/** Whether a good shot is likely this turn. Until then, a hunter fires at others on its way. */
function isInReach({ space }: Battle, ship: Ship, { placement }: Ship): boolean {
  const longest = Math.max(0, ...gunsLeft(ship).map(({ range }) => range));
  const approach = coverBetween(space, ship.placement, placement).solid ? 0 : pointsAt(ship, "medium").propulsion;
  return distanceBetween(ship.placement, placement) <= longest + approach;
}

function likeliestTarget({ space }: Battle, ship: Ship, { goal }: Errand, enemies: readonly Ship[], from: Placement) {
  const remoteness = (enemy: Ship) => {
    const { damage, shield } = markersOf(enemy);
    const lures =
      (goal && isInside(goal.zone, enemy.placement) ? LURE.inZone : 0) +
      (coverBetween(space, ship.placement, enemy.placement).solid ? LURE.behindSolid : 0) +
      (enemy.turn.standing === "withdrawing" ? LURE.withdrawing : 0);
    return distanceBetween(from, enemy.placement) - LURE.damage * damage - LURE.shield * shield - lures;
  };
  return nearest(enemies, from).sort((one, other) => remoteness(one) - remoteness(other))[0];
}

function furthestFlight(ship: Ship): number {
  const own = Math.max(...STAGES.map((stage) => pointsAt(ship, stage).propulsion + pointsAt(ship, stage).retro));
  return own + (ship.divertsPower ? DIVERTED_POINTS : 0);
}

/** The terrain and the mines within some squares of the rectangle that holds some ships. */
function fieldAround(space: Space, ships: readonly Ship[], reach: number): Space {
  if (!hasTerrain(space)) return space;
  const columns = ships.flatMap(({ placement: { x, width } }) => [x, x + width]);
  const rows = ships.flatMap(({ placement: { y, height } }) => [y, y + height]);
  const [left, right] = [Math.min(...columns) - reach, Math.max(...columns) + reach];
  const [near, far] = [Math.min(...rows) - reach, Math.max(...rows) + reach];
  const isNear = ({ x, y, width, height }: Zone) => x < right && x + width > left && y < far && y + height > near;
  const [terrain, mines] = [space.terrain?.filter(isNear), space.mines?.filter((mine) => isNear(areaOfMine(mine)))];
  return { ...space, terrain, mines };
}

/** The space as far as it can touch a flight of some length. */
export function spaceWithin({ battle, ship }: Situation, squares: number): Space {
  return fieldAround(battle.space, [ship], squares);
}

/** Only what the ship could fly into, and what could stand between it and its enemies. */
function spaceAround(battle: Battle, ship: Ship, enemies: readonly Ship[]): Space {
  const reach = furthestFlight(ship) + ship.placement.width + ship.placement.height;
  const obstacles = obstaclesTo(battle, ship).filter(
    (other) => distanceBetween(ship.placement, other) <= reach + other.width + other.height,
  );
  return { ...fieldAround(battle.space, [ship, ...enemies], reach), obstacles };
}

/** The GM's own order comes before the objectives, and a ship that withdraws has done with both. */
function errandUnder(battle: Battle, ship: Ship, { order, searches }: AutopilotCommand, isAlone: boolean): Errand {
  if (order.kind !== "attack" || ship.turn.standing === "withdrawing") return NO_ERRAND;
  const errand = errandOf(battle, ship);
  if (order.target !== "") return { ...NO_ERRAND, disables: errand.disables };
  return searches && isAlone && !errand.goal && !errand.mustLast ? searching(battle) : errand;
}

export function situationOf(battle: Battle, ship: Ship, given: AutopilotCommand): Situation {
  const { order } = given;
  const afloat = (id: string) => {
    const other = shipIn(battle, id);
    return other && other !== ship && isInPlay(battle, other) ? other : undefined;
  };
  const seen = given.enemies.map(afloat).filter((enemy) => enemy !== undefined);
  const errand = errandUnder(battle, ship, given, seen.length === 0);
  const ward = order.kind === "escort" ? afloat(order.target)?.placement : undefined;
  const named = order.kind === "escort" ? undefined : seen.find(({ id }) => id === order.target);
  const prey = preyAmong(seen, ship, errand);
  const target =
    named ??
    (prey && isInReach(battle, ship, prey) ? prey : undefined) ??
    likeliestTarget(battle, ship, errand, seen, ward ?? errand.guarded ?? ship.placement);
  const ranked = new Set([target, prey, ...nearest(seen, ship.placement)]);
  const heeded = [...ranked].filter((enemy) => enemy !== undefined).slice(0, ENEMIES_HEEDED);
  const enemies = heeded.map((enemy) => asKnown(battle, enemy, ship));
  const launchers = heeded.filter((enemy) => isKnownLauncher(battle, enemy, ship));

  const ships = Object.fromEntries([ship, ...enemies].map((each) => [each.id, each]));
  const nearby = { ships, space: spaceAround(battle, ship, enemies), fight: battle.fight, rules: battle.rules };
  return {
    battle: nearby,
    map: battle.space,
    ship,
    order,
    errand,
    enemies,
    pursued: prey ? heeded.indexOf(prey) : 0,
    sights: enemies.map((enemy) => sightOf(nearby, enemy)),
    launcher: nearest(launchers, ship.placement)[0]?.placement,
    ward,
    isScored: battle.objectives !== undefined,
  };
}
