import type { Refusal } from "../core/protocol.ts";
import { isFighting, shipIn, type Battle, type Ship } from "./battle.ts";
import type { CommandOf } from "./commands.ts";
import { checkTarget } from "./helm.ts";
import { Log, record, type Rule } from "./log.ts";
import { refuse, refuseIf } from "./refusals.ts";
import { scanOf } from "./scans.ts";
import { sideKeyOf } from "./standing.ts";
import { act, byStation, challengeAt, checkAction, rollTest, skillModifiers } from "./stations.ts";
import type { Challenge, Manning } from "./stations.ts";

// The fourth station (T11).

const DIFFICULTY = 60;

export function commandChallenge(battle: Battle, ship: Ship, manning: Manning): Challenge {
  return challengeAt(battle, ship, "command", manning, skillModifiers(ship, "command", manning), DIFFICULTY);
}

function checkAgainst(battle: Battle, ship: Ship, command: CommandOf<"scan" | "jam">): Refusal[] {
  const target = shipIn(battle, command.target);
  return [
    ...checkTarget(battle, ship, command.target),
    ...checkAction(battle, ship, "command", command),
    ...refuseIf(target && isFighting(battle, ship) && !isFighting(battle, target), "targetNotFighting"),
    ...refuseIf(!battle.fight, "noFight"),
  ];
}

function tryOrder(log: Log, command: CommandOf<"scan" | "jam" | "encourage">): boolean {
  const challenge = commandChallenge(log.state, log.ship, command);
  act(log, "command", command);
  const test = rollTest(log, challenge);
  const object = command.type === "encourage" ? { station: command.station } : { target: command.target };
  record(log, { type: "commandTried", action: command.type, test, ...object });
  return test.success;
}

export const scan: Rule<"scan"> = {
  givenBy: byStation,
  check(battle, ship, command) {
    const target = shipIn(battle, command.target);
    const isRepeat = target && scanOf(battle, sideKeyOf(ship), target)?.round === ship.turn.round;
    return [...checkAgainst(battle, ship, command), ...refuseIf(isRepeat, "alreadyScanned")];
  },
  resolve(log, command) {
    if (!tryOrder(log, command)) return;
    const { turn, initiative } = log.ship;
    const made = { side: sideKeyOf(log.ship), round: turn.round, initiative: Math.round(initiative ?? 0) };
    record(new Log(log.whole, command.target), { type: "scanned", scan: made });
  },
};

export const jam: Rule<"jam"> = {
  givenBy: byStation,
  check: (battle, ship, command) => [
    ...checkAgainst(battle, ship, command),
    ...refuseIf(shipIn(battle, command.target)?.turn.hinderedNext.includes("jammed"), "alreadyJammed"),
  ],
  resolve(log, command) {
    if (tryOrder(log, command)) record(new Log(log.whole, command.target), { type: "hindered", hindrance: "jammed" });
  },
};

export const encourage: Rule<"encourage"> = {
  givenBy: byStation,
  check: (battle, ship, command) =>
    ship.turn.encouraged.includes(command.station)
      ? refuse("alreadyEncouraged")
      : checkAction(battle, ship, "command", command),
  resolve(log, command) {
    if (tryOrder(log, command)) record(log, { type: "encouraged", station: command.station });
  },
};
