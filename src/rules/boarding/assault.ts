import { tenths } from "../core/numbers.ts";
import { advance, rollDifficult } from "./advance.ts";
import { isOnDeck, opponentsOf, type Battle, type Squad } from "./battle.ts";
import type { CommandOf } from "./commands.ts";
import { courseOf, type Course } from "./course.ts";
import { gapBetween } from "./formation.ts";
import { EPSILON, towards } from "./geometry.ts";
import { change, now, tell, type Log, type SquadRule } from "./log.ts";
import { fightOut } from "./melee.ts";
import { checkMobile, checkPlaying, checkPresent, checkTurn, refusal, refuseIf } from "./refusals.ts";
import type { BoardingRefusal } from "./refusals.ts";
import { enemyNamed } from "./shooting.ts";
import { trayOf } from "./tray.ts";
import { MOVE } from "./vocabulary.ts";
import { isClear } from "./walls.ts";

function chargeCourse(battle: Battle, squad: Squad, target: Squad): Course {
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
  const [course, tray] = [chargeCourse(log.battle, squad, target), trayOf(log.dice)];
  const isShort = course.difficultFrom !== undefined && rollDifficult(squad, tray) + EPSILON < course.length;
  change(log, squad, { turn: { charged: true, disordered: isDisordered(squad, course), extra: 0 } });
  tell(log, { type: isShort ? "chargeFailed" : type, squad: squad.id, other: target.id, throws: tray.throws() });
  if (isShort) return false;
  advance(log, squad, course);
  if (!isOnDeck(now(log, squad))) return false;
  change(log, squad, { engaged: [...squad.status.engaged, target.id], watching: false });
  change(log, target, { engaged: [...target.status.engaged, squad.id], watching: false, grounded: 0, fleeing: false });
  return true;
}

/** What holds for a charge also holds for cutting a wall, which takes its place (B14). */
export function checkMayAssault(battle: Battle, squad: Squad): BoardingRefusal[] {
  const { ran, firedHeavily, charged, fought, breached } = squad.status.turn;
  return [
    ...checkTurn(battle, squad, "assault"),
    ...checkMobile(battle, squad),
    ...refuseIf(charged || fought || breached, "hasAssaulted"),
    ...refuseIf(ran && !squad.traits.fleet, "hasRun"),
    ...refuseIf(firedHeavily, "firedHeavily"),
  ];
}

export const charge: SquadRule<CommandOf<"charge">> = {
  check(battle, squad, command) {
    const target = enemyNamed(battle, squad, command.target);
    if (!target) return [refusal("noTarget")];
    if (!isClear(battle.deck, squad.at, target.at)) return [refusal("noSight")];
    const [gap, { firedAt }] = [gapBetween(squad, target), squad.status.turn];
    return [
      ...checkMayAssault(battle, squad),
      ...refuseIf(firedAt !== "" && firedAt !== target.id, "otherTarget"),
      ...(gap > MOVE + EPSILON
        ? [refusal("outOfReach", { distance: tenths(gap), range: MOVE })]
        : refuseIf(chargeCourse(battle, squad, target).stop !== undefined, "blocked")),
    ];
  },
  resolve(log, squad, { target, wait }) {
    if (closeIn(log, squad, now(log, { id: target }), "charged") && !wait) fightOut(log, squad);
  },
};

/** Either side may start the blows of a melee in which it is locked. */
export const fight: SquadRule<CommandOf<"fight">> = {
  check: (battle, squad) => [
    ...checkPlaying(battle),
    ...checkPresent(squad),
    ...refuseIf(opponentsOf(battle, squad).length === 0, "notEngaged"),
    ...refuseIf(battle.mission.phase !== "assault", "assaultOnly"),
    ...refuseIf(squad.status.turn.fought, "hasAssaulted"),
  ],
  resolve(log, squad) {
    tell(log, { type: "melee", squad: squad.id, other: opponentsOf(log.battle, squad)[0]?.id ?? "" });
    fightOut(log, squad);
  },
};
