import { isArmoured, sizeOf, type Squad } from "./battle.ts";
import { inflict } from "./casualties.ts";
import type { Course } from "./course.ts";
import type { Wall } from "./deck.ts";
import { headingOf, type Point } from "./geometry.ts";
import { change, now, record, tell, type Log } from "./log.ts";
import { rollMany, trayOf, type Tray } from "./tray.ts";
import { firstWall } from "./walls.ts";
import type { Hit } from "./wounds.ts";

const ACCIDENT: Hit = { strength: 0, piercing: 0, ignoresArmour: true };

export function moveTo(log: Log, { id }: Squad, to: Point): void {
  record(log, { type: "squadMoved", squad: id, to: { x: to.x, y: to.y } });
}

export function setDoor(log: Log, squad: Squad, wall: Wall, door: "open" | "shut"): void {
  record(log, { type: "wallReplaced", wall: wall.id, pieces: [{ ...wall, door }] });
  tell(log, { type: door === "open" ? "doorOpened" : "doorShut", squad: squad.id });
}

/** The best of two dice, or of three for those who move through cover. */
export function rollDifficult({ traits, kind }: Squad, tray: Tray): number {
  return Math.max(...rollMany(tray, "terrain", traits.moveThroughCover || kind === "monster" ? 3 : 2));
}

/** Each 1 wounds a model with no armour or cover save, or immobilises a walker. */
export function sufferAccidents(log: Log, squad: Squad, count: number): void {
  if (count === 0) return;
  if (!isArmoured(squad)) return void inflict(log, squad, Array<Hit>(count).fill(ACCIDENT));
  change(log, squad, { immobilised: true });
  tell(log, { type: "damaged", squad: squad.id, word: "immobilised" });
}

function testDanger(log: Log, squad: Squad): void {
  const tray = trayOf(log.dice);
  const count = rollMany(tray, "terrain", sizeOf(squad)).filter((face) => face === 1).length;
  tell(log, { type: "hazard", squad: squad.id, count, throws: tray.throws() });
  sufferAccidents(log, squad, count);
}

/** What may happen to a squad at each stride. It says whether the squad can go on. */
export type Lookout = (from: Point, at: Point) => boolean;

/** Takes a squad along a course, opening doors on contact. Gives the strides that it made. */
export function advance(log: Log, squad: Squad, course: Course, lookout: Lookout = () => true): number {
  let from = squad.at;
  for (const [index, at] of course.strides.entries()) {
    const door = firstWall(log.battle.deck, from, at, (wall) => wall.door === "shut");
    if (door) setDoor(log, squad, door.wall, "open");
    if (!lookout(from, at)) return index + 1;
    from = at;
  }
  if (course.strides.length === 0) return 0;
  moveTo(log, squad, course.end);
  change(log, squad, { heading: headingOf(course.strides.at(-2) ?? squad.at, course.end) });
  if (course.isDangerous) testDanger(log, now(log, squad));
  return course.strides.length;
}
