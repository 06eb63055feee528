import type { Ship } from "../ship/battle.ts";
import { shipWith, turnWith } from "../ship/copies.ts";
import { hazardsOf } from "../ship/debris.ts";
import type { Placement } from "../ship/geometry.ts";
import { entryOf, noteEffect, placementAfter, type Manoeuvre } from "../ship/manoeuvre-table.ts";
import { chanceToFly, checkWay, type Departure } from "../ship/manoeuvres.ts";
import { DIVERTED_POINTS, pointsLeft } from "../ship/performance.ts";
import type { Turn } from "../ship/schema.ts";
import { postFor } from "../ship/stations.ts";
import { speedAfterTurn } from "../ship/turn.ts";
import type { Cost, Speed } from "../ship/vocabulary.ts";
import { meanOf } from "./arms.ts";
import { hasTerrain } from "./cover.ts";
import type { Danger } from "./danger.ts";
import { volleyOf, type Openings } from "./firepower.ts";
import { optionsWith, type Option } from "./options.ts";
import { spaceWithin, type Situation } from "./situation.ts";
import type { Stance } from "./stance.ts";

// The search for a ship's best flight at one speed.

/** How many of the best flights are tried with one more manoeuvre. */
const BEAM = 4;
/** Terrain makes each flight dearer to weigh, so fewer first turns are followed up. */
const TURNS_AMONG_TERRAIN = 5;
/** In volleys, as all worths are. */
const WORTH = { manoeuvre: -0.001, speedChange: -0.002, paceLost: -1 };
/** The share of debris damage that is taken, since a test often halves it (T3). */
const HAZARD_SHARE = 0.7;
/** A ship with light guns still weighs debris against the volleys of a warship. */
const LEAST_VOLLEY = 40;

/** Some manoeuvres at one speed. The helm's other actions go to lining up. */
export interface Flight extends Departure {
  readonly speed: Speed;
  readonly manoeuvres: readonly Manoeuvre[];
  readonly left: Cost;
  readonly ordered: number;
  /** The ship's turn, with the lasting effects of these manoeuvres. */
  readonly turn: Turn;
  readonly openings: Openings;
  /** The damage to expect of debris and mines, in volleys. */
  readonly harm: number;
  /** That every roll succeeds, the flight's worth if so, and its worth on average. */
  readonly chance: number;
  readonly worth: number;
  readonly expected: number;
}

type Course = Omit<Flight, "chance" | "worth" | "expected">;

/** What all of a turn's flights are weighed by. `full` is the damage of one volley. */
export interface Outlook {
  readonly situation: Situation;
  readonly stance: Stance;
  readonly danger: Danger;
  readonly full: number;
}

/** Flights with the same effects share one turn, by which the danger to them is remembered. */
const turnsAfter = new WeakMap<Turn, Partial<Record<Manoeuvre["kind"], Turn>>>();

function turnAfter(turn: Turn, manoeuvre: Manoeuvre): Turn {
  const effect = noteEffect(turn, manoeuvre);
  if (!effect) return turn;
  const known = turnsAfter.get(turn) ?? {};
  turnsAfter.set(turn, known);
  return (known[manoeuvre.kind] ??= turnWith(turn, effect));
}

/** Weighs one ship's flights at its present speed. */
export function scorerFor({ situation, stance, danger, full }: Outlook, ship: Ship) {
  const { propulsion, retro } = pointsLeft(ship);
  const battle = { ...situation.battle, space: spaceWithin(situation, propulsion + retro + DIVERTED_POINTS) };
  const actions = postFor(ship, "helm", {}).actions;
  const volley = volleyOf(situation, ship, full);
  const { zeal = 1 } = stance;
  const speeds: Speed[] = [];
  const chances: Partial<Record<Manoeuvre["kind"], number>> = {};
  const speedAfter = (ordered: number) =>
    (speeds[ordered] ??= speedAfterTurn(shipWith(ship, { turn: turnWith(ship.turn, { ordered }) })));
  const hasHazards = !!battle.space.mines?.length || !!battle.space.terrain?.some(({ kind }) => kind === "debris");
  return {
    situation,
    /** With only the terrain in reach. */
    battle,
    ship,
    actions,
    volley,
    chanceOf: (manoeuvre: Manoeuvre) => (chances[manoeuvre.kind] ??= chanceToFly(battle, ship, manoeuvre, {})),
    harmOf(from: Placement, to: Placement): number {
      if (!hasHazards) return 0;
      return hazardsOf(battle, ship, from, to).reduce(
        (sum, { damage }) => sum + (HAZARD_SHARE * meanOf(damage)) / Math.max(full, LEAST_VOLLEY),
        0,
      );
    },
    worthOf({ placement: end, ordered, turn, openings, manoeuvres, harm }: Course): number {
      const speed = speedAfter(ordered);
      const lapse = situation.order.pace === ship.speed && speed !== ship.speed ? WORTH.paceLost : 0;
      const exchange =
        zeal * volley.worthOf(openings, actions - manoeuvres.length) -
        stance.caution * (danger(end, speed, turn) + harm);
      return exchange + stance.worthOf(end) + lapse + WORTH.manoeuvre * manoeuvres.length;
    },
  };
}

export type Scorer = ReturnType<typeof scorerFor>;

export function extended(scorer: Scorer, from: Flight, { manoeuvre, cost }: Option): Flight | undefined {
  if (entryOf(manoeuvre).check?.(manoeuvre, from.turn).length) return undefined;
  const placement = placementAfter(from.placement, manoeuvre);
  if (checkWay(scorer.battle, scorer.ship, placement, from).length > 0) return undefined;
  const manoeuvres = [...from.manoeuvres, manoeuvre];
  const flight = {
    speed: from.speed,
    manoeuvres,
    placement,
    left: { propulsion: from.left.propulsion - cost.propulsion, retro: from.left.retro - cost.retro },
    obstacles: from.obstacles,
    ordered: from.ordered + cost.propulsion,
    turn: turnAfter(from.turn, manoeuvre),
    openings: scorer.volley.passing(from.openings, placement, manoeuvres.length),
    harm: from.harm + scorer.harmOf(from.placement, placement),
    chance: from.chance * scorer.chanceOf(manoeuvre),
    worth: 0,
    expected: 0,
  };
  flight.worth = scorer.worthOf(flight);
  flight.expected = from.expected + flight.chance * (flight.worth - from.worth);
  return flight;
}

export function standstill(scorer: Scorer, left = pointsLeft(scorer.ship)): Flight {
  const { situation, ship, volley } = scorer;
  const { speed, placement, turn } = ship;
  const [openings, { obstacles }] = [volley.passing([], placement, 0), situation.battle.space];
  const course = { speed, manoeuvres: [], placement, left, obstacles, ordered: turn.ordered, turn, openings, harm: 0 };
  const worth = scorer.worthOf(course);
  return { ...course, chance: 1, worth, expected: worth + (speed === situation.ship.speed ? 0 : WORTH.speedChange) };
}

/** The best few, without sorting them all. */
function mostPromising(flights: readonly Flight[], count: number): Flight[] {
  const best: Flight[] = [];
  for (const flight of flights) {
    if (flight.expected <= (best[count - 1]?.expected ?? -Infinity)) continue;
    const place = best.findIndex(({ expected }) => expected < flight.expected);
    best.splice(place < 0 ? best.length : place, 0, flight);
    best.length = Math.min(best.length, count);
  }
  return best;
}

/** A first turn is worth little until the move that follows it, and so is a climb over a solid or a dive under one. */
function preludesAmong(flights: readonly Flight[], { facing, altitude }: Placement, isAmongTerrain: boolean): Flight[] {
  const turns = flights.filter(({ placement }) => placement.facing !== facing);
  if (!isAmongTerrain) return turns;
  const climbs = [1, -1].flatMap(
    (levels) => flights.findLast(({ placement }) => placement.altitude === altitude + levels) ?? [],
  );
  return [...mostPromising(turns, TURNS_AMONG_TERRAIN), ...climbs];
}

/** Two of a kind in a row seldom do more than one, but a ship may climb twice, or leave cover, fire and go back. */
function isIdleRepeat({ manoeuvres, openings }: Flight, next: Manoeuvre, isAmongTerrain: boolean): boolean {
  const last = manoeuvres.at(-1);
  if (last?.kind !== next.kind) return false;
  if (!isAmongTerrain) return next.kind !== "climb";
  if (last.kind === "climb" && next.kind === "climb" && last.levels * next.levels > 0) return false;
  return next.kind === "turn" || !openings.some((opening) => opening?.after === manoeuvres.length);
}

export function bestFrom(scorer: Scorer, start: Flight): Flight {
  const isAmongTerrain = hasTerrain(scorer.situation.battle.space);
  let best = start;
  let beam = [best];
  for (let action = 0; action < scorer.actions; action++) {
    const flights: Flight[] = [];
    for (const from of beam) {
      for (const option of optionsWith(from.speed, from.left, isAmongTerrain)) {
        if (isIdleRepeat(from, option.manoeuvre, isAmongTerrain)) continue;
        const flight = extended(scorer, from, option);
        if (flight) flights.push(flight);
      }
    }
    beam = mostPromising(flights, BEAM);
    if (beam[0] && beam[0].expected > best.expected) best = beam[0];
    if (action === 0) beam = [...new Set([...beam, ...preludesAmong(flights, start.placement, isAmongTerrain)])];
  }
  return best;
}
