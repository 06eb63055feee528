import { least, range } from "../core/numbers.ts";
import { runInto, stopPatrol } from "./alarm.ts";
import { assassinationTargetIn, enemiesOf, entryOf, isOnDeck, onDeck, sizeOf } from "./battle.ts";
import type { Battle, Squad } from "./battle.ts";
import { restore } from "./casualties.ts";
import { isTooNear, moveTo } from "./course.ts";
import { endOf, extractionOf, floorOf, isAboard, marksOf, spotAboard, type Deck } from "./deck.ts";
import type { ReportOf } from "./events.ts";
import { contains, distance, distanceTo, edgesOf, inset, middleOf, nearestIn, offset, towards } from "./geometry.ts";
import type { Box, Point, Segment } from "./geometry.ts";
import { current, tell, updateMission, updateStatus, type Log, type SquadRule } from "./log.ts";
import { remembered } from "../core/memory.ts";
import { usesDetection } from "./mission.ts";
import { checkPlaying, refuseIf } from "./refusals.ts";
import { rollAgainst, rollerOf, toArrive } from "./rolls.ts";
import { knownTo } from "./secrecy.ts";
import { gapBetween } from "./terrain.ts";
import type { Side } from "./vocabulary.ts";
import { isClear, stopsBlasts } from "./walls.ts";

/** The room between the centres of squads that arrive together. */
const SPACING = 2.2;
/** The room that an arriving squad keeps from the deck's edge. */
export const EDGE_ROOM = 1.2;
const RAID_DISTANCE = 18;
/** The turn on which the attacker's army joins its scout (B22). */
const ARMY_TURN = 3;

function enemiesNear(battle: Battle, squad: Squad, at: Point): Squad[] {
  return enemiesOf(battle, squad).filter((enemy) => isTooNear(battle.deck, { ...squad, at }, enemy));
}

/** The nearest spot to a point that the squad's side believes to be free, with no wall between. */
export function spotNear(whole: Battle, squad: Squad, point: Point, zone: Box = floorOf(whole.deck)): Point {
  const battle = knownTo(whole, squad.side);
  const others = onDeck(battle).filter(({ id }) => id !== squad.id);
  const around = range(1, 5).flatMap((ring) =>
    range(1, 8 * ring).map((step) => offset(point, (45 * step) / ring, ring * SPACING)),
  );
  const free = [point, ...around].filter(
    (at) => contains(inset(zone, 1), at) && others.every((other) => distance(other.at, at) >= SPACING - 0.01),
  );
  const isOpen = (at: Point) =>
    isAboard(battle.deck, at) &&
    isClear(battle.deck, point, at, stopsBlasts) &&
    enemiesNear(battle, squad, at).length === 0;
  return free.find(isOpen) ?? point;
}

/** Puts a squad on the deck. The attacker's come hidden when there is detection (B4), as does one called by a sensor. */
export function bringOn(log: Log, squad: Squad, at: Point, entry: Point = at, isCalled = false): void {
  moveTo(log, squad, at);
  const hidden = isCalled || (squad.side === "attacker" && usesDetection(log.state.mission));
  const hundredths = { x: Math.round(100 * entry.x), y: Math.round(100 * entry.y) };
  updateStatus(log, squad, { place: "deck", hidden, entry: hundredths });
}

/** The three edges that are not the attacker's. */
function raidEdges(deck: Deck): Segment[] {
  const [edges, zone] = [edgesOf(inset(floorOf(deck), EDGE_ROOM)), middleOf(extractionOf(deck))];
  const own = least(edges, (edge) => distanceTo(edge, zone));
  return edges.filter((edge) => edge !== own);
}

const edgeSpots = new WeakMap<object, Map<string, Point[]>>();

/** A point for each inch of an edge. On a shaped hull each is the nearest place aboard, which is slow to find. */
function spotsAlong(deck: Deck, { a, b }: Segment): Point[] {
  const points = () => range(0, Math.floor(distance(a, b))).map((step) => spotAboard(deck, towards(a, b, step)));
  if (!deck.plan) return points();
  const ofPlan = remembered(edgeSpots, deck.plan, () => new Map<string, Point[]>());
  return remembered(ofPlan, `${a.x} ${a.y} ${b.x} ${b.y}`, points);
}

/** A point 18 from every raider and out of their sight, on the first edge that has one. Else the farthest (B24). */
function raidEntry(battle: Battle, squad: Squad, edges: readonly Segment[]): Point {
  const raiders = enemiesOf(battle, squad);
  const isFree = (at: Point) => onDeck(battle).every((other) => distance(other.at, at) >= SPACING);
  const roomAt = (at: Point) => Math.min(1000, ...raiders.map((raider) => gapBetween({ ...squad, at }, raider)));
  const isUnseen = (at: Point) => raiders.every((raider) => !isClear(battle.deck, raider.at, at));
  const points = edges.map((edge) => spotsAlong(battle.deck, edge).filter(isFree));
  const lawful = points.map((all) => all.filter((at) => roomAt(at) >= RAID_DISTANCE && isUnseen(at)));
  // The nearest point to a hidden raider would show where it is.
  const seen = raiders.filter(({ status }) => !status.hidden).map(({ at }) => at);
  const goals = seen.length > 0 ? seen : [middleOf(extractionOf(battle.deck))];
  const wayFrom = (at: Point) => Math.min(...goals.map((goal) => distance(goal, at)));
  const nearest = least(lawful.find((all) => all.length > 0) ?? [], wayFrom);
  return nearest ?? least(points.flat(), (at) => -roomAt(at) - (isUnseen(at) ? 10_000 : 0)) ?? squad.at;
}

/** The middle of the outer edge of a side's end. */
export function backEdgeOf({ deck }: Battle, side: Side): Point {
  const end = inset(endOf(deck, side), EDGE_ROOM);
  const beyond = towards({ x: deck.width / 2, y: deck.height / 2 }, middleOf(end), deck.width + deck.height);
  return spotAboard(deck, nearestIn(end, beyond));
}

export function reservesOf({ squads }: Battle, side: Side): Squad[] {
  return squads
    .filter((squad) => squad.side === side && squad.status.place === "reserve" && sizeOf(squad) > 0)
    .sort((one, other) => one.status.queue - other.status.queue);
}

function rotated<Item>(items: readonly Item[], first: number): Item[] {
  return [...items.slice(first), ...items.slice(0, first)];
}

/** A squad arrives by what its side knows, so it may come upon a hidden enemy. */
function meetHiddenEnemies(log: Log, arrival: Squad): void {
  const squad = current(log, arrival);
  for (const enemy of enemiesNear(log.state, squad, squad.at)) if (enemy.status.hidden) runInto(log, squad, enemy);
}

type ArrivalRoll = Pick<ReportOf<"arrived">, "need" | "throws">;

/** Brings a reserve on near its entry, and tells of it with the roll that decided it. */
function arrive(log: Log, squad: Squad, entry: Point, roll: ArrivalRoll = {}, isCalled = false): void {
  bringOn(log, squad, spotNear(log.state, squad, entry), entry, isCalled);
  tell(log, { type: "arrived", squad: squad.id, ...roll });
  meetHiddenEnemies(log, squad);
}

/** A die picks the entry, and one that a known enemy blocks passes to the next (B10). */
function enterByEntry(log: Log, squad: Squad, { isCalled = false } = {}): void {
  const entries = [...marksOf(log.state.deck, "entry").entries()];
  const roller = rollerOf(log.dice);
  const first = entries.length > 1 ? roller.roll("entry", entries.length) - 1 : 0;
  for (const [index, entry] of rotated(entries, first)) {
    const isFree = enemiesNear(knownTo(log.state, squad.side), squad, entry).length === 0;
    if (isFree) return arrive(log, squad, entry, { throws: roller.throws() }, isCalled);
    tell(log, { type: "entryBlocked", count: index + 1, secret: "defender" });
  }
  tell(log, { type: "noEntry", squad: squad.id });
}

export function enterByEdge(log: Log, squad: Squad): void {
  const [edges, roller] = [raidEdges(log.state.deck), rollerOf(log.dice)];
  bringOn(log, squad, raidEntry(log.state, squad, rotated(edges, roller.roll("entry", edges.length) - 1)));
  tell(log, { type: "arrived", squad: squad.id, throws: roller.throws() });
}

function patrolIn(battle: Battle): Squad | undefined {
  return onDeck(battle, "defender").find(({ id }) => id === battle.mission.patrol.squad);
}

function sendPatrol(log: Log): void {
  const patrol = patrolIn(log.state);
  stopPatrol(log);
  if (patrol) tell(log, { type: "investigating", squad: patrol.id, secret: "defender" });
}

/**
 * A signal calls the first reserve squad, or else the patrol (B8). The squad comes on hidden, since its arrival
 * would tell the attacker of the sensor.
 */
export function answerByDefault(log: Log): void {
  const [squad] = reservesOf(log.state, "defender");
  if (squad) enterByEntry(log, squad, { isCalled: true });
  if (squad && isOnDeck(current(log, squad))) updateMission(log, { called: squad.id });
  else sendPatrol(log);
}

/** The squads that may replace the one that a signal called, until it shows itself or takes up a position. */
export function standInsFor(battle: Battle): Squad[] {
  const called = onDeck(battle, "defender").find(({ id }) => id === battle.mission.called);
  if (!called?.status.hidden || called.status.ambushing) return [];
  const patrol = patrolIn(battle);
  return [...(patrol ? [patrol] : []), ...reservesOf(battle, "defender")];
}

export const answerSignal: SquadRule<"answerSignal"> = {
  check: (battle, squad) => [
    ...checkPlaying(battle),
    ...refuseIf(!standInsFor(battle).some(({ id }) => id === squad.id), "noSignal"),
  ],
  resolve(log, squad) {
    const called = current(log, { id: log.state.mission.called });
    const isPatrol = isOnDeck(squad);
    updateStatus(log, called, { place: "reserve", hidden: false, watching: false, grounded: 0 });
    updateMission(log, { called: isPatrol ? "" : squad.id });
    tell(log, { type: "recalled", squad: called.id });
    if (isPatrol) return sendPatrol(log);
    bringOn(log, squad, called.at, entryOf(called), true);
    tell(log, { type: "investigating", squad: squad.id });
    meetHiddenEnemies(log, squad);
  },
};

/** For reserves, the turn of first blood counts as turn 1 (B21). */
function rollToArrive(log: Log, squad: Squad): void {
  const { round, firstBlood, clock } = log.state.mission;
  const start = firstBlood || clock;
  const need = start > 0 ? toArrive(round - start + 1) : null;
  if (need === null) return;
  const { isPassed, throws } = rollAgainst(log.dice, "reserve", need);
  if (isPassed) arrive(log, squad, backEdgeOf(log.state, squad.side), { need, throws });
  else tell(log, { type: "delayed", squad: squad.id, need, throws });
}

/** In a raid the defender's lost squads rejoin the queue (B24). The target of an assassination stays dead. */
function requeueLost(log: Log): void {
  const { squads, mission } = log.state;
  const target = assassinationTargetIn(log.state);
  for (const squad of squads) {
    if (squad.side !== "defender" || squad.status.place !== "gone" || squad === target) continue;
    restore(log, squad);
    updateStatus(log, squad, { place: "reserve", queue: mission.round });
    tell(log, { type: "returning", squad: squad.id });
  }
}

/** Brings on what is due at the start of a side's turn. */
export function callReserves(log: Log): void {
  const { type, side, round, alarm, beachhead } = log.state.mission;
  if (type === "raid" && side === "defender") requeueLost(log);
  for (const [index, squad] of reservesOf(log.state, side).entries()) {
    if (type === "boarding") rollToArrive(log, squad);
    else if (side === "attacker") {
      if (round >= ARMY_TURN) arrive(log, squad, beachhead);
    } else if (type === "raid") {
      if (index === 0) enterByEdge(log, squad);
    } else if (alarm > 0) enterByEntry(log, squad);
  }
}
