import type { Dice } from "../core/dice.ts";
import type { Played } from "../core/rule-set.ts";
import { isFighting, isOpen, requireShip, shipIn, type Battle, type Fight } from "../ship/battle.ts";
import type { Event } from "../ship/events.ts";
import { logFor } from "../ship/log.ts";
import { scoreOf } from "../ship/objectives.ts";
import { shipRules } from "../ship/rules.ts";
import { followObjectives } from "../ship/scoring.ts";
import { isInPlay } from "../ship/standing.ts";
import { isDisarmed } from "./arms.ts";
import { DEFAULT_ORDER, type StandingOrder } from "./orders.ts";
import { flyTurn, type Pilot } from "./pilot.ts";
import { ROUND_LIMIT, type Matchup, type Outcome } from "./simulation.ts";

/** A ship that takes part. Any other in the battle is only in the way. */
export interface Entry {
  readonly ship: string;
  readonly side: string;
  readonly order?: StandingOrder | undefined;
  readonly pilot?: Pilot | undefined;
}

/** What happened in one ship's turn, or in round 0 as the fight began. */
export interface PlayedTurn {
  readonly round: number;
  readonly events: readonly Event[];
  readonly battle: Battle;
}

/** One run's battle, and the events since it last reported. */
interface Run {
  battle: Battle;
  events: Event[];
}

const FIGHT = "simulation";

function follow(run: Run, played: Played<Battle, Event>): void {
  if (!played.ok) throw new Error(`The rules refused a pilot's command: ${played.refusal.code}`);
  run.battle = played.state;
  run.events.push(...played.events);
}

function play(run: Run, type: "joinFight" | "rollInitiative" | "startTurn" | "endTurn", ship: string, dice: Dice) {
  follow(run, shipRules.playOwn(run.battle, { type, ship }, dice));
}

function setClock(run: Run, round: number, acting: Fight["acting"]): void {
  run.battle = { ...run.battle, fight: { id: FIGHT, ...run.battle.fight, round, acting } };
}

/**
 * With no objective to play for, a ship that has lost its last weapon is beaten too, or it would be chased around the
 * map until the round limit.
 */
function isActive({ battle }: Run, entry: Entry): boolean {
  const ship = shipIn(battle, entry.ship);
  if (!ship || !isInPlay(battle, ship) || battle.fight?.out?.includes(ship.id)) return false;
  return battle.objectives !== undefined || !isDisarmed(ship);
}

/** Brings every ship into the fight, and gives the order of their turns (S1). Chance settles a tie. */
function begin(run: Run, entries: readonly Entry[], dice: Dice): Entry[] {
  const ranked = entries.map((entry) => {
    const ship = shipIn(run.battle, entry.ship);
    if (ship && !isFighting(run.battle, ship)) play(run, "joinFight", ship.id, dice);
    if (ship?.initiative === null) play(run, "rollInitiative", ship.id, dice);
    return { entry, initiative: shipIn(run.battle, entry.ship)?.initiative ?? 0, luck: dice(1_000_000) };
  });
  return ranked
    .sort((one, other) => other.initiative - one.initiative || other.luck - one.luck)
    .map(({ entry }) => entry);
}

/** Scores the round that has ended, and brings in the reinforcements of the one that begins. */
function openRound(run: Run, round: number, entry: Entry | undefined, dice: Dice): void {
  setClock(run, round, null);
  if (!entry || !run.battle.objectives) return;
  const log = logFor(run.battle, entry.ship, dice);
  followObjectives(log, round);
  follow(run, { ok: true, events: log.whole.events, state: log.state });
}

/** In a fight that was under way, a ship may have begun this round's turn, or played it. */
function takeTurn(run: Run, entry: Entry, enemies: readonly Entry[], dice: Dice): void {
  const { ship, order = DEFAULT_ORDER, pilot } = entry;
  const given = { type: "autopilot", ship, order, enemies: enemies.map((enemy) => enemy.ship) } as const;
  const turn = () => requireShip(run.battle, ship).turn;
  if (turn().round < (run.battle.fight?.round ?? 0)) play(run, "startTurn", ship, dice);
  if (!isOpen(turn())) return;
  if (!turn().autopiloted && isActive(run, entry)) follow(run, flyTurn(run.battle, given, dice, pilot));
  play(run, "endTurn", ship, dice);
}

/**
 * Plays one fight until its objectives decide it or, with none, until a single side has ships left. A fight for
 * objectives that is under way goes on from its round and its score. Any other starts afresh.
 */
export function* shipFight(start: Battle, entries: readonly Entry[], dice: Dice): Generator<PlayedTurn, Outcome> {
  // No GM is there to accept a proposed fault.
  const faults = start.rules.faults === "off" ? "off" : "automatic";
  const fight = start.objectives && start.fight?.round ? start.fight : { id: FIGHT, round: 0, acting: null };
  const run: Run = { battle: { ...start, fight, rules: { ...start.rules, faults } }, events: [] };
  const report = (round: number) => ({ round, events: run.events.splice(0), battle: run.battle });
  const turnOrder = begin(run, entries, dice);
  let left = turnOrder.filter((entry) => isActive(run, entry));
  const isOver = () =>
    start.objectives ? scoreOf(run.battle).result !== null : left.every(({ side }) => side === left[0]?.side);
  const takeStock = () => {
    const struck = new Set(run.events.map(({ ship }) => ship));
    // Only a fight for objectives has reinforcements, so in any other those that are out stay out.
    left = start.objectives
      ? turnOrder.filter((entry) => isActive(run, entry))
      : left.filter((entry) => !struck.has(entry.ship) || isActive(run, entry));
  };
  yield report(0);
  let round = Math.max(0, fight.round - 1);
  while (!isOver() && round < ROUND_LIMIT) {
    openRound(run, ++round, turnOrder[0], dice);
    if (run.events.length > 0) {
      takeStock();
      yield report(round);
    }
    for (const entry of turnOrder) {
      if (isOver() || !isActive(run, entry)) continue;
      setClock(run, round, entry.ship);
      const enemies = left.filter(({ side }) => side !== entry.side);
      takeTurn(run, entry, enemies, dice);
      takeStock();
      yield report(round);
    }
  }
  const { result } = scoreOf(run.battle);
  if (result) return { winner: result.winner ?? undefined, rounds: result.round };
  return { winner: isOver() ? left[0]?.side : undefined, rounds: round };
}

export interface ShipSetup {
  readonly game: "ship";
  readonly start: Battle;
  readonly entries: readonly Entry[];
}

export interface ShipMatchup extends Matchup {
  readonly setup: ShipSetup;
  readonly start: Battle;
  readonly entries: readonly Entry[];
}

export function shipMatchup(start: Battle, entries: readonly Entry[]): ShipMatchup {
  return {
    setup: { game: "ship", start, entries },
    start,
    entries,
    sides: [...new Set(entries.map(({ side }) => side))],
    play: (dice) => shipFight(start, entries, dice),
  };
}
