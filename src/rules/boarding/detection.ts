import { totalOf, withoutZeros, type Modifier } from "../core/modifiers.ts";
import { clamp } from "../core/numbers.ts";
import { addWitness, raiseAlarm, reveal, stopPatrol } from "./alarm.ts";
import { enemiesOf, isGiant, onDeck, sizeOf, type Battle, type Squad } from "./battle.ts";
import { marksOf, type Mark } from "./deck.ts";
import { gapBetween } from "./formation.ts";
import { between, distance, type Point } from "./geometry.ts";
import { progress, record, tell, type Log } from "./log.ts";
import { usesDetection } from "./mission.ts";
import { answerSignal } from "./reserves.ts";
import { groundCoverOf, lightAt, NO_SAVE } from "./terrain.ts";
import { trayOf } from "./tray.ts";
import { otherSide, type Side } from "./vocabulary.ts";
import { isClear } from "./walls.ts";

const NEAR = 12;
const IN_THE_DARK = 5;
const CROWD = 10;
export const SENSOR_RADIUS = 3;

export const CLUES = ["light", "cover", "stealthy", "ran", "crowd", "far"] as const;
type Clue = Modifier<(typeof CLUES)[number]>;

/** The roll that the best observer needs. */
export interface Search {
  readonly observer: Squad;
  readonly need: number;
  readonly modifiers: readonly Clue[];
}

/** What helps or hinders anyone who looks for a squad, wherever they stand (B2). */
export function cluesTo({ deck, mission }: Battle, squad: Squad): Clue[] {
  const { infiltrate, scout, stealth } = squad.traits;
  return withoutZeros([
    { source: "light", value: mission.lighting ? lightAt(deck, squad.at) : 0 },
    { source: "stealthy", value: infiltrate || scout || stealth ? -1 : 0 },
    { source: "ran", value: squad.status.turn.ran ? 1 : 0 },
    { source: "crowd", value: sizeOf(squad) >= CROWD ? 1 : 0 },
  ]);
}

/** A 1 always fails and a 6 always detects. */
export function toDetect(modifiers: readonly Modifier[]): number {
  return clamp(IN_THE_DARK - totalOf(modifiers), 2, 6);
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

export function detect(log: Log, squad: Squad, observer: Squad): void {
  reveal(log, squad);
  addWitness(log, observer);
}

/** A side looks for each hidden enemy at the end of its movement. */
export function search(log: Log, side: Side): void {
  for (const squad of onDeck(log.battle, otherSide(side))) {
    const found = squad.status.hidden ? searchFor(log.battle, squad) : undefined;
    if (!found) continue;
    const { observer, need, modifiers } = found;
    const tray = trayOf(log.dice);
    const isFound = !usesDetection(log.battle.mission) || tray.roll("detection") >= need;
    const throws = tray.throws();
    tell(log, { type: "searched", squad: squad.id, other: observer.id, need, modifiers, throws, secret: "gm" });
    if (isFound) detect(log, squad, observer);
  }
}

/** What takes no roll to see: a walker or a monster, and a hole in a wall (B9, B15). */
export function lookAround(log: Log): void {
  const { deck } = log.battle;
  const watcherOf = (side: Side, point: Point) => onDeck(log.battle, side).find(({ at }) => isClear(deck, at, point));
  for (const squad of onDeck(log.battle)) {
    const observer = squad.status.hidden && isGiant(squad) ? watcherOf(otherSide(squad.side), squad.at) : undefined;
    if (observer) detect(log, squad, observer);
  }
  for (const [index, hole] of deck.openings.entries()) {
    const finder = hole.found ? undefined : watcherOf(otherSide(hole.by), between(hole.a, hole.b, 0.5));
    if (!finder) continue;
    const openings = log.battle.deck.openings.with(index, { ...hole, found: true });
    record(log, { type: "deckChanged", deck: { openings } });
    tell(log, { type: "openingFound", squad: finder.id });
    if (finder.side === "defender") raiseAlarm(log);
  }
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
  const tray = trayOf(log.dice);
  const need = isGiant(squad) ? 1 : squad.traits.scout || squad.traits.infiltrate ? 5 : 3;
  const isTripped = need === 1 || tray.roll("detection") >= need;
  tell(log, { type: "sensed", squad: squad.id, need, throws: tray.throws(), secret: "gm" });
  if (!isTripped) return;
  const sensors = marksOf(log.battle.deck, "sensor");
  const signals = [...log.battle.mission.signals, sensor.id];
  progress(log, { signals });
  tell(log, { type: "signal", count: sensors.findIndex(({ id }) => id === sensor.id) + 1, secret: "defender" });
  stopPatrol(log);
  answerSignal(log);
  if (2 * signals.length > sensors.length) raiseAlarm(log);
}
