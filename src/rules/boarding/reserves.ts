import { bringOn, endOf, inset, isBeset, raidEdges, raidEntry, spotNear } from "./arrivals.ts";
import { chiefOf, sizeOf, type Battle, type Squad } from "./battle.ts";
import { restore } from "./casualties.ts";
import { toArrive } from "./charts.ts";
import { marksOf } from "./deck.ts";
import { middleOf, nearestIn, towards, type Point } from "./geometry.ts";
import { change, tell, type Log } from "./log.ts";
import { trayOf } from "./tray.ts";
import type { Side } from "./vocabulary.ts";

const ARMY_TURN = 3;

export function reservesOf({ squads }: Battle, side: Side): Squad[] {
  return squads
    .filter((squad) => squad.side === side && squad.status.place === "reserve" && sizeOf(squad) > 0)
    .sort((one, other) => one.status.queue - other.status.queue);
}

function rotated<Item>(items: readonly Item[], first: number): Item[] {
  return [...items.slice(first), ...items.slice(0, first)];
}

/** A die picks the entry, and a blocked one passes to the next (B10). */
function enterByEntry(log: Log, squad: Squad): void {
  const entries = [...marksOf(log.battle.deck, "entry").entries()];
  const tray = trayOf(log.dice);
  const first = entries.length > 1 ? tray.roll("entry", entries.length) - 1 : 0;
  for (const [index, entry] of rotated(entries, first)) {
    if (isBeset(log.battle, squad, entry)) tell(log, { type: "entryBlocked", count: index + 1, secret: "defender" });
    else {
      bringOn(log, squad, spotNear(log.battle, squad, entry), entry);
      return tell(log, { type: "arrived", squad: squad.id, throws: tray.throws() });
    }
  }
  tell(log, { type: "noEntry", squad: squad.id });
}

export function enterByEdge(log: Log, squad: Squad): void {
  const [edges, tray] = [raidEdges(log.battle.deck), trayOf(log.dice)];
  bringOn(log, squad, raidEntry(log.battle, squad, rotated(edges, tray.roll("entry", edges.length) - 1)));
  tell(log, { type: "arrived", squad: squad.id, throws: tray.throws() });
}

/** The middle of the outer edge of a side's end. */
export function doorstepOf({ deck }: Battle, side: Side): Point {
  const end = inset(endOf(deck, side));
  return nearestIn(end, towards({ x: deck.width / 2, y: deck.height / 2 }, middleOf(end), deck.width + deck.height));
}

export function answerSignal(log: Log): void {
  const [squad] = reservesOf(log.battle, "defender");
  if (squad) enterByEntry(log, squad);
}

/** The turn of first blood is the reserves' first (B21). */
function rollToArrive(log: Log, squad: Squad): void {
  const { round, firstBlood, clock } = log.battle.mission;
  const start = firstBlood || clock;
  const need = start > 0 ? toArrive(round - start + 1) : null;
  if (need === null) return;
  const tray = trayOf(log.dice);
  const arrives = need === 1 || tray.roll("reserve") >= need;
  const doorstep = doorstepOf(log.battle, squad.side);
  if (arrives) bringOn(log, squad, spotNear(log.battle, squad, doorstep), doorstep);
  tell(log, { type: arrives ? "arrived" : "delayed", squad: squad.id, need, throws: tray.throws() });
}

/** In a raid the defender's lost squads rejoin the queue (B24). The target of an assassination stays dead. */
function requeueLost(log: Log): void {
  const { squads, mission } = log.battle;
  const target = mission.objective === "assassination" ? chiefOf(log.battle, "defender") : undefined;
  for (const squad of squads) {
    if (squad.side !== "defender" || squad.status.place !== "gone" || squad === target) continue;
    restore(log, squad);
    change(log, squad, { place: "reserve", queue: mission.round });
    tell(log, { type: "returning", squad: squad.id });
  }
}

/** Brings on what is due at the start of a side's turn. */
export function callReserves(log: Log): void {
  const { type, side, round, alarm, beachhead } = log.battle.mission;
  if (type === "raid" && side === "defender") requeueLost(log);
  for (const [index, squad] of reservesOf(log.battle, side).entries()) {
    if (type === "boarding") rollToArrive(log, squad);
    else if (side === "attacker") {
      if (round < ARMY_TURN) continue;
      bringOn(log, squad, spotNear(log.battle, squad, beachhead), beachhead);
      tell(log, { type: "arrived", squad: squad.id });
    } else if (type === "raid") {
      if (index === 0) enterByEdge(log, squad);
    } else if (alarm > 0) enterByEntry(log, squad);
  }
}
