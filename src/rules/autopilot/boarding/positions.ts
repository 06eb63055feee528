import { isGenerator, isGiant, onDeck, opponentsOf } from "../../boarding/battle.ts";
import { ENEMY_ROOM } from "../../boarding/course.ts";
import { exposureOf, NEAR } from "../../boarding/detection.ts";
import { contains, distance, nearestIn, towards, type Point } from "../../boarding/geometry.ts";
import { artefactAt, touchesArtefact } from "../../boarding/terrain.ts";
import { MOVE } from "../../boarding/vocabulary.ts";
import { isClear } from "../../boarding/walls.ts";
import { NO_WAY } from "./errands.ts";
import { cellAt, isOpen, pointOf } from "./floor.ts";
import type { Foe, Outlook } from "./outlook.ts";
import { volleyShare } from "./strength.ts";
import { fieldTo, inchesAt, straightened, surroundings, wayDown } from "./ways.ts";

// Where a squad should end its move: each spot in reach is worth its progress and its attack, less its danger.

/** An enemy that cannot see a spot, but is this near by the shortest way, may come round to it. */
const ROUND_THE_CORNER = 14;
const UNSEEN_SHARE = 0.4;
/** Tokens nearer than this hide each other, and share blasts. */
const ELBOW_ROOM = 2.5;
const CROWDING = 6;
const COVER = 1;
const TOUCHING_ARTEFACT = 60;
/** What a squad asks before it gives up its place, and its ambush. */
const INERTIA = { still: 1, ambushing: 30 } as const;
/** The worth of a run, in inches. */
export const RUN = 3.5;

/** `attacks` is false for a run or a consolidation, after which there is nothing more to do. */
function judgeOf(outlook: Outlook, allowance: number, attacks: boolean) {
  const { battle, squad, errand, field, worth, secrecy } = outlook;
  const { deck, mission } = battle;
  const covers = deck.marks.filter(
    (mark) => mark.kind === "cover" && distance(nearestIn(mark, squad.at), squad.at) <= allowance,
  );
  const friends = onDeck(battle, squad.side).filter(
    ({ id, at }) => id !== squad.id && distance(at, squad.at) < allowance + ELBOW_ROOM,
  );
  const foes = outlook.foes.map((foe) => {
    const isEngaged = opponentsOf(battle, foe.squad).length > 0;
    const isThreat = !isGenerator(foe.squad) && !isEngaged && !foe.squad.status.fleeing;
    const isNear = distance(foe.squad.at, squad.at) < allowance + ROUND_THE_CORNER + foe.contact;
    const isCovered = deck.marks.some((mark) => mark.kind === "cover" && contains(mark, foe.squad.at));
    return { foe, isEngaged, isThreat, isCovered, ways: isThreat && isNear && fieldTo(field.floor, foe.squad.at) };
  });
  const artefact = mission.objective === "recovery" && errand.slack === 0 ? artefactAt(battle) : undefined;

  function dangerFrom({ theirs, charged }: Foe, gap: number, isCovered: boolean): number {
    const standing = volleyShare(theirs, { gap, hasMoved: false, isCovered });
    const closing = volleyShare(theirs, { gap: gap - MOVE, hasMoved: true, isCovered });
    return Math.max(worth * Math.max(standing, closing), gap <= 2 * MOVE ? charged : 0);
  }

  function chanceOfBeingFound(at: Point, isCovered: boolean, nearest: number): number {
    if (isGiant(squad)) return 1;
    const isFar = nearest > NEAR + MOVE;
    if (isFar && isCovered) return 0;
    const need = exposureOf(battle, { ...squad, at })?.need ?? 1;
    return (7 - Math.min(6, need + Number(isFar || isCovered))) / 6;
  }

  return (at: Point, cell: number | undefined, hasMoved: boolean): number => {
    const isCovered = covers.some((mark) => contains(mark, at));
    const left = Math.max(0, Math.min(inchesAt(field, cell), NO_WAY + distance(at, errand.goal)) - errand.slack);
    let [attack, danger, watched, nearest] = [0, 0, 0, Infinity];
    for (const { foe, isEngaged, isThreat, isCovered: isDugIn, ways } of foes) {
      const gap = Math.max(0, distance(at, foe.squad.at) - foe.contact);
      if (isClear(deck, at, foe.squad.at)) {
        const volley = isEngaged ? 0 : foe.worth * volleyShare(foe.ours, { gap, hasMoved, isCovered: isDugIn });
        attack = Math.max(attack, Math.max(volley, gap < MOVE ? foe.charge + volley / 4 : 0) - foe.noise);
        if (isThreat) danger += dangerFrom(foe, gap, isCovered);
        if (!isGenerator(foe.squad)) [watched, nearest] = [1, Math.min(nearest, gap)];
      } else if (ways && inchesAt(ways, cell) - foe.contact < ROUND_THE_CORNER) {
        danger += UNSEEN_SHARE * dangerFrom(foe, inchesAt(ways, cell) - foe.contact, isCovered);
        [watched, nearest] = [Math.max(watched, UNSEEN_SHARE), Math.min(nearest, gap)];
      }
    }
    const found = !squad.status.hidden ? 1 : watched && watched * chanceOfBeingFound(at, isCovered, nearest);
    const risk = errand.caution * Math.min(danger, worth);
    const mayRun = attacks && mission.carrier !== squad.id;
    const peace = (mayRun ? errand.urgency * Math.min(RUN, left) : 0) - found * (risk + secrecy);
    let value = attacks && attack > 0 ? Math.max(peace, attack - risk) : peace;
    value += (isCovered ? COVER : 0) - errand.urgency * left;
    for (const friend of friends) value -= CROWDING * Math.max(0, ELBOW_ROOM - distance(friend.at, at));
    return value + (artefact && touchesArtefact(battle, { ...squad, at }, artefact) ? TOUCHING_ARTEFACT : 0);
  };
}

/** The part of a path that an allowance pays for. */
function within(from: Point, path: readonly Point[], allowance: number): Point[] {
  const kept: Point[] = [];
  let [at, left] = [from, allowance];
  for (const corner of path) {
    const length = distance(at, corner);
    if (length > left) return [...kept, towards(at, corner, left)];
    kept.push(corner);
    [at, left] = [corner, left - length];
  }
  return kept;
}

/** The path of the best move, or none if the squad is best where it is. */
export function bestPath(outlook: Outlook, allowance: number, attacks: boolean): Point[] | undefined {
  const { battle, squad, errand, field, foes } = outlook;
  const { floor } = field;
  const judge = judgeOf(outlook, allowance, attacks);
  const obstacles = foes.filter(
    ({ squad: foe, contact }) => !isGenerator(foe) && distance(foe.at, squad.at) < allowance + contact + 2 * ENEMY_ROOM,
  );
  // A squad that is already too near may still back away.
  const isFree = (at: Point) =>
    obstacles.every(({ squad: foe, contact }) => {
      const room = Math.min(contact + ENEMY_ROOM + 0.1, distance(squad.at, foe.at));
      return distance(at, foe.at) >= room || !isClear(battle.deck, at, foe.at);
    });
  const here = cellAt(floor, squad.at);
  const inertia = squad.status.ambushing ? INERTIA.ambushing : INERTIA.still;
  let best = judge(squad.at, here, squad.status.turn.moved) + inertia;
  let path: Point[] | undefined;

  // Cells lose up to an inch of a move, so the plain march is tried at its full length.
  const { points, beyond } = wayDown(field, here, allowance + 3 * floor.step);
  const last = points.at(-1);
  const arrives = last && !beyond && distance(last, errand.goal) < floor.step && isOpen(floor, last, errand.goal);
  const march = within(squad.at, straightened(floor, squad.at, arrives ? [...points, errand.goal] : points), allowance);
  const end = march.at(-1);
  if (end && isFree(end) && points.slice(1, Math.ceil(allowance / floor.step)).every(isFree)) {
    const value = judge(end, cellAt(floor, end), true);
    if (value > best) [best, path] = [value, march];
  }

  const offCentre = here === undefined ? 0 : distance(squad.at, pointOf(floor, here));
  const around = surroundings(floor, squad.at, allowance - offCentre / 2, isFree);
  let chosen: number | undefined;
  for (const cell of around.cells) {
    // One cell in two is enough to choose from.
    if (((cell % floor.columns) + Math.floor(cell / floor.columns)) % 2 === 1) continue;
    const value = judge(pointOf(floor, cell), cell, true);
    if (value > best) [best, chosen] = [value, cell];
  }
  return chosen === undefined ? path : straightened(floor, squad.at, wayDown(around.field, chosen).points.reverse());
}
