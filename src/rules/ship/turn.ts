import { roll, sumOf } from "../core/dice.ts";
import { rollScore } from "../core/modifiers.ts";
import { clamp } from "../core/numbers.ts";
import { isFighting, lowestAltitude, type Fight, type Ship } from "./battle.ts";
import type { Command, CommandOf } from "./commands.ts";
import { sufferHazards } from "./hazards.ts";
import { record, type Log, type Rule } from "./log.ts";
import { energyPerTurn, isWreck, malfunctions, piecesOf, pointsAt, rechargePerTurn } from "./performance.ts";
import { refuse } from "./refusals.ts";
import type { Turn } from "./schema.ts";
import { skillModifiers } from "./stations.ts";
import { HIGHEST_ALTITUDE, SPEEDS, STAGES, type Speed } from "./vocabulary.ts";

const MALFUNCTION_WORKS_FROM = 4;
const RECHARGE_ENERGY = 1;

/** S1. */
export const rollInitiative: Rule<CommandOf<"rollInitiative">> = {
  check: (_battle, ship) => (ship.initiative === null ? [] : refuse("initiativeRolled")),
  resolve(log) {
    record(log, { type: "initiativeRolled", score: rollScore(log.dice, 1, 100, skillModifiers(log.ship, "helm", {})) });
  },
};

/** A ship enters a fight at medium speed, and at an altitude that the scene allows (S19). */
export const joinFight: Rule<CommandOf<"joinFight">> = {
  check(battle, ship) {
    if (!battle.fight) return refuse("noFight");
    return isFighting(battle, ship) ? refuse("nothingToDo") : [];
  },
  resolve(log) {
    const { fight, space } = log.battle;
    const wanted = (log.ship.grounded ? space.ground : null) ?? log.ship.placement.altitude;
    const altitude = clamp(wanted, lowestAltitude(space), HIGHEST_ALTITUDE);
    if (fight) record(log, { type: "fightJoined", fight: fight.id, altitude });
  },
};

/** S3. Each malfunctioning piece is tried once for the whole turn, so that every chance shown is exact. */
export const startTurn: Rule<CommandOf<"startTurn">> = {
  check(battle, ship) {
    if (!battle.fight || !isFighting(battle, ship)) return refuse("noFight");
    if (battle.fight.acting !== ship.id) return refuse("notYourTurn");
    return ship.turn.round >= battle.fight.round ? refuse("turnPlayed") : [];
  },
  resolve(log) {
    record(log, { type: "turnStarted", round: log.battle.fight?.round ?? 0 });
    if (isWreck(log.ship) || log.ship.squadron) return;
    for (const piece of piecesOf(log.ship).filter((each) => malfunctions(log.ship, each))) {
      const test = roll(log.dice, 1, 6);
      record(log, { type: "pieceTried", piece: piece.id, roll: test, works: sumOf(test) >= MALFUNCTION_WORKS_FROM });
    }
    recharge(log);
  },
};

function recharge(log: Log): void {
  const { value, max } = log.ship.shield;
  const energy = energyPerTurn(log.ship);
  const shield = energy >= RECHARGE_ENERGY ? clamp(max - value, 0, rechargePerTurn(log.ship)) : 0;
  record(log, { type: "recharged", energy: shield > 0 ? energy - RECHARGE_ENERGY : energy, shield });
}

/** The speed that the ship would keep if its turn ended now (S5). */
export function speedAfterTurn(ship: Ship): Speed {
  const lower = STAGES.filter((stage) => SPEEDS.indexOf(stage) < SPEEDS.indexOf(ship.speed));
  return lower.find((stage) => ship.turn.ordered <= pointsAt(ship, stage).propulsion) ?? ship.speed;
}

/** The propulsion that the ship must still order this turn to keep its speed. */
export function propulsionToHoldSpeed(ship: Ship): number {
  let more = 0;
  const ordering = () => ({ ...ship, turn: { ...ship.turn, ordered: ship.turn.ordered + more } });
  while (speedAfterTurn(ordering()) !== ship.speed) more++;
  return more;
}

export const endTurn: Rule<CommandOf<"endTurn">> = {
  check(battle, ship) {
    if (!isFighting(battle, ship)) return refuse("noFight");
    return isOpen(ship.turn) ? [] : refuse("turnPlayed");
  },
  resolve(log) {
    record(log, { type: "turnEnded", round: log.ship.turn.round });
    if (isWreck(log.ship)) return;
    const speed = speedAfterTurn(log.ship);
    if (speed !== log.ship.speed) record(log, { type: "speedSet", speed, coasting: true });
    if (!log.ship.squadron) sufferHazards(log);
  },
};

function isOpen({ round, ended }: Pick<Turn, "round" | "ended">): boolean {
  return round > 0 && !ended;
}

/** A ship's place in the turn order. `passed` is true when it comes before whoever is acting. */
export interface Entrant {
  readonly id: string;
  readonly turn: Pick<Turn, "fight" | "round" | "ended">;
  readonly passed: boolean;
}

/**
 * The commands that bring ships up to date with the turn order. Asking twice gives nothing the second time, so
 * rewinding and advancing repeats no effect, and a host that was away simply catches up.
 */
export function dueCommands(fight: Fight, entrants: readonly Entrant[]): Command[] {
  const isIn = ({ turn }: Entrant) => turn.fight === fight.id;
  const isOver = ({ turn, passed }: Entrant) => turn.round < fight.round || (turn.round === fight.round && passed);
  const isDue = (entrant: Entrant) => (isIn(entrant) ? entrant.turn.round : 0) < fight.round;
  const give = (type: "joinFight" | "endTurn" | "startTurn", when: (entrant: Entrant) => boolean) =>
    entrants.filter(when).map(({ id }) => ({ type, ship: id }));
  return [
    ...give("joinFight", (entrant) => !isIn(entrant)),
    ...give("endTurn", (entrant) => isIn(entrant) && isOpen(entrant.turn) && isOver(entrant)),
    ...give("startTurn", (entrant) => entrant.id === fight.acting && isDue(entrant)),
  ];
}
