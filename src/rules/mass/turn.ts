import { record } from "../core/rule-set.ts";
import { fighterIn, isEngaged, runs, sidesOf, standingIn, type Battle, type Fighter } from "./battle.ts";
import { checkFighter, checkPhase, refuseIf, type Log, type Rule } from "./refusals.ts";
import { settleMorale } from "./losses.ts";
import { fight, manoeuvre, strikesDue } from "./manoeuvres.ts";
import { chase, flee, hasQuarry, isPursuing, quarriesIn } from "./pursuit.ts";
import type { Phase, Side } from "./vocabulary.ts";

const RESOLVING: readonly Phase[] = ["manoeuvres", "melee", "morale"];
/** Fair dice end a chase long before this. */
const MOST_CHASE_TURNS = 200;

export function isResolving({ phase }: Battle): boolean {
  return RESOLVING.includes(phase);
}

export function nextToAct(battle: Battle): Fighter | undefined {
  for (const id of battle.queue) {
    const fighter = fighterIn(battle, id);
    if (fighter) return fighter;
  }
  return undefined;
}

/** The side that holds the field alone. Once the battle has ended, nothing that befalls its units changes that. */
export function winnerOf(battle: Battle): Side | null {
  if (battle.winner !== "undecided") return battle.winner === "none" ? null : battle.winner;
  const [side = null, other] = sidesOf(standingIn(battle));
  return other ? null : side;
}

function begin(log: Log, phase: Phase): void {
  if (log.state.phase !== phase) record(log, { type: "phaseBegan", unit: "", phase });
}

/** Goes to the next part of the turn that has something in it. Morale always closes the turn. */
export function moveOn(log: Log): void {
  begin(log, nextToAct(log.state) ? "manoeuvres" : strikesDue(log.state).length > 0 ? "melee" : "morale");
}

export function hasTwoSides(battle: Battle): boolean {
  return sidesOf(standingIn(battle)).length > 1;
}

function finish(log: Log): void {
  record(log, { type: "ended", unit: "", winner: winnerOf(log.state) });
}

/** A last turn that has gone by stands for the present one, so that the battle still ends (M21). */
export function lastTurnOf({ turn, lastTurn }: Battle): number | undefined {
  return lastTurn > 0 ? Math.max(turn, lastTurn) : undefined;
}

/** Whether a battle that is over was won by the side that had to last, on its last turn. */
export function hasLasted(battle: Battle): boolean {
  return battle.winner !== "none" && battle.winner === battle.lastingSide && battle.turn === lastTurnOf(battle);
}

/** A unit that is fleeing has left the field, so it does not last. */
function runOutOfTime(log: Log): void {
  if (!hasTwoSides(log.state)) return finish(log);
  const winner = sidesOf(standingIn(log.state)).find((side) => side === log.state.lastingSide) ?? null;
  record(log, { type: "ended", unit: "", winner, lastTurn: log.state.turn });
}

function nextTurn(log: Log): void {
  const [{ turn }, lastTurn] = [log.state, lastTurnOf(log.state)];
  if (turn === lastTurn) return runOutOfTime(log);
  const isChasing = quarriesIn(log.state).length > 0;
  if (!isChasing && !hasTwoSides(log.state)) return finish(log);
  record(log, { type: "turnBegan", unit: "", turn: turn + 1, ...(lastTurn && { lastTurn }) });
  begin(log, isChasing ? "pursuit" : "orders");
}

function step(log: Log): void {
  if (log.state.phase === "morale") {
    settleMorale(log);
    return nextTurn(log);
  }
  const unit = nextToAct(log.state);
  if (unit) manoeuvre(log, unit);
  else fight(log, strikesDue(log.state));
  moveOn(log);
}

export const resolve: Rule<"resolve"> = {
  givenBy: (battle, { all }, player) => !all && runs(player, nextToAct(battle)),
  check: (battle) => checkPhase(battle, ...RESOLVING),
  resolve(log, { all }) {
    do step(log);
    while (all && isResolving(log.state));
  },
};

export const decline: Rule<"decline"> = {
  givenBy: (battle, { side }, player) => standingIn(battle).every((unit) => unit.side !== side || runs(player, unit)),
  check: (battle, { side }) => [
    ...checkPhase(battle, "orders"),
    ...refuseIf(!hasTwoSides(battle), "massOneSide"),
    ...refuseIf(!sidesOf(standingIn(battle)).includes(side), "massEmptySide"),
    ...refuseIf(battle.contact, "massContactMade"),
  ],
  resolve(log, { side }) {
    const units = standingIn(log.state).filter((unit) => unit.side === side);
    flee(log, units, true);
    begin(log, "pursuit");
  },
};

export const follow: Rule<"follow"> = {
  givenBy: (battle, { unit }, player) => runs(player, fighterIn(battle, unit)),
  check: (battle, { unit, pursuing }) => [
    ...checkPhase(battle, "pursuit"),
    ...checkFighter(battle, unit, (fighter) => [
      ...refuseIf(pursuing && !hasQuarry(battle, fighter), "massNoQuarry"),
      ...refuseIf(pursuing && isEngaged(battle, fighter), "massEngaged"),
      ...refuseIf(pursuing === fighter.pursuing, "massUnchanged"),
    ]),
  ],
  resolve: (log, { unit, pursuing }) => record(log, { type: "followed", unit, pursuing }),
};

/** Rolled to its end, a chase takes no turns from those who are still fighting. */
export const pursue: Rule<"pursue"> = {
  // With no pursuer the roll is an escape, so a player must wait for the others to choose whether to follow.
  givenBy(battle, _command, player) {
    const pursuers = standingIn(battle).filter((unit) => isPursuing(battle, unit));
    return pursuers.length > 0 && [...quarriesIn(battle), ...pursuers].some((unit) => runs(player, unit));
  },
  check: (battle) => checkPhase(battle, "pursuit"),
  resolve(log, { all }) {
    let turns = all ? MOST_CHASE_TURNS : 1;
    do chase(log);
    while (--turns > 0 && quarriesIn(log.state).length > 0);
    if (hasTwoSides(log.state)) begin(log, "orders");
    else nextTurn(log);
  },
};

export const end: Rule<"end"> = {
  givenBy: "gm",
  check: ({ phase }) => refuseIf(phase === "over", "massOver"),
  resolve: finish,
};
