import type { Dice } from "../core/dice.ts";
import { rollScore, totalOf, withoutZeros, type Modifier } from "../core/modifiers.ts";
import { clamp, range } from "../core/numbers.ts";
import { isFighting, type Battle, type Officer, type Ship } from "./battle.ts";
import type { Test } from "./events.ts";
import { record, type Log } from "./log.ts";
import { isWreck, outputOf, serviceLevel, serving } from "./performance.ts";
import { refuse, type ShipRefusal } from "./refusals.ts";
import { ACTIONS_PER_TURN, type ModifierSource, type Station } from "./vocabulary.ts";

export type ShipModifier = Modifier<ModifierSource>;

export const RESOURCE_BONUS = 20;
/** What a sound piece is worth to the skill that it serves. The ship's figures already count it. */
const PIECE_WORTH = 20;
const PENALTY_PER_QUARTER_LOST = -10;
const THIN_AIR_PENALTY = -10;

const SKILL_OF = { helm: "piloting", gun: "gunnery", engineering: "engineering" } as const;

/** Who acts, as a command names them. */
export interface Manning {
  readonly by?: string | undefined;
  readonly boost?: boolean | undefined;
}

/** One place at a station, with its own actions (S2). */
export interface Post {
  readonly station: Station;
  readonly index: number;
  /** Absent when the standing crew holds the post. */
  readonly officer: Officer | undefined;
  readonly actions: number;
}

export function postCount(ship: Pick<Ship, "gunners">, station: Station): number {
  return station === "gun" ? ship.gunners : 1;
}

function postAt(ship: Ship, station: Station, index: number): Post {
  const used = station === "gun" ? (ship.turn.gunners[index] ?? 0) : ship.turn[station];
  const officer = ship.officers.filter((seated) => seated.station === station)[index];
  return { station, index, officer, actions: Math.max(0, ACTIONS_PER_TURN - used) };
}

export function postsOf(ship: Ship, station: Station): Post[] {
  return range(0, postCount(ship, station) - 1).map((index) => postAt(ship, station, index));
}

/** The named officer's post. Otherwise the last with an action, so that the standing crew's go before a character's. */
export function postFor(ship: Ship, station: Station, { by }: Manning): Post {
  for (let index = postCount(ship, station) - 1; index > 0; index--) {
    const post = postAt(ship, station, index);
    if (by === undefined ? post.actions > 0 : post.officer?.id === by) return post;
  }
  return postAt(ship, station, 0);
}

export function hasActed({ turn }: Ship): boolean {
  return turn.helm > 0 || turn.engineering > 0 || turn.gunners.some((used) => used > 0);
}

/** Whether the station can be worked at all, whoever's turn it is. */
export function checkManning(ship: Ship, station: Station, manning: Manning): ShipRefusal[] {
  if (isWreck(ship)) return refuse("wreck");
  const { officer } = postFor(ship, station, manning);
  if (manning.by !== undefined && officer?.id !== manning.by) return refuse("noOfficer");
  return manning.boost && !officer?.resources ? refuse("noResource") : [];
}

export function checkTurn(battle: Battle, ship: Ship): ShipRefusal[] {
  if (!isFighting(battle, ship)) return refuse("notFighting");
  return battle.fight?.acting === ship.id ? [] : refuse("notYourTurn");
}

/** Whether the station can take an action of a fight now. */
export function checkAction(battle: Battle, ship: Ship, station: Station, manning: Manning): ShipRefusal[] {
  const spent = isFighting(battle, ship) && postFor(ship, station, manning).actions === 0;
  return [
    ...checkManning(ship, station, manning),
    ...checkTurn(battle, ship),
    ...(spent ? refuse("noActions", { station }) : []),
  ];
}

/** As `checkAction`, for work that is free outside a fight. */
export function checkChore(battle: Battle, ship: Ship, station: Station, manning: Manning): ShipRefusal[] {
  return isFighting(battle, ship) ? checkAction(battle, ship, station, manning) : checkManning(ship, station, manning);
}

/** Uses one of the station's actions, and the resource if one was promised. */
export function act(log: Log, station: Station, manning: Manning): void {
  const { index, officer } = postFor(log.ship, station, manning);
  if (isFighting(log.battle, log.ship)) record(log, { type: "acted", station, gunner: index });
  if (manning.boost && officer) record(log, { type: "resourceSpent", officer: officer.id });
}

export function boostModifiers({ boost }: Manning): ShipModifier[] {
  return boost ? [{ source: "resource", value: RESOURCE_BONUS }] : [];
}

/** The station's skill, less what the ship's wounds take from it. */
export function skillModifiers(ship: Ship, station: Station, manning: Manning): ShipModifier[] {
  const { officer } = postFor(ship, station, manning);
  const skill = SKILL_OF[station];
  const { value, max } = ship.crew;
  const quartersLost = max > 0 ? Math.floor((4 * (max - value)) / max) : 0;
  const pieces = station === "engineering" ? [] : serving(ship, station === "helm" ? "piloting" : "aim");
  return [
    officer
      ? { source: "officer", value: officer.skill, of: officer.id }
      : { source: skill, value: ship.skills[skill] },
    ...withoutZeros<ModifierSource>([
      { source: "crewLost", value: PENALTY_PER_QUARTER_LOST * quartersLost },
      { source: "thinAir", value: serviceLevel(ship, "air") < 1 ? THIN_AIR_PENALTY : 0 },
      ...pieces.map((piece) => pieceModifier(piece.id, PIECE_WORTH * (outputOf(ship, piece) - 1))),
    ]),
    ...boostModifiers(manning),
  ];
}

export function pieceModifier(piece: string, value: number): ShipModifier {
  return { source: "piece", value, of: piece };
}

/** A test before its die is thrown. */
export interface Challenge {
  readonly modifiers: readonly ShipModifier[];
  readonly difficulty: number;
}

export function chanceOf({ modifiers, difficulty }: Challenge): number {
  return clamp(101 - difficulty + totalOf(modifiers), 0, 100) / 100;
}

export function rollTest(dice: Dice, { modifiers, difficulty }: Challenge): Test {
  const { roll, total } = rollScore(dice, 1, 100, modifiers);
  return { roll, modifiers, total, difficulty, success: total >= difficulty };
}
