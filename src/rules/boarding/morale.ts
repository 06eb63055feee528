import { tenths } from "../core/numbers.ts";
import { advance } from "./advance.ts";
import { enemiesOf, isArmoured, isOnDeck, onDeck, opponentsOf, sizeOf, sumOver, survivorsOf } from "./battle.ts";
import type { Squad } from "./battle.ts";
import { dropArtefact, takeOffDeck } from "./casualties.ts";
import { courseOf } from "./course.ts";
import { gapBetween } from "./formation.ts";
import { change, now, tell, untilNextTurnEnds, type Log } from "./log.ts";
import { routeTo } from "./routes.ts";
import { rollTotal, trayOf } from "./tray.ts";
import { isClear } from "./walls.ts";

const REGROUP_ROOM = 6;
const REGROUP_MOVE = 3;

function neverTests(squad: Squad): boolean {
  return squad.traits.fearless || isArmoured(squad);
}

/** 2D6 at or under the best Leadership. A double 1 always passes. */
export function testMorale(log: Log, squad: Squad, failure: "broke" | "pinned", penalty = 0): boolean {
  const tray = trayOf(log.dice);
  const need = Math.max(2, Math.max(...survivorsOf(squad).map(({ leadership }) => leadership)) - penalty);
  const holds = rollTotal(tray, "morale", 2) <= need;
  tell(log, { type: holds ? "held" : failure, squad: squad.id, need, throws: tray.throws() });
  return holds;
}

export function testPinning(log: Log, squad: Squad): void {
  if (neverTests(squad) || squad.status.grounded > 0 || testMorale(log, squad, "pinned")) return;
  change(log, squad, { grounded: untilNextTurnEnds(log.battle, squad), watching: false });
}

/** 2D6 by the shortest way to its own entry. It is lost if it gets there, or has no way to it (B16). */
export function fallBack(log: Log, given: Squad): void {
  dropArtefact(log, given);
  change(log, given, { fleeing: true, grounded: 0, watching: false, ambushing: false, turn: { moved: true } });
  const [squad, tray] = [now(log, given), trayOf(log.dice)];
  const { entry } = squad.status;
  const route = routeTo(log.battle.deck, squad, { x: entry.x / 100, y: entry.y / 100 });
  const course = courseOf(log.battle, squad, route ?? [], rollTotal(tray, "distance", 2), false);
  tell(log, { type: "fellBack", squad: squad.id, count: tenths(course.length), throws: tray.throws() });
  advance(log, squad, course);
  if (course.stop || !isOnDeck(now(log, squad))) return;
  tell(log, { type: "fled", squad: squad.id });
  takeOffDeck(log, squad);
}

/** A squad tests once in a phase, as soon as it has lost a quarter of its models in it. */
export function testLosses(log: Log): void {
  for (const squad of onDeck(log.battle).map((each) => now(log, each))) {
    const { losses, tested } = squad.status.turn;
    if (tested || 4 * losses < sizeOf(squad) + losses || neverTests(squad) || squad.traits.recruit) continue;
    if (squad.status.fleeing || opponentsOf(log.battle, squad).length > 0) continue;
    change(log, squad, { turn: { tested: true } });
    if (!testMorale(log, squad, "broke")) fallBack(log, squad);
  }
}

/** At the start of its turn, a fleeing squad regroups or keeps running. */
export function rally(log: Log, squad: Squad): void {
  const isPressed = (enemy: Squad) =>
    !enemy.status.hidden && gapBetween(squad, enemy) <= REGROUP_ROOM && isClear(log.battle.deck, squad.at, enemy.at);
  const mayTry =
    2 * sizeOf(squad) >= sumOver(squad.models, ({ count }) => count) && !enemiesOf(log.battle, squad).some(isPressed);
  if (!mayTry || !testMorale(log, squad, "broke")) return fallBack(log, squad);
  change(log, squad, { fleeing: false, turn: { moved: true, limit: REGROUP_MOVE } });
  tell(log, { type: "regrouped", squad: squad.id });
}
