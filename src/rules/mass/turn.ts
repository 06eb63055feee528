import { fighterIn, isEngaged, sidesOf, standingIn, type Battle, type Fighter } from "./battle.ts";
import { checkFighter, checkPhase } from "./checks.ts";
import type { CommandOf } from "./commands.ts";
import { record, type Log, type Rule } from "./log.ts";
import { settleMorale } from "./losses.ts";
import { manoeuvre } from "./manoeuvres.ts";
import { fight, strikesDue } from "./melee.ts";
import { chase, flee, hasQuarry, quarriesIn } from "./pursuit.ts";
import { refuseIf } from "./refusals.ts";
import type { Phase, Side } from "./vocabulary.ts";

const RESOLVING: readonly Phase[] = ["manoeuvres", "melee", "morale"];
/** Fair dice end a chase long before this. */
const MOST_CHASE_TURNS = 200;

export function isResolving({ phase }: Battle): boolean {
  return RESOLVING.includes(phase);
}

export function nextToAct(battle: Battle): Fighter | undefined {
  return battle.queue.flatMap((id) => fighterIn(battle, id) ?? [])[0];
}

/** The side that holds the field alone. */
export function winnerOf(battle: Battle): Side | null {
  const [side = null, other] = sidesOf(standingIn(battle));
  return other ? null : side;
}

function begin(log: Log, phase: Phase): void {
  if (log.battle.phase !== phase) record(log, { type: "phaseBegan", phase });
}

/** Goes to the next part of the turn that has something in it. Morale always closes the turn. */
export function moveOn(log: Log): void {
  begin(log, nextToAct(log.battle) ? "manoeuvres" : strikesDue(log.battle).length > 0 ? "melee" : "morale");
}

function hasTwoSides(battle: Battle): boolean {
  return sidesOf(standingIn(battle)).length > 1;
}

function finish(log: Log): void {
  record(log, { type: "ended", winner: winnerOf(log.battle) });
}

function nextTurn(log: Log): void {
  const isChasing = quarriesIn(log.battle).length > 0;
  if (!isChasing && !hasTwoSides(log.battle)) return finish(log);
  record(log, { type: "turnBegan", turn: log.battle.turn + 1 });
  begin(log, isChasing ? "pursuit" : "orders");
}

function step(log: Log): void {
  if (log.battle.phase === "morale") {
    settleMorale(log);
    return nextTurn(log);
  }
  const unit = nextToAct(log.battle);
  if (unit) manoeuvre(log, unit);
  else fight(log, strikesDue(log.battle));
  moveOn(log);
}

export const resolve: Rule<CommandOf<"resolve">> = {
  check: (battle) => checkPhase(battle, ...RESOLVING),
  resolve(log, { all }) {
    do step(log);
    while (all && isResolving(log.battle));
  },
};

export const decline: Rule<CommandOf<"decline">> = {
  check: (battle, { side }) => [
    ...checkPhase(battle, "orders"),
    ...refuseIf(!hasTwoSides(battle), "massOneSide"),
    ...refuseIf(!sidesOf(standingIn(battle)).includes(side), "massEmptySide"),
    ...refuseIf(battle.contact, "massContactMade"),
  ],
  resolve(log, { side }) {
    flee(
      log,
      standingIn(log.battle).filter((unit) => unit.side === side),
      true,
    );
    begin(log, "pursuit");
  },
};

export const follow: Rule<CommandOf<"follow">> = {
  check: (battle, { unit, pursuing }) => [
    ...checkPhase(battle, "pursuit"),
    ...checkFighter(battle, unit, (fighter) => [
      ...refuseIf(pursuing && !hasQuarry(battle, fighter), "massNoQuarry"),
      ...refuseIf(pursuing && isEngaged(battle, fighter), "massEngaged"),
      ...refuseIf(pursuing === fighter.pursuing, "massUnchanged"),
    ]),
  ],
  resolve: (log, { unit, pursuing }) => record(log, { type: "followed", pursuing }, unit),
};

/** Rolled to its end, a chase takes no turns from those who are still fighting. */
export const pursue: Rule<CommandOf<"pursue">> = {
  check: (battle) => checkPhase(battle, "pursuit"),
  resolve(log, { all }) {
    let turns = all ? MOST_CHASE_TURNS : 1;
    do chase(log);
    while (--turns > 0 && quarriesIn(log.battle).length > 0);
    if (hasTwoSides(log.battle)) begin(log, "orders");
    else nextTurn(log);
  },
};

export const end: Rule<CommandOf<"end">> = {
  check: ({ phase }) => refuseIf(phase === "over", "massOver"),
  resolve: finish,
};
