import { isGenerator, isOnDeck, onDeck, sizeOf, squadIn, type Battle, type Squad } from "./battle.ts";
import { isReport } from "./events.ts";
import { change, now, progress, tell, type Log } from "./log.ts";
import { usesDetection } from "./mission.ts";
import { isClear } from "./walls.ts";

/** A detected squad never hides again (B6). */
export function reveal(log: Log, given: Squad): void {
  const squad = now(log, given);
  change(log, squad, { hidden: false, detected: usesDetection(log.battle.mission), ambushing: false });
  if (squad.status.hidden) tell(log, { type: "detected", squad: squad.id });
}

export function stopPatrol(log: Log): void {
  if (log.battle.mission.patrol.squad) progress(log, { patrol: { squad: "", next: 0 } });
}

export function startCounting(log: Log): void {
  const { clock, round } = log.battle.mission;
  if (clock > 0) return;
  progress(log, { clock: round });
  tell(log, { type: "clock" });
}

export function raiseAlarm(log: Log): void {
  const { mission } = log.battle;
  if (mission.alarm > 0 || !usesDetection(mission)) return;
  progress(log, { alarm: mission.round, witnesses: [] });
  stopPatrol(log);
  tell(log, { type: "alarm" });
  if (mission.type === "infiltration") startCounting(log);
}

/** A defender who has met the enemy gives the alert at the end of the attacker's next turn, if it lives (B9). */
export function addWitness(log: Log, squad: Squad): void {
  const { mission } = log.battle;
  const isKnown = mission.witnesses.some((witness) => witness.squad === squad.id);
  if (squad.side !== "defender" || mission.alarm > 0 || !usesDetection(mission) || isKnown) return;
  progress(log, { witnesses: [...mission.witnesses, { squad: squad.id, due: mission.round + 1 }] });
  tell(log, { type: "witness", squad: squad.id });
}

export function livingWitnesses(battle: Battle): Battle["mission"]["witnesses"] {
  return battle.mission.witnesses.filter((witness) => {
    const squad = squadIn(battle, witness.squad);
    return squad !== undefined && isOnDeck(squad);
  });
}

function drawBlood(log: Log): void {
  const { firstBlood, round, type } = log.battle.mission;
  if (firstBlood > 0) return;
  progress(log, { firstBlood: round });
  if (type !== "boarding") return;
  tell(log, { type: "firstBlood" });
  startCounting(log);
}

/** Once a squad has given itself away, what it has just been through is told to everyone. */
function expose(log: Log, squad: Squad): void {
  const wasHidden = now(log, squad).status.hidden;
  reveal(log, squad);
  const isFound = (id: string | undefined) => !squadIn(log.battle, id ?? "")?.status.hidden;
  log.events.forEach((event, index) => {
    if (!wasHidden || !isReport(event) || (event.squad !== squad.id && event.other !== squad.id)) return;
    const { secret, ...open } = event;
    // An ambush between two hidden squads was neither side's to know.
    const isTheirs = secret === squad.side || event.type === "ambushed";
    if (isTheirs && isFound(event.squad) && isFound(event.other)) log.events[index] = open;
  });
}

/** What follows from a volley or a melee: who is revealed, who saw, the alarm and first blood (B5, B9, B21, B29). */
export function noteAttack(log: Log, before: Battle, squad: Squad, target: Squad, isAmbush = false): void {
  const { deck } = before;
  const [striker, victim] = [now(log, squad), now(log, target)];
  const survives = !isGenerator(target) && sizeOf(victim) > 0;
  const sees = ({ at }: Squad) => isClear(deck, at, striker.at) || isClear(deck, at, target.at);
  const onlookers = isAmbush ? [] : onDeck(log.battle, target.side).filter(sees);
  const isSeen = survives || onlookers.length > 0;
  if (survives && victim.status.hidden) expose(log, victim);
  if (isSeen) expose(log, striker);
  else if (!isGenerator(target) && striker.status.hidden) tell(log, { type: "silentKill", squad: squad.id });

  const isSilent = !isSeen && (isAmbush || target.traits.recruit);
  const hasLost = (one: Squad) => !isGenerator(one) && sizeOf(now(log, one)) < sizeOf(one);
  if (!isSilent && (hasLost(target) || (hasLost(squad) && squad.status.engaged.length > 0))) drawBlood(log);
  if (survives) raiseAlarm(log);
  else for (const onlooker of onlookers) addWitness(log, onlooker);
}
