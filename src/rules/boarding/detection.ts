import { totalOf, withoutZeros, type Modifier } from "../core/modifiers.ts";
import { clamp } from "../core/numbers.ts";
import { record } from "../core/rule-set.ts";
import { detect, raiseAlarm, reveal } from "./alarm.ts";
import { enemiesOf, isGiant, onDeck, sizeOf, squadIn, type Battle, type Squad } from "./battle.ts";
import { marksOf, type Mark } from "./deck.ts";
import type { Clue } from "./events.ts";
import { between, distance, type Point } from "./geometry.ts";
import { tell, updateMission, type Log } from "./log.ts";
import { usesDetection } from "./mission.ts";
import { answerByDefault } from "./reserves.ts";
import { rollAgainst } from "./rolls.ts";
import { gapBetween, groundCoverOf, lightAt, NO_SAVE, touchesArtefact } from "./terrain.ts";
import { otherSide, type Side } from "./vocabulary.ts";
import { isClear } from "./walls.ts";

export const NEAR = 12;
const IN_THE_DARK = 5;
const CROWD = 10;
export const SENSOR_RADIUS = 3;

/** The roll that the best observer needs. */
interface Search {
  readonly observer: Squad;
  readonly need: number;
  readonly modifiers: readonly Clue[];
}

/** What helps or hinders anyone who looks for a squad, wherever they stand (B2). */
function cluesTo({ deck, mission }: Battle, squad: Squad): Clue[] {
  const { infiltrate, scout, stealth } = squad.traits;
  return withoutZeros([
    { source: "light", value: mission.lighting ? lightAt(deck, squad.at) : 0 },
    { source: "stealthy", value: infiltrate || scout || stealth ? -1 : 0 },
    { source: "ran", value: squad.status.turn.ran ? 1 : 0 },
    { source: "crowd", value: sizeOf(squad) >= CROWD ? 1 : 0 },
  ]);
}

/** A 1 always fails and a 6 always detects. */
function toDetect(modifiers: readonly Modifier[]): number {
  return clamp(IN_THE_DARK - totalOf(modifiers), 2, 6);
}

/** The roll that finds a squad from close by, in the open. Undefined if it is seen without one. */
export function exposureOf(battle: Battle, squad: Squad): Omit<Search, "observer"> | undefined {
  if (isGiant(squad) || !usesDetection(battle.mission)) return undefined;
  const modifiers = cluesTo(battle, squad);
  return { need: toDetect(modifiers), modifiers };
}

/** The one roll against a hidden squad, or undefined if nobody can make it (B3, B4). */
export function searchFor(battle: Battle, squad: Squad): Search | undefined {
  const clues = cluesTo(battle, squad);
  let best: Search | undefined;
  for (const observer of enemiesOf(battle, squad)) {
    if (!isClear(battle.deck, observer.at, squad.at)) continue;
    const isFar = gapBetween(observer, squad) > NEAR;
    const isCovered = groundCoverOf(battle.deck, squad, observer.at) < NO_SAVE;
    if (isFar && isCovered) continue;
    const hindrance: Clue[] = isFar || isCovered ? [{ source: isFar ? "far" : "cover", value: -1 }] : [];
    const modifiers = [...clues, ...hindrance];
    if (!best || toDetect(modifiers) < best.need) best = { observer, need: toDetect(modifiers), modifiers };
  }
  return best;
}

/** A side looks for each hidden enemy at the end of its movement. */
export function search(log: Log, side: Side): void {
  for (const squad of onDeck(log.state, otherSide(side))) {
    const found = squad.status.hidden ? searchFor(log.state, squad) : undefined;
    if (!found) continue;
    const { observer, need, modifiers } = found;
    const { isPassed, throws } = rollAgainst(log.dice, "detection", usesDetection(log.state.mission) ? need : 1);
    tell(log, { type: "searched", squad: squad.id, other: observer.id, need, modifiers, throws, secret: "gm" });
    if (isPassed) detect(log, squad, observer);
  }
}

function observerOf(battle: Battle, side: Side, point: Point): Squad | undefined {
  return onDeck(battle, side).find(({ at }) => isClear(battle.deck, at, point));
}

/** A walker or monster is detected as soon as it is in sight. */
export function noticeGiant(log: Log, squad: Squad): void {
  const observer = squad.status.hidden && isGiant(squad) && observerOf(log.state, otherSide(squad.side), squad.at);
  if (observer) detect(log, squad, observer);
}

/** A defender who sees a hole in a wall raises the alarm (B9, B15). */
function noticeHoles(log: Log): void {
  for (const [index, hole] of log.state.deck.openings.entries()) {
    const finder = !hole.found && observerOf(log.state, otherSide(hole.by), between(hole.a, hole.b, 0.5));
    if (!finder) continue;
    const openings = log.state.deck.openings.with(index, { ...hole, found: true });
    record(log, { type: "deckChanged", deck: { openings } });
    tell(log, { type: "openingFound", squad: finder.id });
    if (finder.side === "defender") raiseAlarm(log);
  }
}

/** So does one who sees a generator that was wrecked unseen (B19). */
function noticeWrecks(log: Log): void {
  if (log.state.mission.unseenWrecks.length === 0) return;
  for (const generator of marksOf(log.state.deck, "generator")) {
    const { unseenWrecks } = log.state.mission;
    const finder = unseenWrecks.includes(generator.id) && observerOf(log.state, "defender", generator);
    if (!finder) continue;
    updateMission(log, { unseenWrecks: unseenWrecks.filter((id) => id !== generator.id) });
    tell(log, { type: "lossFound", squad: finder.id, word: "generator" });
    raiseAlarm(log);
  }
}

/** A defender who reaches the place where the artefact lay finds it gone, and its carrier is traced (B18). */
function noticeTheft(log: Log): void {
  const { carrier, artefact } = log.state.mission;
  const thief = squadIn(log.state, carrier);
  if (!thief?.status.hidden) return;
  const finder = onDeck(log.state, "defender").find((squad) => touchesArtefact(log.state, squad, artefact));
  if (!finder) return;
  tell(log, { type: "lossFound", squad: finder.id, word: "artefact" });
  reveal(log, thief);
  raiseAlarm(log);
}

/** What is seen without a roll. It is looked for after every command. */
export function noticeWithoutRoll(log: Log): void {
  for (const squad of onDeck(log.state)) noticeGiant(log, squad);
  noticeHoles(log);
  noticeWrecks(log);
  noticeTheft(log);
}

/** The sensors, not yet tripped, whose field a point is in (B7). */
export function sensorsOver({ deck, mission }: Battle, squad: Squad, point: Point): Mark[] {
  if (squad.side !== "attacker" || !usesDetection(mission) || mission.alarm > 0) return [];
  return marksOf(deck, "sensor").filter(
    (sensor) =>
      distance(sensor, point) <= SENSOR_RADIUS && !mission.signals.includes(sensor.id) && isClear(deck, sensor, point),
  );
}

/** Each signal frees one squad, and more than half of the sensors raise the alarm (B8). */
export function passSensor(log: Log, squad: Squad, sensor: Mark): void {
  const need = isGiant(squad) ? 1 : squad.traits.scout || squad.traits.infiltrate ? 5 : 3;
  const { isPassed, throws } = rollAgainst(log.dice, "detection", need);
  tell(log, { type: "sensed", squad: squad.id, need, throws, secret: "gm" });
  if (!isPassed) return;
  const sensors = marksOf(log.state.deck, "sensor");
  const signals = [...log.state.mission.signals, sensor.id];
  updateMission(log, { signals });
  tell(log, { type: "signal", count: sensors.findIndex(({ id }) => id === sensor.id) + 1, secret: "defender" });
  answerByDefault(log);
  if (2 * signals.length > sensors.length) raiseAlarm(log);
}
