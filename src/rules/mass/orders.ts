import { isSame } from "../core/changes.ts";
import { groupedBy } from "../core/groups.ts";
import type { Refusal } from "../core/protocol.ts";
import { record } from "../core/rule-set.ts";
import { fighterIn, runs, standingIn, type Battle, type Fighter, withOrder } from "./battle.ts";
import { commandTrial, maneuverabilityOf } from "./figures.ts";
import { checkOrder } from "./legality.ts";
import type { Level } from "./steps.ts";
import { checkFighter, checkPhase, current, refuseIf, type Log, type Rule } from "./refusals.ts";
import { rollTest, stepOf, throwSteps } from "./trials.ts";
import { hasTwoSides, moveOn } from "./turn.ts";
import { HERO_STEPS } from "./vocabulary.ts";

/** Fair dice never tie this often. Past it, the order of the roster decides. */
const MOST_REROLLS = 32;

/** Highest roll first, then highest Maneuverability; those still tied roll again among themselves (M3). */
function rank(log: Log, units: readonly Fighter[], rerolls: number): Fighter[] {
  const scores = units.map((unit) => {
    const modifiers = maneuverabilityOf(unit);
    const roll = throwSteps(log.dice, modifiers);
    record(log, { type: rerolls === 0 ? "initiativeRolled" : "tieRerolled", unit: unit.id, roll });
    return { unit, total: roll.total, step: stepOf(modifiers) };
  });
  scores.sort((one, other) => other.total - one.total || other.step - one.step);
  const ranking: Fighter[] = [];
  for (const tie of groupedBy(scores, ({ total, step }) => `${total} ${step}`).values()) {
    const tied = tie.map(({ unit }) => unit);
    ranking.push(...(tied.length > 1 && rerolls < MOST_REROLLS ? rank(log, tied, rerolls + 1) : tied));
  }
  return ranking;
}

const COMMAND_STEPS: Readonly<Record<Level, number>> = {
  poor: -1,
  failure: 0,
  average: 1,
  good: 2,
  excellent: 3,
  extraordinary: 4,
};

function checkOpen(battle: Battle): Refusal[] {
  return [...checkPhase(battle, "orders"), ...refuseIf(!hasTwoSides(battle), "massOneSide")];
}

/** Closes the declarations: the commanders test, then initiative is rolled (M19). */
function closeOrders(log: Log): void {
  record(log, { type: "locked", unit: "", turn: log.state.turn });
  for (const unit of standingIn(log.state)) {
    if (!unit.order.commandTest || !unit.commander.present) continue;
    const test = rollTest(log.dice, commandTrial(unit));
    record(log, { type: "commandTested", unit: unit.id, test, steps: COMMAND_STEPS[test.level] });
  }
  const ranking = rank(log, standingIn(log.state), 0);
  const queue = ranking.filter(({ order }) => order.manoeuvre !== "hold").map(({ id }) => id);
  record(log, { type: "ranked", unit: "", ranking: ranking.map(({ id }) => id), queue });
  moveOn(log);
}

export const declare: Rule<"declare"> = {
  givenBy(battle, { unit, order }, player) {
    if (!runs(player, fighterIn(battle, unit))) return false;
    const targets = [order.target, ...order.split.map(({ target }) => target)];
    const isUnseen = targets.some((id) => id && !player.sees(id));
    return refuseIf(isUnseen, "massNoTarget")[0] ?? true;
  },
  check: (battle, { unit, order }) => [
    ...checkPhase(battle, "orders"),
    ...checkFighter(battle, unit, (fighter) => [
      ...checkOrder(battle, withOrder(fighter, order)),
      ...refuseIf(isSame(fighter.order, order), "massUnchanged"),
    ]),
  ],
  resolve(log, { unit, order }) {
    record(log, { type: "declared", unit, order, revised: current(log, unit).order.manoeuvre !== "hold" });
  },
};

export const ready: Rule<"ready"> = {
  givenBy: (battle, { unit }, player) => runs(player, fighterIn(battle, unit)),
  check: (battle, command) => [
    ...checkOpen(battle),
    ...checkFighter(battle, command.unit, (fighter) => refuseIf(fighter.ready === command.ready, "massUnchanged")),
  ],
  resolve(log, command) {
    record(log, { type: "readied", unit: command.unit, ready: command.ready });
    if (standingIn(log.state).every((fighter) => fighter.ready)) closeOrders(log);
  },
};

export const lock: Rule<"lock"> = { givenBy: "gm", check: checkOpen, resolve: closeOrders };

export const inspire: Rule<"inspire"> = {
  givenBy: "gm",
  check: (battle, { unit, hero }) => [
    ...checkPhase(battle, "orders", "manoeuvres", "melee"),
    ...checkFighter(battle, unit, ({ heroes, heroesMoved }) => [
      ...refuseIf(!heroes.includes(hero), "massNoHero"),
      ...refuseIf(heroesMoved.includes(hero), "massHeroMoved"),
    ]),
  ],
  resolve: (log, { unit, hero, outcome }) => record(log, { type: "inspired", unit, hero, steps: HERO_STEPS[outcome] }),
};
