import { hasMeleeWeapons } from "../../boarding/attacks.ts";
import {
  assassinationTargetIn,
  generatorsIn,
  hasStratagem,
  isOnDeck,
  livingOf,
  onDeck,
} from "../../boarding/battle.ts";
import { isGiant, pointsOf, sizeOf, squadIn, sumOver, type Battle, type Squad } from "../../boarding/battle.ts";
import { endOf, extractionOf, marksOf, spotAboard } from "../../boarding/deck.ts";
import { commandPostOf } from "../../boarding/deployment.ts";
import { distance, middleOf, type Point } from "../../boarding/geometry.ts";
import { lastRoundOf } from "../../boarding/mission.ts";
import { artefactAt, largestBaseOf } from "../../boarding/terrain.ts";
import { objectiveVerdict } from "../../boarding/turn.ts";
import { isClear } from "../../boarding/walls.ts";
import { least } from "../../core/numbers.ts";
import { cellAt, floorFor, type Floor } from "./floor.ts";
import { fieldTo, inchesFrom, wayDown } from "./ways.ts";

/** Where a squad should be, and how much that matters against fighting. */
export interface Errand {
  readonly goal: Point;
  /** Within this many inches of the goal, one spot is as good as another. */
  readonly slack: number;
  /** The points of casualties that an inch of progress is worth. */
  readonly urgency: number;
  /** How much the losses that it risks count against those that it deals. */
  readonly caution: number;
}

/** More inches than any walk. */
export const NO_WAY = 10_000;
/** The inches of a turn, between walking and running. */
const PACE = 7.5;
/** How far from what it guards a defender goes to meet the enemy. */
const LEASH = { short: 6, long: 14 } as const;
/** The defenders who stand on the artefact while the others fight. */
const HOLDERS = 2;
/** The others stay by the artefact's carrier until it is this near the exit. */
const ESCORT_UNTIL = 12;
/** The fewest squads of a raid that can spare one. */
const REARGUARD_FROM = 4;
/** The turns spent on each room in a search. */
const SEARCH_TURNS = 3;

export function floorOfSquad({ deck }: Battle, squad: Squad): Floor {
  return floorFor(deck, largestBaseOf(squad));
}

/** The length of a walk. Behind a sealed wall it is more than any other, but still less for what is nearer. */
function walkTo(floor: Floor, goal: Point, from: Point): number {
  return Math.min(inchesFrom(fieldTo(floor, goal), from), NO_WAY + distance(goal, from));
}

function turnsLeft({ mission }: Battle): number {
  return (lastRoundOf(mission) ?? Infinity) - mission.round + 1;
}

/** Where the attacker is to be expected from. */
export function approachOf({ deck, mission }: Battle): Point {
  return spotAboard(deck, middleOf(mission.type === "raid" ? extractionOf(deck) : endOf(deck, "attacker")));
}

function roomsOf({ deck }: Battle): Point[] {
  return marksOf(deck, "room").map(middleOf);
}

/** A target that has hidden is looked for in the command post, then room by room. */
function searchedRoom(battle: Battle, squad: Squad): Point {
  const post = commandPostOf(battle.deck);
  const rooms = [post, ...roomsOf(battle).sort((one, other) => distance(one, post) - distance(other, post))];
  const place = onDeck(battle, squad.side).findIndex(({ id }) => id === squad.id);
  const turn = Math.floor(Math.max(0, battle.mission.round - 2 * SEARCH_TURNS) / SEARCH_TURNS);
  return rooms[(turn + place) % rooms.length] ?? post;
}

/** The generator, artefact or leader that a squad is to take or to guard. */
export function prizeFor(battle: Battle, squad: Squad): Point {
  const { objective } = battle.mission;
  if (objective === "recovery") return artefactAt(battle);
  if (objective === "assassination") {
    const target = assassinationTargetIn(battle);
    return target && isOnDeck(target) ? target.at : searchedRoom(battle, squad);
  }
  const floor = floorOfSquad(battle, squad);
  const from = squad.side === "attacker" ? squad.at : approachOf(battle);
  const standing = generatorsIn(battle).filter(isOnDeck);
  return least(standing, ({ at }) => walkTo(floor, at, from))?.at ?? squad.at;
}

function nearestEnemy(battle: Battle, squad: Squad, to: Point): Squad | undefined {
  const floor = floorOfSquad(battle, squad);
  const enemies = onDeck(battle).filter(({ side, status }) => side !== squad.side && !status.fleeing);
  return least(enemies, ({ at }) => walkTo(floor, to, at));
}

/** Whether the attacker has only to get out, or to see the clock run down. */
function isAchieved(battle: Battle): boolean {
  const { objective, carrier } = battle.mission;
  return objective === "recovery" ? carrier !== "" : objectiveVerdict(battle) === "attacker";
}

/**
 * A raid is won if its survivors are in the zone, so the cheapest squad stays there in case the others are lost. That
 * is no use when the artefact has to be carried back.
 */
function isRearguard(battle: Battle, squad: Squad): boolean {
  const { type, objective } = battle.mission;
  const force = battle.squads.filter(({ side }) => side === "attacker");
  if (type !== "raid" || objective === "recovery" || force.length < REARGUARD_FROM) return false;
  const cheapest = least(force, (each) => (isGiant(each) ? Infinity : pointsOf(each)));
  return cheapest?.id === squad.id && onDeck(battle, "attacker").length > 1;
}

function attackerErrand(battle: Battle, squad: Squad): Errand {
  const { type, objective } = battle.mission;
  const [floor, exit] = [floorOfSquad(battle, squad), middleOf(extractionOf(battle.deck))];
  const isDone = isAchieved(battle);
  if (isDone && type !== "raid") return { goal: squad.at, slack: 6, urgency: 1, caution: 0.5 };
  if (!isDone && isRearguard(battle, squad)) return { goal: exit, slack: 4, urgency: 20, caution: 1 };
  const carrier = squadIn(battle, battle.mission.carrier);
  if (carrier && carrier.id !== squad.id && walkTo(floor, exit, carrier.at) > ESCORT_UNTIL) {
    return { goal: carrier.at, slack: 4, urgency: 10, caution: 0.2 };
  }
  const goal = isDone ? exit : prizeFor(battle, squad);
  const way = walkTo(floor, goal, squad.at) + (type === "raid" ? walkTo(floor, exit, goal) : 0);
  const spare = turnsLeft(battle) - way / PACE;
  // A raid only grows harder, as the defenders come on.
  const urgency = isDone || spare < 3 ? 20 : spare < 5 || type === "raid" ? 14 : 10;
  return { goal, slack: objective === "recovery" && !isDone ? 0 : 2, urgency, caution: 0.2 };
}

/** The room that the enemy would take longest to reach, of those that the squad can reach first. */
function hideoutFor(battle: Battle, squad: Squad, hunters: readonly Point[]): Point {
  const floor = floorOfSquad(battle, squad);
  const leadIn = (room: Point) => {
    const theirs = Math.min(...hunters.map((hunter) => walkTo(floor, room, hunter)));
    const ours = walkTo(floor, room, squad.at);
    return theirs - ours / 4 - (ours >= theirs ? 2 * NO_WAY : 0);
  };
  return least(roomsOf(battle), (room) => -leadIn(room)) ?? squad.at;
}

/** Whether lying in ambush would suit a squad: most of it is armed for melee. */
export function isBrawler(battle: Battle, squad: Squad): boolean {
  const armed = sumOver(squad.models, (profile) => (profile.melee === "none" ? 0 : livingOf(profile)));
  const isTarget = assassinationTargetIn(battle)?.id === squad.id;
  return hasStratagem(battle, squad.side, "ambush") && hasMeleeWeapons(squad) && 2 * armed > sizeOf(squad) && !isTarget;
}

/** A post on the way from the prize to the enemy: just behind the first door for an ambush, else at the leash's end. */
function postFor(battle: Battle, squad: Squad, prize: Point, enemy: Point, leash: number): Omit<Errand, "caution"> {
  const floor = floorOfSquad(battle, squad);
  const { points } = wayDown(fieldTo(floor, prize), cellAt(floor, enemy));
  const outward = points.toReversed().slice(0, Math.ceil(leash / floor.step));
  if (isBrawler(battle, squad) && !squad.status.detected && outward.length < points.length) {
    const isDoorway = (at: Point, index: number) =>
      !isClear(battle.deck, at, outward[index + 1] ?? at, ({ door }) => door === "shut");
    const door = outward.find(isDoorway);
    if (door) return { goal: door, slack: 0, urgency: 4 };
  }
  return { goal: outward.at(-1) ?? prize, slack: 4, urgency: 4 };
}

/** The last sensor to have signalled, while nothing else is known. */
function signalIn({ deck, mission }: Battle): Point | undefined {
  return mission.alarm > 0 ? undefined : marksOf(deck, "sensor").find(({ id }) => id === mission.signals.at(-1));
}

function isHolder(battle: Battle, squad: Squad, artefact: Point): boolean {
  const floor = floorOfSquad(battle, squad);
  const own = walkTo(floor, artefact, squad.at);
  const isNearer = ({ id, at, status }: Squad) =>
    id !== battle.mission.patrol.squad && !status.fleeing && walkTo(floor, artefact, at) < own;
  if (turnsLeft(battle) <= 1 + own / PACE) return true;
  // In a boarding the artefact counts only at the end: it cannot be carried off, or won unseen.
  return battle.mission.type !== "boarding" && onDeck(battle, "defender").filter(isNearer).length < HOLDERS;
}

function defenderErrand(battle: Battle, squad: Squad): Errand {
  const { type, objective } = battle.mission;
  if (assassinationTargetIn(battle)?.id === squad.id) {
    const seen = onDeck(battle, "attacker").map(({ at }) => at);
    const goal = hideoutFor(battle, squad, seen.length > 0 ? seen : [approachOf(battle)]);
    return { goal, slack: 3, urgency: 8, caution: 1 };
  }
  // Bodyguards have only to gain time, and in a raid the lost come back.
  const caution = objective === "assassination" ? 0.05 : type === "raid" ? 0.1 : 0.25;
  if (isAchieved(battle)) {
    const quarry = objective === "recovery" ? artefactAt(battle) : nearestEnemy(battle, squad, squad.at)?.at;
    return { goal: quarry ?? approachOf(battle), slack: 4, urgency: 6, caution };
  }
  const prize = prizeFor(battle, squad);
  if (objective === "recovery" && isHolder(battle, squad, prize))
    return { goal: prize, slack: 0, urgency: 12, caution };
  const enemy = nearestEnemy(battle, squad, prize)?.at ?? signalIn(battle);
  const keepsClose = !enemy || (type === "boarding" && objective === "recovery");
  return {
    ...postFor(battle, squad, prize, enemy ?? approachOf(battle), keepsClose ? LEASH.short : LEASH.long),
    caution,
  };
}

export function errandOf(battle: Battle, squad: Squad): Errand {
  return (squad.side === "attacker" ? attackerErrand : defenderErrand)(battle, squad);
}
