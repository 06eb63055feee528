import { tenths } from "../core/numbers.ts";
import { reveal, runInto } from "./alarm.ts";
import { chargeCourse, closeIn, fightMelee } from "./assault.ts";
import { enemiesOf, isGiant, isOnDeck, squadIn, type Battle, type Squad } from "./battle.ts";
import { advance, courseOf, moveTo, rollDifficult, routeTo, setDoor } from "./course.ts";
import type { Course, OnStride, Path } from "./course.ts";
import { marksOf, wallIn, type Wall } from "./deck.ts";
import { checkDeployment } from "./deployment.ts";
import { noticeGiant, passSensor, sensorsOver } from "./detection.ts";
import { distance, nearestOn, towards, type Point } from "./geometry.ts";
import { current, tell, updateMission, updateStatus, type Log, type SquadRule } from "./log.ts";
import { usesDetection } from "./mission.ts";
import { testLosses } from "./morale.ts";
import { checkFree, checkInPlay, checkMobile, checkTurn, refuse, refuseIf } from "./refusals.ts";
import { rollerOf, rollInches } from "./rolls.ts";
import { gapBetween, radiusOf } from "./terrain.ts";
import { CONTACT, MOVE } from "./vocabulary.ts";
import { fire, volleyOf } from "./volley.ts";
import { isClear, stopsBlasts } from "./walls.ts";

/** Less than this is no move at all. */
export const SHORTEST_MOVE = 0.05;
const AMBUSH_REACH = 3;

/** The enemy in ambush that can charge a squad where it stands (B29). */
function ambusherOf(battle: Battle, squad: Squad): Squad | undefined {
  return enemiesOf(battle, squad).find(
    (enemy) =>
      enemy.status.ambushing &&
      gapBetween(enemy, squad) <= AMBUSH_REACH &&
      isClear(battle.deck, enemy.at, squad.at) &&
      !chargeCourse(battle, enemy, squad).stop,
  );
}

function springAmbush(log: Log, ambusher: Squad, victim: Squad): void {
  updateStatus(log, ambusher, { ambushing: false });
  if (victim.status.hidden) reveal(log, victim);
  if (closeIn(log, current(log, ambusher), current(log, victim), "ambushed")) fightMelee(log, ambusher, true);
  else runInto(log, victim, ambusher);
  // An ambush is over and above the turn's own melee.
  for (const each of [ambusher, victim]) updateStatus(log, each, { turn: { charged: false, fought: false } });
}

/** The enemies on watch that can fire at a squad where it stands (B28). */
function overwatchOn(battle: Battle, squad: Squad) {
  return enemiesOf(battle, squad)
    .filter(({ at, status }) => status.watching && !squad.status.hidden && isClear(battle.deck, at, squad.at))
    .map((watcher) => ({ watcher, ...volleyOf(battle, watcher, squad, { isOverwatch: true }) }))
    .filter(({ salvos }) => salvos.length > 0);
}

/** What a squad may walk into at each stride: sight of a walker or monster, sensors, overwatch, then an ambush. */
function reactionsTo(log: Log, mover: Squad): OnStride {
  const canGoOn = () => {
    const squad = current(log, mover);
    return isOnDeck(squad) && checkMobile(log.state, squad).length === 0;
  };
  const { status } = current(log, mover);
  const mayBeSensed = mover.side === "attacker" && log.state.mission.alarm === 0 && usesDetection(log.state.mission);
  const isAwaited = enemiesOf(log.state, mover).some((enemy) => enemy.status.watching || enemy.status.ambushing);
  if (!mayBeSensed && !isAwaited && !(status.hidden && isGiant(mover))) return () => true;
  return (from, at) => {
    if (isGiant(mover)) noticeGiant(log, { ...current(log, mover), at });
    const squad = { ...current(log, mover), at };
    const sensors = sensorsOver(log.state, squad, at).filter(
      (each) => !sensorsOver(log.state, squad, from).includes(each),
    );
    const volleys = isAwaited ? overwatchOn(log.state, squad) : [];
    const ambusher = isAwaited ? ambusherOf(log.state, squad) : undefined;
    if (sensors.length === 0 && volleys.length === 0 && !ambusher) return true;
    moveTo(log, squad, at);
    for (const sensor of sensors) passSensor(log, squad, sensor);
    for (const { watcher, salvos } of volleys) {
      if (!canGoOn()) return false;
      updateStatus(log, watcher, { watching: false });
      tell(log, { type: "overwatch", squad: watcher.id, other: squad.id });
      fire(log, current(log, watcher), current(log, squad), salvos);
    }
    if (!ambusher || !canGoOn()) return canGoOn();
    springAmbush(log, ambusher, current(log, squad));
    return false;
  };
}

function isOwnMovementPhase({ mission }: Battle, { side }: Squad): boolean {
  return mission.phase === "movement" && mission.side === side;
}

/** The inches that a squad may still move: its move, or else what is left of a run or a consolidation. */
export function allowanceOf(battle: Battle, squad: Squad): number {
  const { limit, spent, extra } = squad.status.turn;
  return Math.max(0, isOwnMovementPhase(battle, squad) ? (limit || MOVE) - spent / 100 : extra / 100);
}

/** Difficult ground is rolled for once a turn, when the squad first treads it. A run ignores it. */
function slowedCourse(log: Log, squad: Squad, path: Path, allowance: number): Course {
  const course = courseOf(log.state, squad, path, allowance);
  const { limit, spent } = squad.status.turn;
  if (course.difficultFrom === undefined || limit > 0 || !isOwnMovementPhase(log.state, squad)) return course;
  const roller = rollerOf(log.dice);
  const count = rollDifficult(squad, roller);
  updateStatus(log, squad, { turn: { limit: count } });
  tell(log, { type: "slowed", squad: squad.id, count, throws: roller.throws() });
  return courseOf(log.state, squad, path, Math.max(course.difficultFrom, count - spent / 100));
}

function walk(log: Log, squad: Squad, path: Path, allowance: number, type: "moved" | "patrolled"): void {
  const course = slowedCourse(log, squad, path, allowance);
  const { spent, extra } = squad.status.turn;
  const used = Math.round(100 * course.length);
  const turn = isOwnMovementPhase(log.state, squad)
    ? { moved: true, spent: spent + used }
    : { extra: Math.max(0, extra - used) };
  // A hidden defender shows itself by moving (B4).
  const hidden = squad.status.hidden && squad.side === "attacker" && log.state.mission.type !== "boarding";
  updateStatus(log, squad, { turn, hidden, watching: false, ambushing: false });
  const secret = type === "patrolled" ? ({ secret: "defender" } as const) : {};
  const line = log.events.length;
  tell(log, { type, squad: squad.id, count: 0, ...secret });
  let walked = 0;
  const react = reactionsTo(log, squad);
  const isWhole = advance(log, current(log, squad), course, (from, at) => {
    walked += distance(from, at);
    return react(from, at);
  });
  // The move is told before what it runs into, so its length is filled in afterwards.
  const told = log.events[line];
  if (told?.type === type) log.events[line] = { ...told, count: tenths(walked) };
  const met = isWhole && course.met ? squadIn(log.state, course.met) : undefined;
  if (isWhole && course.stop && course.stop !== "spent") {
    tell(log, { type: "halted", squad: squad.id, word: course.stop, secret: squad.side });
  }
  if (met?.status.hidden && isOnDeck(met)) runInto(log, squad, met);
  testLosses(log);
}

export const move: SquadRule<"move"> = {
  check(battle, squad, { path }) {
    if (battle.mission.stage === "deployment") return checkDeployment(battle, squad, path.at(-1) ?? squad.at);
    const { side, phase, patrol } = battle.mission;
    const isSpent = allowanceOf(battle, squad) < SHORTEST_MOVE;
    const mayRun = phase === "shooting" && !squad.status.turn.ran;
    const { length, stop = "wall" } = courseOf(battle, squad, path, MOVE);
    return [
      ...checkInPlay(battle, squad),
      ...refuseIf(isSpent && side !== squad.side, "notYourTurn"),
      ...checkMobile(battle, squad),
      ...refuseIf(patrol.squad === squad.id, "onPatrol"),
      ...refuseIf(isSpent, mayRun ? "runFirst" : "noMoveLeft"),
      ...refuseIf(length < SHORTEST_MOVE, stop === "edge" ? "offDeck" : "blocked"),
    ];
  },
  resolve(log, squad, { path, override = [] }) {
    if (log.state.mission.stage === "deployment") return moveTo(log, squad, path.at(-1) ?? squad.at);
    walk(log, squad, path, override.includes("points") ? Infinity : allowanceOf(log.state, squad), "moved");
  },
};

export const run: SquadRule<"run"> = {
  check: (battle, squad) => [
    ...checkTurn(battle, squad, "shooting"),
    ...checkMobile(battle, squad),
    ...refuseIf(squad.status.turn.ran, "hasRun"),
    ...refuseIf(squad.status.turn.fired, "hasFired"),
    ...refuseIf(battle.mission.carrier === squad.id, "carrying"),
    ...refuseIf(battle.mission.patrol.squad === squad.id, "onPatrol"),
  ],
  resolve(log, squad) {
    const { count, throws } = rollInches(log.dice);
    updateStatus(log, squad, { turn: { ran: true, extra: 100 * count } });
    tell(log, { type: "ran", squad: squad.id, count, throws });
  },
};

/** The patrol walks its loop of waypoints, 6 inches a turn (B23). */
export function walkPatrol(log: Log): void {
  const { deck, mission } = log.state;
  const waypoints = marksOf(deck, "waypoint");
  const squad = squadIn(log.state, mission.patrol.squad);
  if (!squad || !isOnDeck(squad) || checkMobile(log.state, squad).length > 0) return;
  let { next } = mission.patrol;
  let [at, length] = [squad.at, 0];
  const path: Point[] = [];
  const ends: number[] = [];
  while (length < MOVE && ends.length < waypoints.length) {
    const goal = waypoints[(next + ends.length) % waypoints.length] ?? at;
    for (const corner of routeTo(deck, { ...squad, at }, goal) ?? []) {
      length += distance(at, corner);
      path.push((at = corner));
    }
    ends.push(length);
  }
  if (path.length > 0) walk(log, squad, path, MOVE, "patrolled");
  const walked = current(log, squad).status.turn.spent / 100;
  next += ends.filter((end) => end <= walked + SHORTEST_MOVE).length;
  if (log.state.mission.patrol.squad)
    updateMission(log, { patrol: { squad: squad.id, next: next % waypoints.length || 0 } });
}

/** The walls and doors that a squad touches, with nothing between. */
export function wallsInContact({ deck }: Battle, squad: Squad): Wall[] {
  const radius = radiusOf(squad);
  return deck.walls.filter((wall) => {
    const point = nearestOn(wall, squad.at);
    return (
      distance(squad.at, point) - radius <= CONTACT &&
      isClear(deck, squad.at, towards(point, squad.at, 0.01), stopsBlasts)
    );
  });
}

export const door: SquadRule<"door"> = {
  check(battle, squad, { wall: id }) {
    const wall = wallIn(battle.deck, id);
    if (wall?.door !== "open" && wall?.door !== "shut") return refuse("noWall");
    return [
      ...checkTurn(battle, squad),
      ...checkFree(battle, squad),
      ...refuseIf(!wallsInContact(battle, squad).includes(wall), "notInContact"),
      ...refuseIf(squad.status.hidden, "wouldShow"),
    ];
  },
  resolve(log, squad, { wall: id }) {
    const wall = wallIn(log.state.deck, id);
    if (wall) setDoor(log, squad, wall, wall.door === "open" ? "shut" : "open");
  },
};
