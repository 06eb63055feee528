import { remembered } from "../core/memory.ts";
import type { Battle, Ship } from "../ship/battle.ts";
import { turnWith } from "../ship/copies.ts";
import { hazardsOf } from "../ship/debris.ts";
import { placedAt, type Placement } from "../ship/geometry.ts";
import { entryOf, noteEffect, type Manoeuvre } from "../ship/manoeuvre-table.ts";
import { chanceToFly, checkWay, type Departure } from "../ship/manoeuvres.ts";
import { DIVERTED_POINTS, pointsLeft } from "../ship/performance.ts";
import type { Turn } from "../ship/schema.ts";
import { postFor } from "../ship/stations.ts";
import { speedAfterTurn } from "../ship/turn.ts";
import type { Cost, Speed } from "../ship/vocabulary.ts";
import { meanOf } from "./arms.ts";
import { BLOCKED, hasTerrain } from "./cover.ts";
import { fireAt, type Danger, type Threat } from "./danger.ts";
import { Volley, type Opening } from "./firepower.ts";
import { arrivalOf, optionsWith, type Option } from "./options.ts";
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

/** Where some manoeuvres lead, and what they are worth. */
interface Course {
  readonly placement: Placement;
  readonly ordered: number;
  /** The ship's turn, with the lasting effects of these manoeuvres. */
  readonly turn: Turn;
  readonly openings: readonly Opening[];
  /** The damage to expect of debris and mines, in volleys. */
  readonly harm: number;
  /** That every roll succeeds, the flight's worth if so, and its worth on average. */
  readonly chance: number;
  readonly worth: number;
  readonly expected: number;
}

/** Some legal manoeuvres at one speed. The helm's other actions go to lining up. */
export interface Flight extends Course, Departure {
  readonly speed: Speed;
  readonly manoeuvres: readonly Manoeuvre[];
  readonly left: Cost;
}

/** A flight with one more manoeuvre. Few are good enough to be worth asking whether it is legal. */
interface Candidate extends Course {
  readonly from: Flight;
  readonly option: Option;
}

/** What all of a turn's flights are weighed by. `full` is the damage of one volley. */
export interface Outlook {
  readonly situation: Situation;
  readonly stance: Stance;
  readonly danger: Danger;
  readonly full: number;
}

/** Flights with the same effects share one turn, by which the danger to them is remembered. */
const turnsAfter = new WeakMap<Turn, Map<Manoeuvre["kind"], Turn>>();

function turnAfter(turn: Turn, manoeuvre: Manoeuvre): Turn {
  const effect = noteEffect(turn, manoeuvre);
  if (!effect) return turn;
  const known = remembered(turnsAfter, turn, () => new Map<Manoeuvre["kind"], Turn>());
  return remembered(known, manoeuvre.kind, () => turnWith(turn, effect));
}

/** What follows from a kind of manoeuvre, whichever way it goes. */
interface Sequel {
  readonly kind: Manoeuvre["kind"];
  readonly before: Turn;
  readonly turn: Turn;
  readonly chance: number;
  /** By the propulsion ordered, which sets the speed that the ship keeps. */
  readonly endings: Map<number, Ending>;
}

interface Ending {
  readonly threat: Threat;
  readonly lapse: number;
}

/** Weighs one ship's flights at its present speed. */
export class Scorer {
  readonly situation: Situation;
  /** With only the terrain in reach. */
  readonly battle: Battle;
  readonly ship: Ship;
  readonly actions: number;
  readonly volley: Volley;
  readonly #outlook: Outlook;
  readonly #zeal: number;
  readonly #caution: number;
  readonly #hasHazards: boolean;
  readonly #speeds = new Map<number, Speed>();
  readonly #sequels: Sequel[] = [];
  /** That a manoeuvre succeeds, by whether it is a stunt. */
  readonly #chances = new Map<boolean, number>();

  constructor(outlook: Outlook, ship: Ship) {
    const { situation, stance, full } = outlook;
    const { propulsion, retro } = pointsLeft(ship);
    const space = spaceWithin(situation, propulsion + retro + DIVERTED_POINTS);
    this.situation = situation;
    this.battle = space === situation.battle.space ? situation.battle : { ...situation.battle, space };
    this.ship = ship;
    this.actions = postFor(ship, "helm", {}).actions;
    this.volley = new Volley(situation, ship, full);
    this.#outlook = outlook;
    this.#zeal = stance.zeal ?? 1;
    this.#caution = stance.caution;
    this.#hasHazards = !!space.mines?.length || !!space.terrain?.some(({ kind }) => kind === "debris");
  }

  #endingAt(turn: Turn, ordered: number): Ending {
    const { ship } = this;
    const speed = remembered(this.#speeds, ordered, () => speedAfterTurn(ship, ordered));
    const lapse = this.situation.order.pace === ship.speed && speed !== ship.speed ? WORTH.paceLost : 0;
    return { threat: this.#outlook.danger(speed, turn), lapse };
  }

  #newSequel(before: Turn, { kind, manoeuvre }: Option): Sequel {
    const turn = turnAfter(before, manoeuvre);
    const isStunt = entryOf(manoeuvre).isStunt ?? false;
    const chance = remembered(this.#chances, isStunt, () => chanceToFly(this.battle, this.ship, manoeuvre, {}));
    const endings = this.#sequels.find((other) => other.turn === turn)?.endings ?? new Map<number, Ending>();
    const sequel = { kind, before, turn, chance, endings };
    this.#sequels.push(sequel);
    return sequel;
  }

  #sequelOf(before: Turn, option: Option): Sequel {
    for (const known of this.#sequels) if (known.kind === option.kind && known.before === before) return known;
    return this.#newSequel(before, option);
  }

  #harmOf(from: Placement, to: Placement): number {
    return hazardsOf(this.battle, this.ship, from, to).reduce(
      (sum, { damage }) => sum + (HAZARD_SHARE * meanOf(damage)) / Math.max(this.#outlook.full, LEAST_VOLLEY),
      0,
    );
  }

  #worthOf(end: Placement, { threat, lapse }: Ending, fire: number, count: number, harm: number): number {
    const exchange = this.#zeal * fire - this.#caution * (fireAt(threat, end) + harm);
    return exchange + this.#outlook.stance.worthOf(end) + lapse + WORTH.manoeuvre * count;
  }

  worthOfStaying(placement: Placement, openings: readonly Opening[]): number {
    const { turn } = this.ship;
    const fire = this.volley.worthOf(openings, this.actions);
    return this.#worthOf(placement, this.#endingAt(turn, turn.ordered), fire, 0, 0);
  }

  /** The worth of a flight's fire once one more action has gone to a manoeuvre. */
  fireAfter({ openings, manoeuvres }: Flight): number {
    return this.volley.worthOf(openings, this.actions - manoeuvres.length - 1);
  }

  /** Gives nothing for a manoeuvre that is worth no more than `floor`. */
  weigh(from: Flight, option: Option, floor: number, fireSoFar: number): Candidate | undefined {
    const placement = arrivalOf(from.placement, option);
    const count = from.manoeuvres.length + 1;
    const ordered = from.ordered + option.propulsion;
    const { turn, chance: flown, endings } = this.#sequelOf(from.turn, option);
    let ending = endings.get(ordered);
    if (!ending) endings.set(ordered, (ending = this.#endingAt(turn, ordered)));
    const openings = this.volley.passing(from.openings, placement, count);
    const fire = openings === from.openings ? fireSoFar : this.volley.worthOf(openings, this.actions - count);
    const harm = this.#hasHazards ? from.harm + this.#harmOf(from.placement, placement) : 0;
    const worth = this.#worthOf(placement, ending, fire, count, harm);
    const chance = from.chance * flown;
    const expected = from.expected + chance * (worth - from.worth);
    if (expected <= floor) return undefined;
    return { from, option, placement, ordered, turn, openings, harm, chance, worth, expected };
  }
}

function isLegal({ battle, ship }: Scorer, { from, option: { manoeuvre }, placement }: Candidate): boolean {
  if (entryOf(manoeuvre).check?.(manoeuvre, from.turn).length) return false;
  return checkWay(battle, ship, placement, from).length === 0;
}

function flightOf({ from, option, placement, ordered, turn, openings, harm, chance, worth, expected }: Candidate) {
  const { speed, obstacles } = from;
  const manoeuvres = [...from.manoeuvres, option.manoeuvre];
  const left = {
    propulsion: from.left.propulsion - option.cost.propulsion,
    retro: from.left.retro - option.cost.retro,
  };
  return { speed, manoeuvres, placement, left, obstacles, ordered, turn, openings, harm, chance, worth, expected };
}

export function extended(scorer: Scorer, from: Flight, option: Option): Flight | undefined {
  const candidate = scorer.weigh(from, option, -Infinity, scorer.fireAfter(from));
  return candidate && isLegal(scorer, candidate) ? flightOf(candidate) : undefined;
}

export function standstill(scorer: Scorer, left = pointsLeft(scorer.ship)): Flight {
  const { situation, ship, volley } = scorer;
  const [{ speed, placement: at, turn }, { obstacles }] = [ship, situation.battle.space];
  const placement = placedAt(at, at.x, at.y, at.altitude, at.facing);
  const [{ ordered }, openings] = [turn, volley.passing(volley.none, placement, 0)];
  const worth = scorer.worthOfStaying(placement, openings);
  const expected = worth + (speed === situation.ship.speed ? 0 : WORTH.speedChange);
  return {
    speed,
    manoeuvres: [],
    placement,
    left,
    obstacles,
    ordered,
    turn,
    openings,
    harm: 0,
    chance: 1,
    worth,
    expected,
  };
}

/** Puts a candidate among the best few, which are in order. The first of equals stays ahead. */
function rank(best: Candidate[], candidate: Candidate, count: number): void {
  let place = best.length;
  for (let before = best[place - 1]; before && before.expected < candidate.expected; before = best[--place - 1]) {
    if (place < count) best[place] = before;
  }
  if (place < count) best[place] = candidate;
}

/** A first turn is worth little until the move that follows it, and so is a climb over a solid or a dive under one. */
function preludesAmong(first: readonly Candidate[], { facing, altitude }: Placement, isAmongTerrain: boolean) {
  const turns = first.filter(({ placement }) => placement.facing !== facing);
  if (!isAmongTerrain) return turns;
  const best: Candidate[] = [];
  for (const turn of turns) rank(best, turn, TURNS_AMONG_TERRAIN);
  const climbs = [1, -1].flatMap(
    (levels) => first.findLast(({ placement }) => placement.altitude === altitude + levels) ?? [],
  );
  return [...best, ...climbs];
}

/** Two of a kind in a row seldom do more than one, but a ship may climb twice, or leave cover, fire and go back. */
function isIdleRepeat({ manoeuvres, openings }: Flight, last: Manoeuvre, next: Manoeuvre, isAmongTerrain: boolean) {
  if (!isAmongTerrain) return next.kind !== "climb";
  if (last.kind === "climb" && next.kind === "climb" && last.levels * next.levels > 0) return false;
  return next.kind === "turn" || !openings.some(({ aim, after }) => aim !== BLOCKED && after === manoeuvres.length);
}

/** The best `count` of the legal flights that go on from some others. `all` gathers every one. */
function goingOn(scorer: Scorer, beam: readonly Flight[], count: number, all?: Candidate[]): Candidate[] {
  const isAmongTerrain = hasTerrain(scorer.situation.battle.space);
  const best: Candidate[] = [];
  let floor = -Infinity;
  for (const from of beam) {
    const last = from.manoeuvres.at(-1);
    const lastKind = last?.kind;
    const fire = scorer.fireAfter(from);
    for (const option of optionsWith(from.speed, from.left, isAmongTerrain)) {
      if (last && lastKind === option.kind && isIdleRepeat(from, last, option.manoeuvre, isAmongTerrain)) continue;
      const candidate = scorer.weigh(from, option, all ? -Infinity : floor, fire);
      if (!candidate || !isLegal(scorer, candidate)) continue;
      all?.push(candidate);
      rank(best, candidate, count);
      floor = best[count - 1]?.expected ?? -Infinity;
    }
  }
  return best;
}

/** A search after its first manoeuvre: the best flight so far, and the manoeuvres worth following up. */
export interface Search {
  readonly scorer: Scorer;
  readonly best: Flight;
  readonly kept: readonly Candidate[];
  readonly all: readonly Candidate[];
}

function better(best: Flight, [candidate]: readonly Candidate[]): Flight {
  return candidate && candidate.expected > best.expected ? flightOf(candidate) : best;
}

export function searchFrom(scorer: Scorer, start: Flight): Search {
  const all: Candidate[] = [];
  const kept = scorer.actions > 0 ? goingOn(scorer, [start], BEAM, all) : [];
  return { scorer, best: better(start, kept), kept, all };
}

export function finish({ scorer, best: first, kept, all }: Search): Flight {
  const preludes = preludesAmong(all, scorer.ship.placement, hasTerrain(scorer.situation.battle.space));
  let [best, beam] = [first, [...kept, ...preludes.filter((prelude) => !kept.includes(prelude))]];
  for (let action = 2; action <= scorer.actions; action++) {
    beam = goingOn(scorer, beam.map(flightOf), action < scorer.actions ? BEAM : 1);
    best = better(best, beam);
  }
  return best;
}
