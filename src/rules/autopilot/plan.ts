import { requireShip, type Battle, type Ship } from "../ship/battle.ts";
import type { Command } from "../ship/commands.ts";
import { shipWith, turnWith } from "../ship/copies.ts";
import type { Placement } from "../ship/geometry.ts";
import { costOf, entryOf, noteEffect, placementAfter, shortlistOf, type Manoeuvre } from "../ship/manoeuvre-table.ts";
import { chanceToFly, checkPoints, checkWay, type Departure } from "../ship/manoeuvres.ts";
import { pointsLeft } from "../ship/performance.ts";
import { play, shipRules } from "../ship/rules.ts";
import type { Turn, Weapon } from "../ship/schema.ts";
import { postFor } from "../ship/stations.ts";
import { speedAfterTurn } from "../ship/turn.ts";
import { SPEEDS, STAGES, type Cost, type Speed } from "../ship/vocabulary.ts";
import { dangerTo, readyWeapons, volleyOf, type Danger, type Openings } from "./firepower.ts";
import { stanceOf, type Situation, type Stance } from "./situation.ts";

// A pilot's plan for one turn: a search for the best flight, then a rehearsal that turns it into commands.

/** How many of the best flights are tried with one more manoeuvre. */
const BEAM = 4;
/** In volleys, as all worths are. */
const WORTH = { manoeuvre: -0.001, speedChange: -0.002, paceLost: -1 };

/** Some manoeuvres at one speed. The helm's other actions go to lining up. */
interface Flight extends Departure {
  readonly speed: Speed;
  readonly manoeuvres: readonly Manoeuvre[];
  readonly left: Cost;
  readonly ordered: number;
  /** The ship's turn, with the lasting effects of these manoeuvres. */
  readonly turn: Turn;
  readonly openings: Openings;
  /** That every roll succeeds, the flight's worth if so, and its worth on average. */
  readonly chance: number;
  readonly worth: number;
  readonly expected: number;
}

type Course = Omit<Flight, "chance" | "worth" | "expected">;

interface Option {
  readonly manoeuvre: Manoeuvre;
  readonly cost: Cost;
}

const knownOptions = new Map<number, readonly Option[]>();

/** The shortlist's manoeuvres that the points allow. Searches ask for the same few lists thousands of times. */
function optionsAfter({ speed, left }: Course): readonly Option[] {
  const key = (left.propulsion * 1000 + left.retro) * SPEEDS.length + SPEEDS.indexOf(speed);
  const known = knownOptions.get(key);
  if (known) return known;
  const options = shortlistOf(left)
    .filter((manoeuvre) => checkPoints(speed, manoeuvre, left).length === 0)
    .map((manoeuvre) => ({ manoeuvre, cost: costOf(manoeuvre, left) }));
  knownOptions.set(key, options);
  return options;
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
function scorerFor(situation: Situation, ship: Ship, stance: Stance, danger: Danger) {
  const actions = postFor(ship, "helm", {}).actions;
  const volley = volleyOf(situation, ship);
  const speeds: Speed[] = [];
  const chances: Partial<Record<Manoeuvre["kind"], number>> = {};
  const speedAfter = (ordered: number) =>
    (speeds[ordered] ??= speedAfterTurn(shipWith(ship, { turn: turnWith(ship.turn, { ordered }) })));
  return {
    ship,
    actions,
    passing: volley.passing,
    chanceOf: (manoeuvre: Manoeuvre) =>
      (chances[manoeuvre.kind] ??= chanceToFly(situation.battle, ship, manoeuvre, {})),
    worthOf({ placement: end, ordered, turn, openings, manoeuvres }: Course): number {
      const speed = speedAfter(ordered);
      const lapse = situation.order.pace === ship.speed && speed !== ship.speed ? WORTH.paceLost : 0;
      const exchange =
        volley.worthOf(openings, actions - manoeuvres.length) - stance.caution * danger(end, speed, turn);
      return exchange + stance.worthOf(end) + lapse + WORTH.manoeuvre * manoeuvres.length;
    },
  };
}

type Scorer = ReturnType<typeof scorerFor>;

function extended(situation: Situation, scorer: Scorer, from: Flight, { manoeuvre, cost }: Option): Flight | undefined {
  // Two of a kind in a row seldom do more than one, but the shortlist's climbs are of one level each.
  const isRepeat = from.manoeuvres.at(-1)?.kind === manoeuvre.kind && manoeuvre.kind !== "climb";
  if (isRepeat || entryOf(manoeuvre).check?.(manoeuvre, from.turn).length) return undefined;
  const placement = placementAfter(from.placement, manoeuvre);
  if (checkWay(situation.battle, scorer.ship, placement, from).length > 0) return undefined;
  const manoeuvres = [...from.manoeuvres, manoeuvre];
  const flight = {
    speed: from.speed,
    manoeuvres,
    placement,
    left: { propulsion: from.left.propulsion - cost.propulsion, retro: from.left.retro - cost.retro },
    obstacles: from.obstacles,
    ordered: from.ordered + cost.propulsion,
    turn: turnAfter(from.turn, manoeuvre),
    openings: scorer.passing(from.openings, placement, manoeuvres.length),
    chance: from.chance * scorer.chanceOf(manoeuvre),
    worth: 0,
    expected: 0,
  };
  flight.worth = scorer.worthOf(flight);
  flight.expected = from.expected + flight.chance * (flight.worth - from.worth);
  return flight;
}

function standstill(situation: Situation, scorer: Scorer, ship: Ship): Flight {
  const { speed, placement, turn } = ship;
  const [openings, left, { obstacles }] = [scorer.passing([], placement, 0), pointsLeft(ship), situation.battle.space];
  const course = { speed, manoeuvres: [], placement, left, obstacles, ordered: turn.ordered, turn, openings };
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

function bestAt(situation: Situation, scorer: Scorer, ship: Ship): Flight {
  let best = standstill(situation, scorer, ship);
  let beam = [best];
  for (let action = 0; action < scorer.actions; action++) {
    const flights: Flight[] = [];
    for (const from of beam) {
      for (const option of optionsAfter(from)) {
        const flight = extended(situation, scorer, from, option);
        if (flight) flights.push(flight);
      }
    }
    beam = mostPromising(flights, BEAM);
    if (beam[0] && beam[0].expected > best.expected) best = beam[0];
    // A first turn is worth little until the move that follows it.
    const turns = action === 0 ? flights.filter(({ placement }) => placement.facing !== ship.placement.facing) : [];
    beam = [...new Set([...beam, ...turns])];
  }
  return best;
}

/** The flight that best serves the order, over every speed that the ship can still choose (S5). */
function bestFlight(situation: Situation): Flight | undefined {
  const { ship, order } = situation;
  const [stance, danger] = [stanceOf(situation), dangerTo(situation)];
  const stages = order.pace === "any" ? STAGES : [order.pace];
  const allowed = stages.filter(
    (speed) => speed === ship.speed || !shipRules.check(situation.battle, { type: "setSpeed", ship: ship.id, speed }),
  );
  return (allowed.length > 0 ? allowed : [ship.speed])
    .map((speed) => shipWith(ship, { speed }))
    .map((flying) => bestAt(situation, scorerFor(situation, flying, stance, danger), flying))
    .sort((one, other) => other.expected - one.expected)[0];
}

/** A command, and where the ship should be once it is played. */
export interface Step {
  readonly command: Command;
  readonly end: Placement;
}

/** A turn being rehearsed under the real rules, so that a plan holds only legal commands. */
interface Rehearsal {
  battle: Battle;
  ship: Ship;
  readonly steps: Step[];
}

/** Manoeuvres succeed and shots miss, so that the plan counts on neither a setback nor a kill. */
function rehearse(rehearsal: Rehearsal, command: Command): boolean {
  const { decision, battle } = play(rehearsal.battle, command, (sides) => (command.type === "fire" ? 1 : sides));
  if (!decision.ok) return false;
  rehearsal.battle = battle;
  rehearsal.ship = requireShip(battle, command.ship);
  rehearsal.steps.push({ command, end: rehearsal.ship.placement });
  return true;
}

/** Fires, after re-aiming if that is all that it takes and an action is left for the shot. */
function shoot(rehearsal: Rehearsal, weapon: Weapon, target: Ship): boolean {
  const order = { ship: rehearsal.ship.id, weapon: weapon.id };
  const shot: Command = { type: "fire", ...order, target: target.id };
  if (rehearse(rehearsal, shot)) return true;
  const refusal = shipRules.check(rehearsal.battle, shot);
  if (refusal?.code !== "turretAway") return false;
  const trial: Rehearsal = { ...rehearsal, steps: [...rehearsal.steps] };
  const works =
    rehearse(trial, { type: "reaim", ...order, bearing: Number(refusal.params?.bearing) }) && rehearse(trial, shot);
  if (works) Object.assign(rehearsal, trial);
  return works;
}

/** The helm's and the gunners' commands for the rest of the turn, should every manoeuvre succeed. */
export function planOf(situation: Situation): Step[] {
  const { battle, ship, enemies, ward } = situation;
  const [target] = enemies;
  const flight = target || ward ? bestFlight(situation) : undefined;
  if (!flight) return [];
  const { speed, manoeuvres, openings } = flight;
  const weapons = readyWeapons(ship);
  const rehearsal: Rehearsal = { battle, ship, steps: [] };

  const isAtSpeed = speed === ship.speed || rehearse(rehearsal, { type: "setSpeed", ship: ship.id, speed });
  if (target && openings.some((opening) => opening !== undefined)) {
    for (let spare = postFor(ship, "helm", {}).actions - manoeuvres.length; spare > 0; spare--) {
      rehearse(rehearsal, { type: "lineUp", ship: ship.id, target: target.id });
    }
  }
  // Each manoeuvre starts where the last one ended, so a refusal drops the rest of the flight.
  for (let stop = 0; isAtSpeed && stop <= manoeuvres.length; stop++) {
    const [due, manoeuvre] = [weapons.filter((_, index) => openings[index]?.after === stop), manoeuvres[stop]];
    if (target) for (const weapon of due) shoot(rehearsal, weapon, target);
    if (manoeuvre && !rehearse(rehearsal, { type: "manoeuvre", ship: ship.id, manoeuvre })) break;
  }
  // Whatever could not bear on the target takes any shot that it has.
  for (const weapon of readyWeapons(rehearsal.ship)) enemies.some((enemy) => shoot(rehearsal, weapon, enemy));
  return rehearsal.steps;
}
