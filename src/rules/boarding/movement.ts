import { tenths } from "../core/numbers.ts";
import { advance, moveTo, rollDifficult, setDoor } from "./advance.ts";
import { isOnDeck, knownTo, squadIn, type Battle, type Squad } from "./battle.ts";
import type { CommandOf } from "./commands.ts";
import { courseOf, type Course } from "./course.ts";
import { marksOf, type Wall } from "./deck.ts";
import { checkDeployment } from "./deployment.ts";
import { detect } from "./detection.ts";
import { gapTo } from "./formation.ts";
import { distance, nearestOn, towards, type Point } from "./geometry.ts";
import { change, now, progress, tell, type Log, type SquadRule } from "./log.ts";
import { testLosses } from "./morale.ts";
import { lookoutFor } from "./reactions.ts";
import { checkFree, checkMobile, checkPlaying, checkPresent, checkTurn, refusal, refuseIf } from "./refusals.ts";
import { routeTo } from "./routes.ts";
import { trayOf } from "./tray.ts";
import { CONTACT, MOVE } from "./vocabulary.ts";
import { isClear, stopsBlasts } from "./walls.ts";

/** Less than this is no move at all. */
const SLIVER = 0.05;

function isMarching({ mission }: Battle, { side }: Squad): boolean {
  return mission.phase === "movement" && mission.side === side;
}

/** The inches that a squad may still move: its move, or else what is left of a run or a consolidation. */
export function allowanceOf(battle: Battle, squad: Squad): number {
  const { limit, spent, extra } = squad.status.turn;
  return Math.max(0, isMarching(battle, squad) ? (limit || MOVE) - spent / 100 : extra / 100);
}

/** Difficult ground is rolled for once a turn, when the squad first treads it. A run ignores it. */
function slowedCourse(log: Log, squad: Squad, path: readonly Point[], allowance: number): Course {
  const course = courseOf(log.battle, squad, path, allowance);
  const { limit, spent } = squad.status.turn;
  if (course.difficultFrom === undefined || limit > 0 || !isMarching(log.battle, squad)) return course;
  const tray = trayOf(log.dice);
  const count = rollDifficult(squad, tray);
  change(log, squad, { turn: { limit: count } });
  tell(log, { type: "slowed", squad: squad.id, count, throws: tray.throws() });
  return courseOf(log.battle, squad, path, Math.max(course.difficultFrom, count - spent / 100));
}

function walk(log: Log, squad: Squad, path: readonly Point[], allowance: number, type: "moved" | "patrolled"): void {
  const course = slowedCourse(log, squad, path, allowance);
  const { spent, extra } = squad.status.turn;
  const used = Math.round(100 * course.length);
  const turn = isMarching(log.battle, squad)
    ? { moved: true, spent: spent + used }
    : { extra: Math.max(0, extra - used) };
  // A defender is hidden only while it lies in wait (B4).
  const hidden = squad.status.hidden && squad.side === "attacker" && log.battle.mission.type !== "boarding";
  change(log, squad, { turn, hidden, watching: false, ambushing: false });
  const secret = type === "patrolled" ? ({ secret: "defender" } as const) : {};
  tell(log, { type, squad: squad.id, count: tenths(course.length), ...secret });
  const isWhole = advance(log, now(log, squad), course, lookoutFor(log, squad)) === course.strides.length;
  const met = isWhole ? squadIn(log.battle, course.met ?? "") : undefined;
  if (isWhole && course.stop && course.stop !== "spent") {
    tell(log, { type: "halted", squad: squad.id, word: course.stop, secret: squad.side });
  }
  if (met?.status.hidden && isOnDeck(met)) detect(log, met, squad);
  testLosses(log);
}

/** What a drag would come to, as far as the squad's side can tell. */
export function previewMove(battle: Battle, squad: Squad, path: readonly Point[]): Course {
  return courseOf(knownTo(battle, squad.side), squad, path, allowanceOf(battle, squad));
}

export const move: SquadRule<CommandOf<"move">> = {
  check(battle, squad, { path }) {
    if (battle.mission.stage === "deployment") return checkDeployment(battle, squad, path.at(-1) ?? squad.at);
    const { side, phase, patrol } = battle.mission;
    const isSpent = allowanceOf(battle, squad) < SLIVER;
    const mayRun = phase === "shooting" && !squad.status.turn.ran;
    const { length, stop = "wall" } = courseOf(knownTo(battle, squad.side), squad, path, MOVE);
    return [
      ...checkPlaying(battle),
      ...checkPresent(squad),
      ...refuseIf(isSpent && side !== squad.side, "notYourTurn"),
      ...checkMobile(battle, squad),
      ...refuseIf(patrol.squad === squad.id, "onPatrol"),
      ...refuseIf(isSpent, mayRun ? "runFirst" : "noMoveLeft"),
      ...refuseIf(length < SLIVER, stop === "edge" ? "offDeck" : "blocked"),
    ];
  },
  resolve(log, squad, { path, override = [] }) {
    if (log.battle.mission.stage === "deployment") return moveTo(log, squad, path.at(-1) ?? squad.at);
    walk(log, squad, path, override.includes("points") ? Infinity : allowanceOf(log.battle, squad), "moved");
  },
};

export const run: SquadRule<CommandOf<"run">> = {
  check: (battle, squad) => [
    ...checkTurn(battle, squad, "shooting"),
    ...checkMobile(battle, squad),
    ...refuseIf(squad.status.turn.ran, "hasRun"),
    ...refuseIf(squad.status.turn.fired, "hasFired"),
    ...refuseIf(battle.mission.carrier === squad.id, "carrying"),
    ...refuseIf(battle.mission.patrol.squad === squad.id, "onPatrol"),
  ],
  resolve(log, squad) {
    const tray = trayOf(log.dice);
    const count = tray.roll("distance");
    change(log, squad, { turn: { ran: true, extra: 100 * count } });
    tell(log, { type: "ran", squad: squad.id, count, throws: tray.throws() });
  },
};

/** The patrol walks its loop of waypoints, 6 inches a turn (B23). */
export function walkPatrol(log: Log): void {
  const { deck, mission } = log.battle;
  const waypoints = marksOf(deck, "waypoint");
  const squad = squadIn(log.battle, mission.patrol.squad);
  if (!squad || !isOnDeck(squad) || checkMobile(log.battle, squad).length > 0) return;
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
  const walked = now(log, squad).status.turn.spent / 100;
  next += ends.filter((end) => end <= walked + SLIVER).length;
  if (log.battle.mission.patrol.squad)
    progress(log, { patrol: { squad: squad.id, next: next % waypoints.length || 0 } });
}

/** The walls and doors that a squad touches, with nothing between. */
export function wallsInContact({ deck }: Battle, squad: Squad): Wall[] {
  return deck.walls.filter((wall) => {
    const point = nearestOn(wall, squad.at);
    return gapTo(squad, point) <= CONTACT && isClear(deck, squad.at, towards(point, squad.at, 0.01), stopsBlasts);
  });
}

export const door: SquadRule<CommandOf<"door">> = {
  check(battle, squad, { wall: id }) {
    const wall = battle.deck.walls.find((each) => each.id === id);
    if (wall?.door !== "open" && wall?.door !== "shut") return [refusal("noWall")];
    return [
      ...checkTurn(battle, squad),
      ...checkFree(battle, squad),
      ...refuseIf(!wallsInContact(battle, squad).includes(wall), "notInContact"),
    ];
  },
  resolve(log, squad, { wall: id }) {
    const wall = log.battle.deck.walls.find((each) => each.id === id);
    if (wall) setDoor(log, squad, wall, wall.door === "open" ? "shut" : "open");
  },
};
