import { range } from "../core/numbers.ts";
import { record } from "../core/rule-set.ts";
import { enemiesOf, isArmoured, sizeOf, type Battle, type Squad } from "./battle.ts";
import { inflict } from "./casualties.ts";
import { floorOf, isAboard, type Deck, type Wall } from "./deck.ts";
import type { Obstacle } from "./events.ts";
import { between, crossing, distance, distanceTo, EPSILON, headingOf, nearestIn, towards } from "./geometry.ts";
import type { Point, Segment } from "./geometry.ts";
import { current, tell, updateStatus, type Log } from "./log.ts";
import { rollerOf, rollMany, type Roller } from "./rolls.ts";
import { gapBetween, isDangerous, isDifficult, largestBaseOf, radiusOf } from "./terrain.ts";
import { firstWall, isClear, shortOf, stopsMoves } from "./walls.ts";
import type { Hit } from "./wounds.ts";

/** Sensors, overwatch and ambushes look at a moving squad this often. */
const STRIDE = 0.25;
/** Room kept from a wall, so that a host that rounds to pixels never puts a squad through it. */
const WALL_ROOM = 0.2;
export const ENEMY_ROOM = 1;

export type Path = readonly Point[];

/** Where a squad really gets to along a path. */
export interface Course {
  readonly strides: Path;
  readonly end: Point;
  readonly length: number;
  readonly stop?: Obstacle | "spent";
  /** The enemy that it ran into. */
  readonly met?: string;
  /** How far along it first treads difficult ground. */
  readonly difficultFrom?: number;
  readonly isDangerous: boolean;
}

/** The first wall, or opening too small for the squad's largest base, across a straight leg. */
function barrierOn(deck: Deck, squad: Squad, from: Point, to: Point) {
  const met: { stop: Obstacle; segment: Segment; share: number }[] = [];
  const impact = firstWall(deck, from, to, stopsMoves);
  if (impact) met.push({ stop: "wall", segment: impact.wall, share: impact.share });
  for (const segment of deck.openings) {
    const share = crossing(from, to, segment);
    if (share !== undefined && segment.base < largestBaseOf(squad)) met.push({ stop: "narrow", segment, share });
  }
  return met.sort((one, other) => one.share - other.share)[0];
}

/** How far the deck lets a squad go in a straight line. */
export function legTo(deck: Deck, squad: Squad, from: Point, wanted: Point): { to: Point; stop?: Obstacle } {
  const to = nearestIn(floorOf(deck), wanted);
  const barrier = barrierOn(deck, squad, from, to);
  if (barrier) return { to: shortOf(from, to, barrier.share, barrier.segment, WALL_ROOM), stop: barrier.stop };
  return isAboard(deck, wanted) ? { to } : { to, stop: "edge" };
}

/** Enemies keep an inch apart, unless a wall is between them. */
export function isTooNear(deck: Deck, squad: Squad, enemy: Squad): boolean {
  return gapBetween(squad, enemy) < ENEMY_ROOM && isClear(deck, squad.at, enemy.at);
}

/** Whether a squad that goes along a line can come too near an enemy. */
function mayMeet(squad: Squad, line: Segment, enemy: Squad): boolean {
  return distanceTo(line, enemy.at) <= radiusOf(squad) + radiusOf(enemy) + ENEMY_ROOM + STRIDE;
}

type Mutable<Value> = { -readonly [Key in keyof Value]: Value[Key] };

/** Follows a path until a wall, an enemy within an inch, or the end of the allowance. A charge minds no enemy. */
export function courseOf(battle: Battle, squad: Squad, path: Path, allowance: number, mindsEnemies = true): Course {
  const { deck } = battle;
  // A squad in ambush is no obstacle: it strikes before anyone can run into it.
  const enemies = mindsEnemies ? enemiesOf(battle, squad).filter(({ status }) => !status.ambushing) : [];
  const course: Mutable<Course> & { strides: Point[] } = { strides: [], end: squad.at, length: 0, isDangerous: false };
  for (const wanted of path) {
    const start = course.end;
    const leg = legTo(deck, squad, start, wanted);
    const left = Math.max(0, allowance - course.length);
    const isSpent = distance(start, leg.to) > left + EPSILON;
    const to = isSpent ? towards(start, leg.to, left) : leg.to;
    const count = Math.ceil((distance(start, to) - EPSILON) / STRIDE);
    const near = enemies.filter((enemy) => mayMeet(squad, { a: start, b: to }, enemy));
    for (let stride = 1; stride <= count; stride++) {
      const { end } = course;
      const at = between(start, to, stride / count);
      const met = near.find(
        (enemy) => distance(at, enemy.at) < distance(end, enemy.at) && isTooNear(deck, { ...squad, at }, enemy),
      );
      // An enemy behind a door or a corner is met on the stride that brings it into sight, and no sooner.
      if (met && isClear(deck, end, met.at)) return { ...course, stop: "enemy", met: met.id };
      course.isDangerous ||=
        isDangerous(deck, at) || deck.openings.some((hole) => hole.dangerous && crossing(end, at, hole) !== undefined);
      if (course.difficultFrom === undefined && isDifficult(deck, at)) course.difficultFrom = course.length;
      course.strides.push(at);
      course.end = at;
      course.length += distance(end, at);
      if (met) return { ...course, stop: "enemy", met: met.id };
    }
    const stop = isSpent ? "spent" : leg.stop;
    if (stop) return { ...course, stop };
  }
  return course;
}

interface Node {
  readonly at: Point;
  readonly previous?: Node;
}

/** The eight neighbours on a grid of inches, with the cost of each in fifths of an inch. */
const NEIGHBOURS = [-1, 0, 1]
  .flatMap((x) => [-1, 0, 1].map((y) => ({ x, y, cost: x && y ? 7 : 5 })))
  .filter(({ x, y }) => x || y);

/** The shortest way round the walls, to within the grid's inch, or undefined if the squad is boxed in. */
export function routeTo(deck: Deck, squad: Squad, goal: Point): Point[] | undefined {
  const narrow = deck.openings.filter(({ base }) => base < largestBaseOf(squad));
  const isOpen = (from: Point, to: Point) =>
    isClear(deck, from, to, stopsMoves) && narrow.every((hole) => crossing(from, to, hole) === undefined);
  if (isOpen(squad.at, goal)) return [goal];
  const rows = Math.ceil(deck.height) + 2;
  const cheapest = new Map<number, number>();
  // Dijkstra's search. Costs are whole numbers, so the priority queue is a list of nodes for each cost.
  const byCost: (Node[] | undefined)[] = [[{ at: squad.at }]];
  for (let cost = 0; cost < byCost.length; cost++) {
    for (const node of byCost[cost] ?? []) {
      const column = Math.floor(node.at.x);
      const row = Math.floor(node.at.y);
      if (node.previous && cheapest.get(column * rows + row) !== cost) continue;
      if (distance(node.at, goal) < 2 && isOpen(node.at, goal)) return cornersTo({ at: goal, previous: node }, isOpen);
      for (const step of NEIGHBOURS) {
        const cell = (column + step.x) * rows + row + step.y;
        if ((cheapest.get(cell) ?? Infinity) <= cost + step.cost) continue;
        const at = { x: column + 0.5 + step.x, y: row + 0.5 + step.y };
        if (!isOpen(node.at, at) || !isAboard(deck, at)) continue;
        cheapest.set(cell, cost + step.cost);
        (byCost[cost + step.cost] ??= []).push({ at, previous: node });
      }
    }
  }
  return undefined;
}

/** Keeps only the corners that a straight line cannot cut. */
function cornersTo(last: Node, isOpen: (from: Point, to: Point) => boolean): Point[] {
  const corners = [last.at];
  for (let node = last.previous; node?.previous; node = node.previous) {
    if (!isOpen(node.previous.at, corners[0] ?? last.at)) corners.unshift(node.at);
  }
  return corners;
}

const ACCIDENT: Hit = { strength: 0, piercing: 0, ignoresArmour: true };
const DOOR_ROOM = 0.02;

export function moveTo(log: Log, { id }: Squad, to: Point): void {
  record(log, { type: "squadMoved", squad: id, to: { x: to.x, y: to.y } });
}

export function setDoor(log: Log, squad: Squad, wall: Wall, door: "open" | "shut"): void {
  record(log, { type: "wallReplaced", wall: wall.id, pieces: [{ ...wall, door }] });
  tell(log, { type: door === "open" ? "doorOpened" : "doorShut", squad: squad.id });
}

/** The best of two dice, or of three for those who move through cover. */
export function rollDifficult({ traits, kind }: Squad, roller: Roller): number {
  return Math.max(...rollMany(roller, "terrain", traits.moveThroughCover || kind === "monster" ? 3 : 2));
}

/** Each 1 wounds a model with no armour or cover save, or immobilises a walker. */
export function sufferAccidents(log: Log, squad: Squad, count: number): void {
  if (count === 0) return;
  if (!isArmoured(squad)) return void inflict(log, squad, Array<Hit>(count).fill(ACCIDENT));
  updateStatus(log, squad, { immobilised: true });
  tell(log, { type: "damaged", squad: squad.id, word: "immobilised" });
}

function testDanger(log: Log, squad: Squad): void {
  const roller = rollerOf(log.dice);
  const count = range(1, sizeOf(squad)).filter(() => roller.test("terrain", 2) === 1).length;
  tell(log, { type: "hazard", squad: squad.id, count, throws: roller.throws() });
  sufferAccidents(log, squad, count);
}

/** Called at each stride of a move. It gives false to stop the squad there. */
export type OnStride = (from: Point, at: Point) => boolean;

function isShut({ door }: Wall): boolean {
  return door === "shut";
}

/** A door's state is shown to everyone, so an unfound squad shuts it behind itself (B16). */
function passDoor(log: Log, squad: Squad, from: Point, to: Point): void {
  const door = firstWall(log.state.deck, from, to, isShut);
  if (!door) return;
  if (!current(log, squad).status.hidden) setDoor(log, squad, door.wall, "open");
  else if (door.share > EPSILON) tell(log, { type: "slippedThrough", squad: squad.id });
}

/** On the very line of a shut door, a squad could be seen from neither side. One that leaves it shut stops before. */
function stridesOf({ deck }: Battle, squad: Squad, { strides }: Course): Path {
  if (!squad.status.hidden) return strides;
  const doors = deck.walls.filter(isShut);
  return strides.slice(0, 1 + strides.findLastIndex((at) => doors.every((door) => distanceTo(door, at) > DOOR_ROOM)));
}

/** Takes a squad along a course, through its doors. Gives false if something stopped it on the way. */
export function advance(log: Log, squad: Squad, course: Course, onStride: OnStride = () => true): boolean {
  const strides = stridesOf(log.state, squad, course);
  let from = squad.at;
  for (const at of strides) {
    passDoor(log, squad, from, at);
    if (!onStride(from, at)) return false;
    from = at;
  }
  if (strides.length === 0) return true;
  moveTo(log, squad, from);
  updateStatus(log, squad, { heading: headingOf(strides.at(-2) ?? squad.at, from) });
  if (course.isDangerous) testDanger(log, current(log, squad));
  return true;
}
