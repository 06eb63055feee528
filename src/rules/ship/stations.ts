import { totalOf, withoutZeros, type Modifier } from "../core/modifiers.ts";
import { clamp, range } from "../core/numbers.ts";
import type { Refusal } from "../core/protocol.ts";
import type { Player } from "../core/rule-set.ts";
import { isFighting, type Battle, type Officer, type Ship } from "./battle.ts";
import type { ModifierSource, ShipScore, Test } from "./events.ts";
import { gmModifiersOn, spendModifiers } from "./gm-modifiers.ts";
import { record, type Log } from "./log.ts";
import { bonusFrom, isWreck, outputOf, serviceLevel } from "./performance.ts";
import { refuse, refuseIf } from "./refusals.ts";
import { isInPlay } from "./standing.ts";
import { ACTIONS_PER_TURN, COMMAND_ACTIONS, STATIONS, USUAL_STATIONS } from "./vocabulary.ts";
import type { Bonus, ModifiedRoll, Station } from "./vocabulary.ts";

export type ShipModifier = Modifier<ModifierSource>;

export const RESOURCE_BONUS = 20;
/** What a sound piece is worth to the skill that it serves. The ship's figures already count it. */
const PIECE_WORTH = 20;
const PENALTY_PER_QUARTER_LOST = -10;
const THIN_AIR_PENALTY = -10;

export const SKILL_OF = { helm: "piloting", gun: "gunnery", engineering: "engineering", command: "command" } as const;

/** Who acts, as a command names them. */
export interface Manning {
  readonly by?: string | undefined;
  readonly boost?: boolean | undefined;
  /** For the odds of a roll that comes after another, which will have spent whatever helps only once. */
  readonly isFollowUp?: boolean | undefined;
}

/** One place at a station, with its own actions (S2). */
export interface Post {
  readonly station: Station;
  readonly index: number;
  /** Absent when the standing crew holds the post. */
  readonly officer: Officer | undefined;
  readonly actions: number;
}

/** Command exists only where someone is seated at it, or the standing crew has the skill (T11). */
export function stationsOf({ skills, seats }: Pick<Ship, "skills" | "seats">): readonly Station[] {
  return skills.command > 0 || seats.some(({ station }) => station === "command") ? STATIONS : USUAL_STATIONS;
}

export function actionsAt(station: Station): number {
  return station === "command" ? COMMAND_ACTIONS : ACTIONS_PER_TURN;
}

export function postCount(ship: Pick<Ship, "gunners">, station: Station): number {
  return station === "gun" ? ship.gunners : 1;
}

function postAt(ship: Ship, station: Station, index: number): Post {
  const used = station === "gun" ? (ship.turn.gunners[index] ?? 0) : ship.turn[station];
  const officer = ship.officers.filter((seated) => seated.station === station)[index];
  return { station, index, officer, actions: Math.max(0, actionsAt(station) - used) };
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
  return turn.helm > 0 || turn.engineering > 0 || turn.command > 0 || turn.gunners.some((used) => used > 0);
}

/** Whether the ship's next action, at any station, would hold its speed until its next turn (S5). */
export function fixesSpeed(battle: Battle, ship: Ship): boolean {
  return checkTurn(battle, ship).length === 0 && !hasActed(ship);
}

export function byOwner(ship: Ship, _command: unknown, player: Player): boolean {
  return player.owns(ship.id);
}

/** A player works a station through a character of theirs who holds it, or as the ship's owner. */
export function byStation(
  ship: Ship,
  command: Manning & { readonly target?: string },
  player: Player,
): boolean | Refusal {
  const { by, boost, target } = command;
  if (by !== undefined && !ship.officers.some(({ id }) => id === by)) return { code: "noOfficer" };
  // A resource is a character's own, so spending one takes naming them.
  if (by === undefined ? boost === true || !player.owns(ship.id) : !player.owns(by)) return false;
  return target === undefined || player.sees(target) || { code: "noTarget" };
}

/** Whether the station can be worked at all, whoever's turn it is. */
export function checkManning(ship: Ship, station: Station, manning: Manning): Refusal[] {
  if (isWreck(ship)) return refuse("wreck");
  if (station === "command" && !stationsOf(ship).includes(station)) return refuse("noCommandStation");
  const { officer } = postFor(ship, station, manning);
  if (manning.by !== undefined && officer?.id !== manning.by) return refuse("noOfficer");
  return refuseIf(manning.boost && !officer?.resources, "noResource");
}

export function checkTurn(battle: Battle, ship: Ship): Refusal[] {
  if (!isFighting(battle, ship)) return refuse("notFighting");
  if (battle.fight?.out?.includes(ship.id)) return refuse("struckOut");
  if (!isWreck(ship) && !isInPlay(battle, ship)) return refuse("outOfPlay");
  return refuseIf(battle.fight?.acting !== ship.id, "notYourTurn");
}

/** Whether the station can take an action of a fight now. */
export function checkAction(battle: Battle, ship: Ship, station: Station, manning: Manning): Refusal[] {
  const spent = isFighting(battle, ship) && postFor(ship, station, manning).actions === 0;
  return [
    ...checkManning(ship, station, manning),
    ...checkTurn(battle, ship),
    ...refuseIf(spent, "noActions", { station }),
  ];
}

/** As `checkAction`, for work that is free outside a fight. */
export function checkChore(battle: Battle, ship: Ship, station: Station, manning: Manning): Refusal[] {
  return isFighting(battle, ship) ? checkAction(battle, ship, station, manning) : checkManning(ship, station, manning);
}

/** Uses one of the station's actions, and the resource if one was promised. */
export function act(log: Log, station: Station, manning: Manning): void {
  const { index, officer } = postFor(log.ship, station, manning);
  if (isFighting(log.state, log.ship)) record(log, { type: "acted", station, gunner: index });
  if (manning.boost && officer) record(log, { type: "resourceSpent", officer: officer.id });
}

function boostModifiers({ boost }: Manning): ShipModifier[] {
  return boost ? [{ source: "resource", value: RESOURCE_BONUS }] : [];
}

/** The station's skill, less what the ship's wounds take from it. */
export function skillModifiers(ship: Ship, station: Station, manning: Manning): ShipModifier[] {
  const { officer } = postFor(ship, station, manning);
  const skill = SKILL_OF[station];
  const { value, max } = ship.crew;
  const quartersLost = max > 0 ? Math.floor((4 * (max - value)) / max) : 0;
  const service = station === "helm" ? "piloting" : station === "gun" ? "aim" : undefined;
  const modifiers: ShipModifier[] = [
    officer
      ? { source: "officer", value: officer.skill, of: officer.id }
      : { source: skill, value: ship.skills[skill] },
  ];
  if (quartersLost !== 0) modifiers.push({ source: "crewLost", value: PENALTY_PER_QUARTER_LOST * quartersLost });
  if (serviceLevel(ship, "air") < 1) modifiers.push({ source: "thinAir", value: THIN_AIR_PENALTY });
  for (const piece of ship.equipment) {
    const lost = piece.serves === service ? 1 - outputOf(ship, piece) : 0;
    if (lost > 0) modifiers.push(pieceModifier(piece.id, -PIECE_WORTH * lost));
  }
  modifiers.push(...bonusModifiers(ship, skill), ...boostModifiers(manning));
  return modifiers;
}

export function pieceModifier(piece: string, value: number): ShipModifier {
  return { source: "piece", value, of: piece };
}

export function bonusModifiers(ship: Ship, figure: Bonus): ShipModifier[] {
  const modifiers: ShipModifier[] = [];
  for (const piece of ship.equipment) {
    const value = bonusFrom(ship, piece, figure);
    if (value > 0) modifiers.push({ source: "bonus", value, of: piece.id });
  }
  return modifiers;
}

/** A d100 before it is thrown. */
export interface Attempt {
  readonly on: ModifiedRoll;
  readonly modifiers: readonly ShipModifier[];
  /** Whether it is thrown twice, and the better die kept (T11). */
  readonly isEncouraged: boolean;
}

/** Adds what the GM and Command bring to a roll. */
export function attemptAt(
  battle: Battle,
  ship: Ship,
  on: ModifiedRoll,
  { isFollowUp = false }: Manning,
  own: readonly ShipModifier[],
): Attempt {
  const added = gmModifiersOn(battle, ship, on, isFollowUp);
  const isEncouraged = on !== "defence" && !isFollowUp && ship.turn.encouraged.includes(on);
  return { on, modifiers: added.length > 0 ? [...own, ...added] : own, isEncouraged };
}

export function rollAttempt(log: Log, { on, modifiers, isEncouraged }: Attempt): ShipScore {
  let face = log.dice(100);
  if (isEncouraged && on !== "defence") {
    const second = log.dice(100);
    record(log, { type: "rolledTwice", station: on, dropped: { sides: 100, faces: [Math.min(face, second)] } });
    face = Math.max(face, second);
  }
  spendModifiers(log, on);
  return { roll: { sides: 100, faces: [face] }, modifiers, total: face + totalOf(modifiers) };
}

/** An attempt against a difficulty. */
export interface Challenge extends Attempt {
  readonly difficulty: number;
}

export function challengeAt(
  battle: Battle,
  ship: Ship,
  station: Station,
  manning: Manning,
  own: readonly ShipModifier[],
  difficulty: number,
): Challenge {
  const { on, modifiers, isEncouraged } = attemptAt(battle, ship, station, manning, own);
  return { on, modifiers, isEncouraged, difficulty };
}

export function pilotingChallenge(battle: Battle, ship: Ship, manning: Manning, difficulty: number): Challenge {
  const modifiers = [
    // A stopped ship pilots on a bare d100.
    ...(ship.speed === "stopped" ? boostModifiers(manning) : skillModifiers(ship, "helm", manning)),
    ...withoutZeros([{ source: "speed", value: battle.rules.speeds[ship.speed].piloting }]),
  ];
  return challengeAt(battle, ship, "helm", manning, modifiers, difficulty);
}

export function chanceOf({ modifiers, difficulty, isEncouraged }: Challenge): number {
  const once = clamp(101 - difficulty + totalOf(modifiers), 0, 100) / 100;
  return isEncouraged ? 1 - (1 - once) ** 2 : once;
}

export function rollTest(log: Log, challenge: Challenge): Test {
  const { roll, modifiers, total } = rollAttempt(log, challenge);
  return { roll, modifiers, total, difficulty: challenge.difficulty, success: total >= challenge.difficulty };
}
