import { isSame } from "../core/changes.ts";
import { sidesOf, standingIn, type Battle } from "./battle.ts";
import { checkFighter, checkPhase } from "./checks.ts";
import type { CommandOf } from "./commands.ts";
import { commandTrial } from "./figures.ts";
import { rollInitiative } from "./initiative.ts";
import { checkOrder } from "./legality.ts";
import type { Level } from "./levels.ts";
import { current, record, type Log, type Rule } from "./log.ts";
import { refuseIf, type MassRefusal } from "./refusals.ts";
import { rollTest } from "./trials.ts";
import { moveOn } from "./turn.ts";
import { HERO_STEPS } from "./vocabulary.ts";

const COMMAND_STEPS: Readonly<Record<Level, number>> = {
  poor: -1,
  failure: 0,
  average: 1,
  good: 2,
  excellent: 3,
  extraordinary: 4,
};

function checkOpen(battle: Battle): MassRefusal[] {
  return [...checkPhase(battle, "orders"), ...refuseIf(sidesOf(standingIn(battle)).length < 2, "massOneSide")];
}

/** Closes the declarations: the commanders test, then initiative is rolled (M19). */
function closeOrders(log: Log): void {
  record(log, { type: "locked", turn: log.battle.turn });
  for (const unit of standingIn(log.battle)) {
    if (!unit.order.commandTest || !unit.commander.present) continue;
    const test = rollTest(log.dice, commandTrial(unit));
    record(log, { type: "commandTested", test, steps: COMMAND_STEPS[test.level] }, unit.id);
  }
  rollInitiative(log);
  moveOn(log);
}

export const declare: Rule<CommandOf<"declare">> = {
  check: (battle, { unit, order }) => [
    ...checkPhase(battle, "orders"),
    ...checkFighter(battle, unit, (fighter) => [
      ...checkOrder(battle, { ...fighter, order }),
      ...refuseIf(isSame(fighter.order, order), "massUnchanged"),
    ]),
  ],
  resolve(log, { unit, order }) {
    record(log, { type: "declared", order, revised: current(log, unit).order.manoeuvre !== "hold" }, unit);
  },
};

export const ready: Rule<CommandOf<"ready">> = {
  check: (battle, command) => [
    ...checkOpen(battle),
    ...checkFighter(battle, command.unit, (fighter) => refuseIf(fighter.ready === command.ready, "massUnchanged")),
  ],
  resolve(log, command) {
    record(log, { type: "readied", ready: command.ready }, command.unit);
    if (standingIn(log.battle).every((fighter) => fighter.ready)) closeOrders(log);
  },
};

export const lock: Rule<CommandOf<"lock">> = { check: checkOpen, resolve: closeOrders };

export const inspire: Rule<CommandOf<"inspire">> = {
  check: (battle, { unit, hero }) => [
    ...checkPhase(battle, "orders", "manoeuvres", "melee"),
    ...checkFighter(battle, unit, ({ heroes, heroesMoved }) => [
      ...refuseIf(!heroes.includes(hero), "massNoHero"),
      ...refuseIf(heroesMoved.includes(hero), "massHeroMoved"),
    ]),
  ],
  resolve: (log, { unit, hero, outcome }) => record(log, { type: "inspired", hero, steps: HERO_STEPS[outcome] }, unit),
};
