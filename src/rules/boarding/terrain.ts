import { range } from "../core/numbers.ts";
import { enemiesOf, isGenerator, livingOf, onDeck, sizeOf, squadIn } from "./battle.ts";
import type { Battle, Squad } from "./battle.ts";
import { lightPointsOf, radiusOfLamp, type Deck, type Mark } from "./deck.ts";
import { contains, crossing, distance, distanceTo, edgesOf, middleOf, offset, type Point } from "./geometry.ts";
import { remembered } from "../core/memory.ts";
import type { SquadData } from "./schema.ts";
import { CONTACT, MILLIMETRES_PER_INCH } from "./vocabulary.ts";
import { isClear, stopsBlasts, stopsLight } from "./walls.ts";

// One token stands for a squad. Its models stand in rings about the centre, base to base (B1).

export function largestBaseOf({ models }: SquadData): number {
  let largest = 20;
  for (const profile of models) if (livingOf(profile) > 0) largest = Math.max(largest, profile.base);
  return largest;
}

export function baseRadiusOf(squad: SquadData): number {
  return largestBaseOf(squad) / MILLIMETRES_PER_INCH / 2;
}

/** Ring n has room for 6n models. */
function ringsFor(models: number): number {
  let rings = 0;
  while (1 + 3 * rings * (rings + 1) < models) rings++;
  return rings;
}

export function radiusOf(squad: SquadData): number {
  return (2 * ringsFor(sizeOf(squad)) + 1) * baseRadiusOf(squad);
}

export function modelsOf(squad: Squad): Point[] {
  const [size, spacing] = [sizeOf(squad), 2 * baseRadiusOf(squad)];
  const rings = range(1, ringsFor(size)).flatMap((ring) => {
    const count = Math.min(6 * ring, size - 1 - 3 * ring * (ring - 1));
    return range(0, count - 1).map((place) => offset(squad.at, (360 * place) / count, ring * spacing));
  });
  return size > 0 ? [squad.at, ...rings] : [];
}

/** From edge to edge. */
export function gapBetween(one: Squad, other: Squad): number {
  return Math.max(0, distance(one.at, other.at) - radiusOf(one) - radiusOf(other));
}

export function gapTo(squad: Squad, point: Point): number {
  return Math.max(0, distance(squad.at, point) - radiusOf(squad));
}

/** The value that most models have, the higher on a tie. */
export function majorityOf(squad: SquadData, key: "toughness" | "weaponSkill" | "initiative"): number {
  const first = squad.models[0]?.[key] ?? 1;
  if (squad.models.every((profile) => profile[key] === first)) return first;
  const counts = new Map<number, number>();
  for (const profile of squad.models) counts.set(profile[key], (counts.get(profile[key]) ?? 0) + livingOf(profile));
  return [...counts].sort(([one, ones], [other, others]) => others - ones || other - one)[0]?.[0] ?? 1;
}

export const NO_SAVE = 7;
const RUBBLE_SAVE = 4;
const SCREEN_SAVE = 4;
const BRIGHTEST = 3;

/** Overlapping lamps add up, to +3, and walls block them (B2). */
export function lightAt(deck: Deck, point: Point): number {
  const reaching = deck.lamps.filter(
    (lamp) => distance(lamp, point) <= radiusOfLamp(lamp.grade) && isClear(deck, lamp, point, stopsLight),
  );
  return Math.min(BRIGHTEST, lightPointsOf(reaching));
}

function isInRubble(deck: Deck, point: Point): boolean {
  return deck.rubble.some((heap) => distance(heap, point) <= heap.radius && isClear(deck, heap, point));
}

const knownRough = new WeakMap<Deck["marks"], Mark[]>();

/** The difficult and the dangerous ground. It is asked for at every stride. */
export function roughGroundOf({ marks }: Deck): readonly Mark[] {
  return remembered(knownRough, marks, () => marks.filter(({ kind }) => kind === "difficult" || kind === "dangerous"));
}

export function isDangerous(deck: Deck, point: Point): boolean {
  return roughGroundOf(deck).some((mark) => mark.kind === "dangerous" && contains(mark, point));
}

export function isDifficult(deck: Deck, point: Point): boolean {
  return (
    roughGroundOf(deck).some((mark) => mark.kind === "difficult" && contains(mark, point)) || isInRubble(deck, point)
  );
}

/** Nobody is hindered by the cover that they stand in themselves. */
function isBehind(cover: Mark, point: Point, from: Point): boolean {
  return !contains(cover, from) && edgesOf(cover).some((side) => crossing(from, point, side) !== undefined);
}

function coverAt(deck: Deck, covers: readonly Mark[], point: Point, from: Point): number {
  let best = isInRubble(deck, point) ? RUBBLE_SAVE : NO_SAVE;
  for (const mark of covers)
    if (mark.save < best && (contains(mark, point) || isBehind(mark, point, from))) best = mark.save;
  return best;
}

/** The save that the ground gives at least half of a squad's models, seen from a point. */
export function groundCoverOf(deck: Deck, squad: Squad, from: Point): number {
  const [line, radius] = [{ a: from, b: squad.at }, radiusOf(squad)];
  const covers = deck.marks.filter(
    (mark) => mark.kind === "cover" && distanceTo(line, middleOf(mark)) <= radius + (mark.width + mark.height) / 2,
  );
  if (covers.length === 0 && deck.rubble.length === 0) return NO_SAVE;
  const saves = modelsOf(squad).map((model) => coverAt(deck, covers, model, from));
  return saves.sort((one, other) => one - other)[Math.ceil(saves.length / 2) - 1] ?? NO_SAVE;
}

/** The enemies that are not hidden, and have a line of sight to a squad. */
export function enemiesInSight(battle: Battle, squad: Squad): Squad[] {
  return enemiesOf(battle, squad).filter(({ at, status }) => !status.hidden && isClear(battle.deck, at, squad.at));
}

function isScreened(battle: Battle, squad: Squad, from: Point): boolean {
  const screens = (other: Squad) => {
    const radius = radiusOf(other);
    const isApart = distance(other.at, from) > radius && distance(other.at, squad.at) > radius;
    return isApart && distanceTo({ a: from, b: squad.at }, other.at) < radius && isClear(battle.deck, from, other.at);
  };
  return onDeck(battle).some((other) => !other.status.hidden && screens(other));
}

/** The cover save against a shot from a point. Stealth and going to ground each improve it by 1. */
export function coverOf(battle: Battle, squad: Squad, from: Point): number {
  if (isGenerator(squad)) return NO_SAVE;
  const screen = isScreened(battle, squad, from) ? SCREEN_SAVE : NO_SAVE;
  const save = Math.min(groundCoverOf(battle.deck, squad, from), screen) - (squad.status.grounded > 0 ? 1 : 0);
  return Math.max(2, squad.traits.stealth && save < NO_SAVE ? save - 1 : save);
}

export function artefactAt(battle: Battle): Point {
  return squadIn(battle, battle.mission.carrier)?.at ?? battle.mission.artefact;
}

export function touchesArtefact(battle: Battle, squad: Squad, at = artefactAt(battle)): boolean {
  return !squad.status.fleeing && gapTo(squad, at) <= CONTACT && isClear(battle.deck, squad.at, at, stopsBlasts);
}
