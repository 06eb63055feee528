import { livingWitnesses, raiseAlarm, startCountdown } from "./alarm.ts";
import { continueMelee } from "./assault.ts";
import { assassinationTargetIn, generatorsIn, isOnDeck, onDeck, sizeOf, type Battle, type Squad } from "./battle.ts";
import { extractionOf } from "./deck.ts";
import { nearestCorner } from "./deployment.ts";
import { search } from "./detection.ts";
import { nearestIn } from "./geometry.ts";
import { current, tell, updateMission, updateStatus, type Log, type Rule } from "./log.ts";
import { lastRoundOf } from "./mission.ts";
import { rally } from "./morale.ts";
import { walkPatrol } from "./movement.ts";
import { checkPlaying, refuseIf } from "./refusals.ts";
import { bringOn, callReserves } from "./reserves.ts";
import { rollAgainst } from "./rolls.ts";
import { turnSchema } from "./schema.ts";
import { playsSide } from "./secrecy.ts";
import { gapTo, touchesArtefact } from "./terrain.ts";
import { CONTACT, otherSide, type Phase, type Side, type Verdict } from "./vocabulary.ts";

/** The roll for a first extra turn, then for a second (B26). */
const EXTRA_TIME = [4, 6];
const FRESH_TURN = turnSchema.parse({});

function enterPhase(log: Log, round: number, side: Side, phase: Phase): void {
  for (const squad of log.state.squads) updateStatus(log, squad, { turn: { losses: 0, tested: false, extra: 0 } });
  updateMission(log, { round, side, phase });
  tell(log, { type: "phase", count: round, side, word: phase });
}

function startTurn(log: Log, round: number, side: Side): void {
  for (const squad of log.state.squads) {
    // `ran` is kept through the enemy's turn, when it counts towards detection.
    const isOwn = squad.side === side;
    const turn = { ...FRESH_TURN, ran: !isOwn && squad.status.turn.ran };
    updateStatus(log, squad, { turn, ...(isOwn && { watching: false }) });
  }
  enterPhase(log, round, side, "movement");
  for (const squad of onDeck(log.state, side)) if (squad.status.fleeing) rally(log, current(log, squad));
  callReserves(log);
  if (side === "defender") walkPatrol(log);
}

function hasAnotherRound(log: Log): boolean {
  const { mission } = log.state;
  if (mission.round < (lastRoundOf(mission) ?? Infinity)) return true;
  const need = EXTRA_TIME[mission.extraTurns];
  if (need === undefined) return false;
  const { isPassed, throws } = rollAgainst(log.dice, "time", need);
  tell(log, { type: isPassed ? "extraTime" : "noExtraTime", need, throws });
  if (isPassed) updateMission(log, { extraTurns: mission.extraTurns + 1 });
  return isPassed;
}

function fightRemainingMelees(log: Log): void {
  for (const each of log.state.squads) {
    const squad = current(log, each);
    if (isOnDeck(squad) && !squad.status.turn.fought && squad.side === log.state.mission.side)
      continueMelee(log, squad);
  }
}

function endTurn(log: Log): void {
  const { side, round } = log.state.mission;
  fightRemainingMelees(log);
  for (const squad of onDeck(log.state, side)) {
    const { grounded, shaken, stunned } = squad.status;
    const less = (turns: number) => Math.max(0, turns - 1);
    updateStatus(log, squad, { grounded: less(grounded), shaken: less(shaken), stunned: less(stunned) });
  }
  if (side === "attacker") {
    if (livingWitnesses(log.state).some(({ due }) => due <= round)) raiseAlarm(log);
    startTurn(log, round, otherSide(side));
  } else if (hasAnotherRound(log)) startTurn(log, round + 1, otherSide(side));
  else finish(log);
}

export const endPhase: Rule<"endPhase"> = {
  givenBy: playsSide,
  check(battle, command) {
    const { side, phase, round } = battle.mission;
    const isNow = command.side === side && command.phase === phase && (command.round ?? round) === round;
    return [...checkPlaying(battle), ...refuseIf(!isNow, "phaseGone")];
  },
  resolve(log, { side, phase }) {
    if (phase === "assault") return endTurn(log);
    if (phase === "movement") search(log, side);
    if (side === "defender" && log.state.mission.called) updateMission(log, { called: "" });
    enterPhase(log, log.state.mission.round, side, phase === "movement" ? "shooting" : "assault");
  },
};

export const start: Rule<"start"> = {
  givenBy: "gm",
  check: ({ mission }) => refuseIf(mission.stage !== "deployment", "notDeploying"),
  resolve(log) {
    const { deck, mission } = log.state;
    const [scout] = mission.type === "infiltration" ? onDeck(log.state, "attacker") : [];
    const beachhead = nearestCorner(deck, scout?.at ?? mission.beachhead);
    if (scout) bringOn(log, scout, scout.at, beachhead);
    updateMission(log, { stage: "play", beachhead });
    startTurn(log, 1, "attacker");
  },
};

export const startClock: Rule<"startClock"> = {
  givenBy: "gm",
  check: (battle) => [...checkPlaying(battle), ...refuseIf(lastRoundOf(battle.mission) !== undefined, "clockRuns")],
  resolve: startCountdown,
};

export const extract: Rule<"extract"> = {
  givenBy: playsSide,
  check: (battle) => [
    ...checkPlaying(battle),
    ...refuseIf(battle.mission.type !== "raid", "notRaid"),
    ...refuseIf(battle.mission.side !== "attacker", "notYourTurn"),
    ...refuseIf(!isExtracted(battle), "notExtracted"),
  ],
  resolve: finish,
};

export const conclude: Rule<"conclude"> = { givenBy: "gm", check: checkPlaying, resolve: finish };

/** Who would have the objective if the game ended now (B17, B19). */
export function objectiveVerdict(battle: Battle): Verdict {
  const { objective, score } = battle.mission;
  if (objective === "assassination") {
    const target = assassinationTargetIn(battle);
    return score > 0 ? "attacker" : score < 0 || (target && sizeOf(target) > 0) ? "defender" : "draw";
  }
  if (objective === "sabotage") {
    const generators = generatorsIn(battle);
    return 2 * generators.filter(isOnDeck).length < generators.length ? "attacker" : "defender";
  }
  const holders = onDeck(battle).filter((squad) => touchesArtefact(battle, squad));
  const [holder, rival] = new Set(holders.map(({ side }) => side));
  return holder && !rival ? holder : "draw";
}

/** Every surviving squad must touch the zone, but for one that can no longer move, which is left behind (B25). */
function isExtracted(battle: Battle): boolean {
  const [zone, raiders] = [extractionOf(battle.deck), onDeck(battle, "attacker")];
  const isOut = (squad: Squad) => gapTo(squad, nearestIn(zone, squad.at)) <= CONTACT;
  const isLeftBehind = ({ id, status }: Squad) => status.immobilised && id !== battle.mission.carrier;
  return raiders.some(isOut) && raiders.every((squad) => isOut(squad) || isLeftBehind(squad));
}

function hasAttackers({ squads }: Battle): boolean {
  return squads.some((squad) => squad.side === "attacker" && squad.status.place !== "gone" && sizeOf(squad) > 0);
}

function finish(log: Log): void {
  // With no attacker left, the crew has all the time that it needs to walk to its artefact (B18).
  const isKept = log.state.mission.objective === "recovery" && !hasAttackers(log.state);
  const earned = isKept ? "defender" : objectiveVerdict(log.state);
  const isStranded = earned === "attacker" && log.state.mission.type === "raid" && !isExtracted(log.state);
  const verdict = isStranded ? "draw" : earned;
  updateMission(log, { stage: "over", verdict });
  tell(log, { type: "verdict", word: verdict });
}

/** An infiltration that succeeds unseen is won at once (B20), and any mission ends with its last attacker. */
export function finishIfDecided(log: Log): void {
  const battle = log.state;
  const { stage, type, alarm } = battle.mission;
  const isUnseen = type === "infiltration" && alarm === 0 && livingWitnesses(battle).length === 0;
  const isDecided = (isUnseen && objectiveVerdict(battle) === "attacker") || !hasAttackers(battle);
  if (stage === "play" && isDecided) finish(log);
}
