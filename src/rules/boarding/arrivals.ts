import { least, range } from "../core/numbers.ts";
import { moveTo } from "./advance.ts";
import { enemiesOf, onDeck, type Battle, type Squad } from "./battle.ts";
import { floorOf } from "./course.ts";
import { marksOf, type Deck } from "./deck.ts";
import { gapBetween } from "./formation.ts";
import { contains, distance, distanceTo, middleOf, offset, sidesOf, towards } from "./geometry.ts";
import type { Box, Point, Segment } from "./geometry.ts";
import { change, type Log } from "./log.ts";
import { usesDetection } from "./mission.ts";
import type { Side } from "./vocabulary.ts";
import { isClear, stopsBlasts } from "./walls.ts";

/** The room between the centres of squads that arrive together, and from the deck's edge. */
const SPACING = 2.2;
const INSET = 1.2;
const CORNER = 8;
const END = 12;
const RAID_DISTANCE = 18;

export function inset({ x, y, width, height }: Box, by = INSET): Box {
  return { x: x + by, y: y + by, width: Math.max(0, width - 2 * by), height: Math.max(0, height - 2 * by) };
}

export function cornersOf({ width, height }: Deck): Box[] {
  return [0, height - CORNER].flatMap((y) => [0, width - CORNER].map((x) => ({ x, y, width: CORNER, height: CORNER })));
}

/** A side's end of the deck's length: the attacker has the west, or the north. */
export function endOf({ width, height }: Deck, side: Side): Box {
  const start = side === "attacker" ? 0 : Math.max(width, height) - END;
  return width >= height ? { x: start, y: 0, width: END, height } : { x: 0, y: start, width, height: END };
}

export function extractionOf(deck: Deck): Box {
  return marksOf(deck, "extraction")[0] ?? { x: 0, y: deck.height / 2 - 6, width: 8, height: 12 };
}

export function isBeset(battle: Battle, squad: Squad, at: Point): boolean {
  const isNear = (enemy: Squad) => gapBetween({ ...squad, at }, enemy) < 1 && isClear(battle.deck, at, enemy.at);
  return enemiesOf(battle, squad).some(isNear);
}

/** The nearest free spot to a point, on its side of the walls if there is one. */
export function spotNear(battle: Battle, squad: Squad, point: Point, zone: Box = floorOf(battle.deck)): Point {
  const others = onDeck(battle).filter(({ id }) => id !== squad.id);
  const around = range(1, 5).flatMap((ring) =>
    range(1, 8 * ring).map((step) => offset(point, (45 * step) / ring, ring * SPACING)),
  );
  const free = [point, ...around].filter(
    (at) => contains(inset(zone, 1), at) && others.every((other) => distance(other.at, at) >= SPACING - 0.01),
  );
  const isOpen = (at: Point) => isClear(battle.deck, point, at, stopsBlasts) && !isBeset(battle, squad, at);
  return free.find(isOpen) ?? point;
}

/** Puts a squad on the deck. The attacker's come hidden when there is detection (B4). */
export function bringOn(log: Log, squad: Squad, at: Point, entry: Point = at): void {
  moveTo(log, squad, at);
  const hidden = squad.side === "attacker" && usesDetection(log.battle.mission);
  change(log, squad, { place: "deck", hidden, entry: { x: Math.round(100 * entry.x), y: Math.round(100 * entry.y) } });
}

/** The three edges that are not the attacker's. */
export function raidEdges(deck: Deck): Segment[] {
  const [edges, zone] = [sidesOf(inset(floorOf(deck))), middleOf(extractionOf(deck))];
  const own = least(edges, (edge) => distanceTo(edge, zone));
  return edges.filter((edge) => edge !== own);
}

/** Out of sight and 18 away on the first edge that allows it, or else as far as can be, out of sight if possible (B24). */
export function raidEntry(battle: Battle, squad: Squad, edges: readonly Segment[]): Point {
  const raiders = enemiesOf(battle, squad);
  const isFree = (at: Point) => onDeck(battle).every((other) => distance(other.at, at) >= SPACING);
  const pointsOn = ({ a, b }: Segment) => range(0, Math.floor(distance(a, b))).map((step) => towards(a, b, step));
  const roomAt = (at: Point) => Math.min(1000, ...raiders.map((raider) => gapBetween({ ...squad, at }, raider)));
  const isUnseen = (at: Point) => raiders.every((raider) => !isClear(battle.deck, raider.at, at));
  const points = edges.map((edge) => pointsOn(edge).filter(isFree));
  const lawful = points.map((all) => all.filter((at) => roomAt(at) >= RAID_DISTANCE && isUnseen(at)));
  const nearest = least(lawful.find((all) => all.length > 0) ?? [], roomAt);
  return nearest ?? least(points.flat(), (at) => -roomAt(at) - (isUnseen(at) ? 10_000 : 0)) ?? squad.at;
}
