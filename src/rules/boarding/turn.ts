import { livingWitnesses, raiseAlarm, startCounting } from "./alarm.ts";
import { bringOn } from "./arrivals.ts";
import { isOnDeck, onDeck, opponentsOf } from "./battle.ts";
import type { CommandOf } from "./commands.ts";
import { nearestCorner } from "./deployment.ts";
import { search } from "./detection.ts";
import { change, now, progress, tell, type Log, type Rule } from "./log.ts";
import { fightOut } from "./melee.ts";
import { lastRoundOf } from "./mission.ts";
import { rally } from "./morale.ts";
import { walkPatrol } from "./movement.ts";
import { checkPlaying, refuseIf } from "./refusals.ts";
import { callReserves } from "./reserves.ts";
import { turnSchema } from "./schema.ts";
import { trayOf } from "./tray.ts";
import { finish, isExtracted } from "./verdict.ts";
import { otherSide, type Phase, type Side } from "./vocabulary.ts";

/** The roll for a first extra turn, then for a second (B26). */
const EXTRA_TIME = [4, 6];

function enterPhase(log: Log, round: number, side: Side, phase: Phase): void {
  for (const squad of log.battle.squads) change(log, squad, { turn: { losses: 0, tested: false, extra: 0 } });
  progress(log, { round, side, phase });
  tell(log, { type: "phase", count: round, side, word: phase });
}

function startTurn(log: Log, round: number, side: Side): void {
  for (const squad of log.battle.squads) {
    // A run still shows when the other side looks, in its own turn.
    const isOwn = squad.side === side;
    const turn = { ...turnSchema.parse({}), ran: !isOwn && squad.status.turn.ran };
    change(log, squad, { turn, ...(isOwn && { watching: false }) });
  }
  enterPhase(log, round, side, "movement");
  for (const squad of onDeck(log.battle, side)) if (squad.status.fleeing) rally(log, now(log, squad));
  callReserves(log);
  if (side === "defender") walkPatrol(log);
}

function goesOn(log: Log): boolean {
  const { mission } = log.battle;
  if (mission.round < (lastRoundOf(mission) ?? Infinity)) return true;
  const [need, tray] = [EXTRA_TIME[mission.extraTurns], trayOf(log.dice)];
  if (need === undefined) return false;
  const isGranted = tray.roll("time") >= need;
  tell(log, { type: isGranted ? "extraTime" : "noExtraTime", need, throws: tray.throws() });
  if (isGranted) progress(log, { extraTurns: mission.extraTurns + 1 });
  return isGranted;
}

function fightRemainingMelees(log: Log): void {
  for (const each of log.battle.squads) {
    const squad = now(log, each);
    const [opponent] = opponentsOf(log.battle, squad);
    if (!opponent || !isOnDeck(squad) || squad.status.turn.fought || squad.side !== log.battle.mission.side) continue;
    tell(log, { type: "melee", squad: squad.id, other: opponent.id });
    fightOut(log, squad);
  }
}

function endTurn(log: Log): void {
  const { side, round } = log.battle.mission;
  fightRemainingMelees(log);
  for (const squad of onDeck(log.battle, side)) {
    const [grounded, shaken, stunned] = [squad.status.grounded, squad.status.shaken, squad.status.stunned];
    const less = (turns: number) => Math.max(0, turns - 1);
    change(log, squad, { grounded: less(grounded), shaken: less(shaken), stunned: less(stunned) });
  }
  if (side === "attacker") {
    if (livingWitnesses(log.battle).some(({ due }) => due <= round)) raiseAlarm(log);
    startTurn(log, round, otherSide(side));
  } else if (goesOn(log)) startTurn(log, round + 1, otherSide(side));
  else finish(log);
}

export const endPhase: Rule<CommandOf<"endPhase">> = {
  check: (battle, { side, phase }) => [
    ...checkPlaying(battle),
    ...refuseIf(side !== battle.mission.side || phase !== battle.mission.phase, "phaseGone"),
  ],
  resolve(log, { side, phase }) {
    if (phase === "assault") return endTurn(log);
    if (phase === "movement") search(log, side);
    enterPhase(log, log.battle.mission.round, side, phase === "movement" ? "shooting" : "assault");
  },
};

export const start: Rule<CommandOf<"start">> = {
  check: ({ mission }) => refuseIf(mission.stage !== "deployment", "notDeploying"),
  resolve(log) {
    const { deck, mission } = log.battle;
    const [scout] = mission.type === "infiltration" ? onDeck(log.battle, "attacker") : [];
    const beachhead = nearestCorner(deck, scout?.at ?? mission.beachhead);
    if (scout) bringOn(log, scout, scout.at, beachhead);
    progress(log, { stage: "play", beachhead });
    startTurn(log, 1, "attacker");
  },
};

export const startClock: Rule<CommandOf<"startClock">> = {
  check: (battle) => [...checkPlaying(battle), ...refuseIf(lastRoundOf(battle.mission) !== undefined, "clockRuns")],
  resolve: startCounting,
};

export const extract: Rule<CommandOf<"extract">> = {
  check: (battle) => [
    ...checkPlaying(battle),
    ...refuseIf(battle.mission.type !== "raid", "notRaid"),
    ...refuseIf(battle.mission.side !== "attacker", "notYourTurn"),
    ...refuseIf(!isExtracted(battle), "notExtracted"),
  ],
  resolve: finish,
};

export const conclude: Rule<CommandOf<"conclude">> = { check: checkPlaying, resolve: finish };
