import { pick, roll, sumOf } from "../core/dice.ts";
import { rollScore, withoutZeros } from "../core/modifiers.ts";
import type { Ship } from "./battle.ts";
import type { Aftermath } from "./commands.ts";
import { compartmentAt, compartmentNamed, hasEffect, nearestPieces, openNeighboursOf } from "./compartments.ts";
import type { CrewHazard, DamageCause, ShipScore } from "./events.ts";
import { record, type Log } from "./log.ts";
import { isFailing, isWreck, pieceNamed, piecesOf, serviceLevel } from "./performance.ts";
import type { Effect, Piece } from "./schema.ts";
import { CONDITIONS, type Condition, type EffectKind, type FaultResult } from "./vocabulary.ts";

// Harm from within a ship: faults, and the fires, breaches and implosions that follow them.

const SPREADS_FROM = 5;
const IMPLOSION_SPREADS_FROM = 4;
const CREW_SHARE = 20;
const WOUNDS = { hazard: 1, explosion: 2 };

/** A fault that is known but has not struck yet. */
interface Fault {
  readonly compartment: string;
  readonly result: FaultResult;
  /** The d12 behind the result, unless the GM chose it. */
  readonly score: ShipScore | null;
}

/** The d12 from 5 to 11. A 6 is propulsion or retro, at even odds. */
const RESULTS_FROM_FIVE = ["wrecked", "propulsion", "generator", "fire", "short", "breach", "slot"] as const;

export function rollFault(log: Log, bonus = 0, compartment = randomCompartment(log)): Fault {
  const score = rollScore(log.dice, 1, 12, withoutZeros([{ source: "heavyHit" as const, value: bonus }]));
  const result = score.total < 5 ? "nothing" : (RESULTS_FROM_FIVE[score.total - 5] ?? "vital");
  return { compartment, score, result: result === "propulsion" && log.dice(2) === 2 ? "retro" : result };
}

/** Makes the nearest piece one state worse, then adds the result. */
export function strike(log: Log, fault: Fault, wear = false): void {
  const heading = log.whole.events.length;
  const piece = pickNearest(log, fault.compartment, piecesOf(log.ship));
  if (piece) worsen(log, piece, wear);
  addResult(log, fault, piece?.id ?? null, wear, heading);
}

/** Plays a fault's result, and puts the event that names it at `heading`, ahead of all that the fault did. */
export function addResult(log: Log, fault: Fault, piece: string | null, wear: boolean, heading: number): void {
  const { compartment, result, score } = fault;
  const before = log.ship;
  playResult(log, fault, piece === null ? undefined : pieceNamed(before, piece), wear);
  const aftermath = { compartment, piece, ...differences(before, log.ship) };
  log.whole.events.splice(heading, 0, { ship: before.id, type: "faulted", score, result, aftermath });
}

function playResult(log: Log, { compartment, result }: Fault, struck: Piece | undefined, wear: boolean): void {
  const { weapons, equipment } = log.ship;
  switch (result) {
    case "nothing":
      return;
    case "wrecked":
      if (struck && !("grade" in struck && struck.grade === "vital")) damagePiece(log, struck, "destroyed", wear);
      return;
    case "slot": {
      const major = equipment.filter(({ grade }) => grade === "major");
      const slotted = pickNearest(log, compartment, [...weapons, ...major]);
      return slotted && damagePiece(log, slotted, "destroyed", wear);
    }
    case "vital": {
      const systems = equipment.filter(({ serves }) => serves === "air" || serves === "energy");
      const system = pick(log.dice, systems.filter(isLeft));
      return system && worsen(log, system, wear);
    }
    default:
      return addEffect(log, result, compartment, wear);
  }
}

function isLeft({ condition }: Piece): boolean {
  return condition !== "destroyed";
}

function pickNearest({ dice, ship }: Log, compartment: string, pieces: readonly Piece[]): Piece | undefined {
  return pick(dice, nearestPieces(ship, compartment, pieces.filter(isLeft)));
}

export function conditionAfter(condition: Condition, statesWorse: number): Condition {
  return CONDITIONS[CONDITIONS.indexOf(condition) + statesWorse] ?? condition;
}

function worsen(log: Log, piece: Piece, wear: boolean): void {
  damagePiece(log, piece, conditionAfter(piece.condition, 1), wear);
}

function damagePiece(log: Log, piece: Piece, condition: Condition, wear: boolean): void {
  if (condition === piece.condition) return;
  record(log, { type: "pieceChanged", piece: piece.id, condition, wear: wear ? condition : piece.wear });
  const isGenerator = "serves" in piece && piece.serves === "energy";
  if (isGenerator && condition === "destroyed") implode(log, compartmentAt(log.ship, piece.compartment));
}

export function addEffect(log: Log, kind: EffectKind, compartment: string, wear = false): void {
  if ((kind === "fire" || kind === "short") && hasEffect(log.ship, kind, compartment)) return;
  const id = 1 + Math.max(0, ...log.ship.effects.map((effect) => effect.id));
  record(log, { type: "effectAdded", effect: { id, kind, compartment, wear } });
}

function differences(before: Ship, after: Ship): Omit<Aftermath, "compartment" | "piece"> {
  return {
    pieces: piecesOf(before).flatMap(({ id, condition: from }) => {
      const to = pieceNamed(after, id)?.condition ?? from;
      return to === from ? [] : [{ id, from, to }];
    }),
    effects: after.effects.slice(before.effects.length).map(({ id, kind }) => ({ id, kind })),
    armour: before.armour.value - after.armour.value,
    hull: before.hull.value - after.hull.value,
  };
}

/** A fire dies in a sealed compartment that has lost its pressure (S30). */
export function smotherFires(log: Log): void {
  const { ship } = log;
  for (const effect of ship.effects) {
    const compartment = compartmentAt(ship, effect.compartment);
    const isAirless = compartmentNamed(ship, compartment)?.sealed && hasEffect(ship, "breach", compartment);
    if (effect.kind === "fire" && isAirless) record(log, { type: "effectRemoved", effect });
  }
}

/** What a damaged ship suffers at the end of its turn. What has just spread waits for the next, so this always ends. */
export function sufferHazards(log: Log): void {
  smotherFires(log);
  const { effects, compartments } = log.ship;
  for (const effect of effects) {
    const compartment = compartmentAt(log.ship, effect.compartment);
    if (effect.kind === "fire") {
      damageHull(log, "fire", compartment, 1, 6);
      if (isWreck(log.ship)) return;
      hurtCrew(log, "fire", compartment);
    }
    if (effect.kind === "fire" || effect.kind === "short") spread(log, effect, compartment);
  }
  const hasAir = serviceLevel(log.ship, "air") > 0;
  for (const { id, sealed } of compartments) {
    if (!hasAir) hurtCrew(log, "air", id);
    else if (!sealed && hasEffect(log.ship, "breach", id)) hurtCrew(log, "breach", id);
  }
  if (isFailing(log.ship)) damageHull(log, "explosion", randomCompartment(log), 1, 10);
}

function spread(log: Log, effect: Effect, from: string): void {
  const ways = openNeighboursOf(log.ship, from).filter((id) => !hasEffect(log.ship, effect.kind, id));
  if (ways.length === 0) return;
  const test = roll(log.dice, 1, 6);
  const spreads = sumOf(test) >= SPREADS_FROM;
  record(log, { type: "spreadTested", effect, roll: test, spreads });
  const to = spreads ? pick(log.dice, ways) : undefined;
  if (to !== undefined) addEffect(log, effect.kind, to);
}

/** Radiation kills the share of the crew that the damage would have taken of the hull (T14). */
export function irradiate(log: Log, damage: number, compartment = randomCompartment(log)): void {
  const { crew, hull } = log.ship;
  const lost = Math.min(Math.ceil((damage * crew.max) / hull.max), crew.value);
  record(log, { type: "crewHurt", hazard: "radiation", compartment, roll: null, lost });
  exposeOfficers(log, compartment, WOUNDS.hazard);
}

/** Names the officers stationed in a compartment. Their wounds belong to the crew game, and wait for the GM. */
function exposeOfficers(log: Log, compartment: string, wounds: number): void {
  const { ship } = log;
  for (const { id, station } of ship.officers) {
    if (compartmentAt(ship, ship.stations[station]) !== compartment) continue;
    record(log, { type: "officerExposed", officer: id, compartment, wounds });
  }
}

/** Damage from within goes straight to the hull. */
function damageHull(log: Log, cause: DamageCause, compartment: string, dice: number, sides: number): void {
  const thrown = roll(log.dice, dice, sides);
  const hull = Math.min(sumOf(thrown), log.ship.hull.value);
  record(log, { type: "damaged", cause, compartment, roll: thrown, shield: 0, armour: 0, hull });
  // A fire hurts through `hurtCrew`.
  if (cause !== "fire") exposeOfficers(log, compartment, WOUNDS.explosion);
}

/** A chain of implosions never returns to a compartment, so it ends on any layout. */
function implode(log: Log, first: string): void {
  const struck: string[] = [];
  let compartment: string | undefined = first;
  while (compartment !== undefined && !isWreck(log.ship)) {
    damageHull(log, "implosion", compartment, 3, 10);
    struck.push(compartment);
    const ways: string[] = openNeighboursOf(log.ship, compartment).filter((id) => !struck.includes(id));
    compartment = ways.length > 0 && log.dice(6) >= IMPLOSION_SPREADS_FROM ? pick(log.dice, ways) : undefined;
  }
}

/** Kills a twentieth of the head count. A fraction is a chance on a d20, so a small crew is neither safe nor doomed. */
export function hurtCrew(log: Log, hazard: CrewHazard, compartment: string): void {
  const { value, max } = log.ship.crew;
  const fraction = max % CREW_SHARE;
  const chance = fraction > 0 ? roll(log.dice, 1, CREW_SHARE) : null;
  const lost = Math.floor(max / CREW_SHARE) + Number(chance !== null && sumOf(chance) <= fraction);
  record(log, { type: "crewHurt", hazard, compartment, roll: chance, lost: Math.min(lost, value) });
  exposeOfficers(log, compartment, WOUNDS.hazard);
}

export function randomCompartment({ dice, ship }: Log): string {
  const compartment = pick(dice, ship.compartments);
  if (!compartment) throw new Error(`The ship "${ship.id}" has no compartment`);
  return compartment.id;
}
