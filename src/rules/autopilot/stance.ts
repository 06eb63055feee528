import { clamp } from "../core/numbers.ts";
import { distanceBetween, shifted, stepOf, type Placement } from "../ship/geometry.ts";
import { pointsAt } from "../ship/performance.ts";
import { isInside } from "../ship/terrain.ts";
import { gunsLeft } from "./arms.ts";
import { BLOCKED, hasTerrain, sightOf, type Sight } from "./cover.ts";
import type { Errand } from "./errand.ts";
import type { StandingOrder } from "./orders.ts";
import type { Situation } from "./situation.ts";
import { wayTo, zoneOf, type Way } from "./ways.ts";

// Every weight here is in volleys: 1 is worth all of the ship's best battery hitting once.

const PER_SQUARE = { attack: 0.015, pressed: 0.04, keepRange: 0.3, escort: 0.3, flee: 0.2, last: 0.02 };
/** A level costs as much as five squares, so those that alone put the other ship too far must weigh more. */
const PER_LEVEL = { apart: 0.02, tooFar: 0.25 };
const HEADING = 0.03;
const ESCORT_DISTANCE = 2;
/** A ship that flees along the edge of the map is soon in a corner. */
const EDGE = { squares: 3, perSquare: 0.1 };
/** Caution halves by this round, so that two careful pilots do not circle for ever. */
export const PATIENCE = 12;
const CAUTION = { attack: 1.1, pressed: 0.6, prized: 1.6, keepRange: 1, escort: 0.6, flee: 2 };
/** Within range but with a solid between, each square of the way round counts for this much. */
const BLIND_SHARE = 0.3;
/** What each turn's flight towards a zone is worth, what being inside is, and what fire dealt weighs meanwhile. */
const GOAL = {
  reach: { perTurn: 1.3, inside: 5, zeal: 0.3 },
  hold: { perTurn: 0.4, inside: 0.5, zeal: 1 },
  deny: { perTurn: 0.4, inside: 0.5, zeal: 1 },
  search: { perTurn: 0.3, inside: 0, zeal: 1 },
};
const ZEAL_TO_LAST = 0.6;
/** In a plain attack across open space, a speed that starts further behind almost never catches up. */
const MOST_LAG = 0.1;

/** What an order, or an objective, makes the pilot want. */
export interface Stance {
  /** What fire taken weighs against fire dealt. */
  readonly caution: number;
  /** What fire dealt weighs, for a ship that does not win by it. */
  readonly zeal?: number;
  /** The worth of ending the turn somewhere, apart from any fire. */
  readonly worthOf: (at: Placement) => number;
  /** How far the ship still has to go, where a short search might not find how. */
  readonly way?: Way;
  /** A speed that is further than this behind the best, after one manoeuvre, is searched no more. */
  readonly mostLag?: number;
}

/** From 1 with the nose on the other ship, to −1 with the tail on it. */
export function headingTo(at: Placement, other: Placement): number {
  const nose = stepOf(at.facing);
  const x = other.x + other.width / 2 - (at.x + at.width / 2);
  const y = other.y + other.height / 2 - (at.y + at.height / 2);
  return (nose.x * x + nose.y * y) / (Math.sqrt((nose.x ** 2 + nose.y ** 2) * (x * x + y * y)) || 1);
}

/** As `headingTo`, along a way. */
function headingAlong(way: Way, at: Placement): number {
  return clamp(way(at) - way(shifted(at, 1, 0)) || 0, -1, 1);
}

/** Wants to be between two distances from another ship, headed for it when too far, and level with it in the open. */
function keeping(other: Placement, least: number, most: number, perSquare: number, perLevel: number) {
  return (at: Placement) => {
    const distance = distanceBetween(at, other);
    const heading = distance > most ? HEADING * (headingTo(at, other) - 1) : 0;
    const error = Math.max(0, least - distance, distance - most);
    const levels = Math.abs(at.altitude - other.altitude);
    return heading - perSquare * error - perLevel * levels - PER_LEVEL.tooFar * Math.max(0, levels - most);
  };
}

interface Station {
  readonly other: Placement;
  readonly sight: Sight;
  readonly least: number;
  readonly most: number;
  readonly perSquare: number;
}

/** As `keeping`, but where a solid is between, the distance is that of the way round it. */
function closing({ map, ship }: Situation, caution: number, { other, sight, least, most, perSquare }: Station): Stance {
  if (!hasTerrain(map)) return { caution, worthOf: keeping(other, least, most, perSquare, PER_LEVEL.apart) };
  const inSight = keeping(other, least, most, perSquare, 0);
  let found: Way | undefined;
  const way: Way = (at) => (found ??= wayTo(map, ship, zoneOf(other)))(at);
  const isThere = (at: Placement) => sight.aimFrom(at) !== BLOCKED && distanceBetween(at, other) <= most;
  return {
    caution,
    way: (at) => (isThere(at) ? 0 : way(at)),
    worthOf(at) {
      if (sight.aimFrom(at) !== BLOCKED) return inSight(at);
      const length = way(at);
      const error = Math.max(0, length - most) + BLIND_SHARE * Math.min(length, most);
      return (length > most ? HEADING * (headingAlong(way, at) - 1) : 0) - perSquare * error;
    },
  };
}

function makingFor({ map, ship }: Situation, caution: number, { zone, purpose }: NonNullable<Errand["goal"]>): Stance {
  const [way, { perTurn, inside, zeal }] = [wayTo(map, ship, zone), GOAL[purpose]];
  const perSquare = perTurn / Math.max(1, pointsAt(ship, "medium").propulsion);
  const worthOf = (at: Placement) => (isInside(zone, at) ? inside : perSquare * (headingAlong(way, at) - 1 - way(at)));
  return { caution, zeal, way, worthOf };
}

function fleeing({ battle: { space }, enemies }: Situation, perSquare: number): Stance["worthOf"] {
  const room = (start: number, rest: number) => Math.min(start, rest - start, EDGE.squares);
  const perSquareOfRoom = EDGE.perSquare * (perSquare / PER_SQUARE.flee);
  return (at) => {
    const clearance = room(at.x, space.width - at.width) + room(at.y, space.height - at.height);
    const leads = enemies.map(
      ({ placement }) => perSquare * distanceBetween(at, placement) - HEADING * headingTo(at, placement),
    );
    return Math.min(...leads) + perSquareOfRoom * clearance;
  };
}

/** An escort that has lost its ward attacks, and a ship that has nothing to attack with flees. */
function kindFor({ ship, order, ward }: Situation, isArmed: boolean): StandingOrder["kind"] {
  if (ship.turn.standing === "withdrawing") return "flee";
  const kind = order.kind === "escort" && !ward ? "attack" : order.kind;
  const hasRange = kind === "keepRange" && order.distance > 0;
  return isArmed || kind === "escort" || hasRange ? kind : "flee";
}

export function stanceOf(situation: Situation): Stance {
  const { battle, ship, order, errand, ward, enemies, sights, pursued } = situation;
  const ranges = gunsLeft(ship).map(({ range }) => range);
  const kind = kindFor(situation, ranges.length > 0);
  const [other, sight, caution] = [enemies[pursued]?.placement, sights[pursued], CAUTION[kind]];
  const nerve = errand.isPrized ? CAUTION.prized : errand.isPressed ? CAUTION.pressed : CAUTION.attack;
  const waning = nerve / (1 + ((battle.fight?.round ?? 0) / PATIENCE) ** 2);
  if (errand.goal) return makingFor(situation, waning, errand.goal);
  if (ward && kind === "escort") {
    const beside = { other: ward, sight: sightOf(battle, { ...ship, placement: ward }) };
    return closing(situation, caution, { ...beside, least: 0, most: ESCORT_DISTANCE, perSquare: PER_SQUARE.escort });
  }
  if (!other || !sight) return { caution, worthOf: () => 0 };
  if (kind === "flee") return { caution, worthOf: fleeing(situation, PER_SQUARE.flee) };
  if (errand.mustLast)
    return { caution: CAUTION.flee, zeal: ZEAL_TO_LAST, worthOf: fleeing(situation, PER_SQUARE.last) };
  if (kind === "keepRange") {
    const most = order.distance || Math.max(...ranges);
    return closing(situation, caution, { other, sight, least: most, most, perSquare: PER_SQUARE.keepRange });
  }
  const perSquare = errand.isPressed ? PER_SQUARE.pressed : PER_SQUARE.attack;
  const stance = closing(situation, waning, { other, sight, least: 0, most: Math.min(...ranges), perSquare });
  return stance.way || errand.isPressed ? stance : { caution: waning, worthOf: stance.worthOf, mostLag: MOST_LAG };
}
