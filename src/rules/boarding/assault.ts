import { range, tenths } from "../core/numbers.ts";
import { afterAttack, detect } from "./alarm.ts";
import { mayStrikeAt, meleeAttacksOf } from "./attacks.ts";
import { enemyNamed, isArmoured, isGenerator, isOnDeck, opponentsOf, squadIn } from "./battle.ts";
import type { Battle, Squad } from "./battle.ts";
import { destroy, disengage, inflict } from "./casualties.ts";
import { advance, courseOf, rollDifficult, type Course } from "./course.ts";
import { EPSILON, towards } from "./geometry.ts";
import { current, tell, updateStatus, type Log, type SquadRule } from "./log.ts";
import { fallBack, testMorale } from "./morale.ts";
import { checkInPlay, checkMayAssault, refuse, refuseIf } from "./refusals.ts";
import { rollerOf, rollInches, rollMany } from "./rolls.ts";
import { gapBetween, majorityOf } from "./terrain.ts";
import { MOVE, otherSide, type Side } from "./vocabulary.ts";
import { isClear } from "./walls.ts";
import type { Hit } from "./wounds.ts";

const STOOD_FAST: Hit = { strength: 0, piercing: 0, isMelee: true };

/** Everyone who is locked with a squad, directly or not. */
function meleeOf(battle: Battle, squad: Squad): Squad[] {
  const found = new Map([[squad.id, squad]]);
  for (const member of found.values()) for (const other of opponentsOf(battle, member)) found.set(other.id, other);
  return [...found.values()];
}

/** Attacks of equal initiative are all rolled before any lands. Adds the wounds that each side causes. */
function fightAt(log: Log, initiative: number, fighters: readonly Squad[], caused: Record<Side, number>): void {
  const landed = fighters.flatMap((fighter) => {
    if (!mayStrikeAt(fighter, initiative)) return [];
    const squad = current(log, fighter);
    const [target] = isOnDeck(squad) ? opponentsOf(log.state, squad) : [];
    if (!target) return [];
    const due = meleeAttacksOf(squad, target).filter((each) => each.initiative === initiative);
    const hits = due.flatMap(({ profile, attacks: count, need, hit }) => {
      const roller = rollerOf(log.dice);
      const scored = need === 1 ? count : rollMany(roller, "hit", count).filter((face) => face >= need).length;
      tell(log, { type: "blows", squad: squad.id, part: profile.id, count, need, throws: roller.throws() });
      return Array<Hit>(scored).fill(hit);
    });
    return [{ squad, target, hits }];
  });
  for (const { squad, target, hits } of landed) caused[squad.side] += inflict(log, target, hits, squad);
}

/** The loser escapes only with the higher total. */
function pursue(log: Log, loser: Squad, winner: Squad): void {
  const roller = rollerOf(log.dice);
  const speedOf = (squad: Squad) => roller.roll("pursuit") + majorityOf(squad, "initiative");
  const [flight, chase] = [speedOf(loser), speedOf(winner)];
  const escapes = flight > chase || winner.status.immobilised;
  const totals = { count: flight, need: chase, throws: roller.throws() };
  tell(log, { type: escapes ? "escaped" : "swept", squad: loser.id, other: winner.id, ...totals });
  if (!escapes) return destroy(log, loser, winner);
  disengage(log, loser);
  fallBack(log, loser);
}

function loseMelee(log: Log, loser: Squad, margin: number): void {
  const [winner] = opponentsOf(log.state, loser);
  if (!winner || !isOnDeck(loser)) return;
  tell(log, { type: "meleeLost", squad: loser.id, count: margin });
  if (isArmoured(loser)) return;
  if (loser.traits.fearless) {
    tell(log, { type: "stoodFast", squad: loser.id });
    inflict(log, loser, Array<Hit>(margin).fill(STOOD_FAST), winner);
  } else if (!testMorale(log, loser, "broke", margin)) pursue(log, loser, winner);
}

/** A whole round of melee, from the first blow to the pursuit. */
export function fightMelee(log: Log, squad: Squad, isAmbush = false): void {
  const before = log.state;
  const fighters = meleeOf(before, current(log, squad));
  const caused = { attacker: 0, defender: 0 };
  for (const initiative of range(1, 10).toReversed()) fightAt(log, initiative, fighters, caused);
  for (const fighter of fighters) updateStatus(log, fighter, { turn: { fought: true } });

  const structures = fighters.filter(isGenerator);
  const margin = Math.abs(caused.attacker - caused.defender);
  const beaten = otherSide(caused.attacker > caused.defender ? "attacker" : "defender");
  // Nobody stays locked with a generator.
  for (const structure of structures) disengage(log, structure);
  if (margin === 0 && structures.length === 0) tell(log, { type: "meleeTied" });
  for (const loser of fighters) if (margin > 0 && loser.side === beaten) loseMelee(log, current(log, loser), margin);

  for (const fighter of fighters) {
    const [target] = opponentsOf(before, fighter);
    if (target && fighter.side === squad.side) afterAttack(log, before, fighter, target, isAmbush);
  }
  for (const fighter of fighters.map((each) => current(log, each))) {
    const isFreed = isOnDeck(fighter) && !fighter.status.fleeing && opponentsOf(log.state, fighter).length === 0;
    if (!isFreed || structures.length > 0 || isAmbush) continue;
    const { count, throws } = rollInches(log.dice);
    updateStatus(log, fighter, { turn: { extra: 100 * count } });
    tell(log, { type: "consolidates", squad: fighter.id, count, throws });
  }
}

/** Another round of a melee that a squad is already in. */
export function continueMelee(log: Log, squad: Squad): void {
  const [opponent] = opponentsOf(log.state, squad);
  if (!opponent) return;
  tell(log, { type: "melee", squad: squad.id, other: opponent.id });
  fightMelee(log, squad);
}

export function chargeCourse(battle: Battle, squad: Squad, target: Squad): Course {
  return courseOf(battle, squad, [towards(squad.at, target.at, gapBetween(squad, target))], Infinity, false);
}

function isDisordered({ traits }: Squad, course: Course): boolean {
  return course.difficultFrom !== undefined && !traits.fragGrenades;
}

/** A squad as it would fight after charging. */
export function asCharging(battle: Battle, squad: Squad, target: Squad): Squad {
  const disordered = isDisordered(squad, chargeCourse(battle, squad, target));
  return { ...squad, status: { ...squad.status, turn: { ...squad.status.turn, charged: true, disordered } } };
}

/** Moves a squad into contact and locks the two. Difficult ground can leave it short: tells whether it got there. */
export function closeIn(log: Log, squad: Squad, target: Squad, type: "charged" | "ambushed"): boolean {
  const [course, roller] = [chargeCourse(log.state, squad, target), rollerOf(log.dice)];
  const isShort = course.difficultFrom !== undefined && rollDifficult(squad, roller) + EPSILON < course.length;
  updateStatus(log, squad, { turn: { charged: true, disordered: isDisordered(squad, course), extra: 0 } });
  tell(log, { type: isShort ? "chargeFailed" : type, squad: squad.id, other: target.id, throws: roller.throws() });
  if (isShort) return false;
  advance(log, squad, course);
  if (!isOnDeck(current(log, squad))) return false;
  updateStatus(log, squad, { engaged: [...squad.status.engaged, target.id], watching: false });
  const engaged = [...target.status.engaged, squad.id];
  updateStatus(log, target, { engaged, watching: false, grounded: 0, fleeing: false });
  return true;
}

export const charge: SquadRule<"charge"> = {
  check(battle, squad, command) {
    const target = enemyNamed(battle, squad, command.target);
    if (!target) return refuse("noTarget");
    if (!isClear(battle.deck, squad.at, target.at)) return refuse("noSight");
    const [gap, { firedAt }] = [gapBetween(squad, target), squad.status.turn];
    return [
      ...checkMayAssault(battle, squad),
      ...refuseIf(firedAt !== "" && firedAt !== target.id, "otherTarget"),
      ...(gap > MOVE + EPSILON
        ? refuse("outOfReach", { distance: tenths(gap), range: MOVE })
        : refuseIf(chargeCourse(battle, squad, target).stop !== undefined, "blocked")),
    ];
  },
  resolve(log, squad, { target, wait }) {
    if (!closeIn(log, squad, current(log, { id: target }), "charged")) return;
    const enemy = squadIn(log.state, target);
    if (!wait) fightMelee(log, squad);
    // Nobody stays unseen while locked with a squad.
    else if (enemy && squad.status.hidden) detect(log, squad, enemy);
  },
};

/** Either side may have a melee fought, if it is locked in it. */
export const fight: SquadRule<"fight"> = {
  check: (battle, squad) => [
    ...checkInPlay(battle, squad),
    ...refuseIf(opponentsOf(battle, squad).length === 0, "notEngaged"),
    ...refuseIf(battle.mission.phase !== "assault", "assaultOnly"),
    ...refuseIf(squad.status.turn.fought, "hasAssaulted"),
  ],
  resolve: continueMelee,
};
