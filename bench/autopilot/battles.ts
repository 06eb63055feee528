import { readyBattles } from "../../scripts/battles.ts";
import { autopilot, type Pilot } from "../../src/rules/autopilot/pilot.ts";
import { matchupOf } from "../../src/rules/autopilot/scenario-matchup.ts";
import { shipFight, type ShipMatchup } from "../../src/rules/autopilot/ship-matchup.ts";
import { seededDice } from "../../src/rules/core/dice.ts";
import { requireShip, type Battle, type Ship } from "../../src/rules/ship/battle.ts";

// The ready battles, played by the whole pilot or with one side's pilot denied some of the tactics.

/** A pilot that is shown its own ship, and its map, with something taken away. The fight itself is unchanged. */
function denied(change: Partial<Ship>, space: Partial<Battle["space"]> = {}): Pilot {
  const shown = (battle: Battle, id: string): Battle => ({
    ...battle,
    space: { ...battle.space, ...space },
    ships: { ...battle.ships, [id]: { ...requireShip(battle, id), ...change } },
  });
  return ({ look, give }, given) => autopilot({ look: () => shown(look(), given.ship), give }, given);
}

const withoutCrew: Pilot = (controls, given) => {
  const { skills } = requireShip(controls.look(), given.ship);
  return denied({ divertsPower: false, seats: [], skills: { ...skills, command: 0 } })(controls, given);
};

/** A ship that keeps to the ground where there is none has no other altitude to go to. */
export const HANDICAPS = { altitude: denied({ grounded: true }, { ground: null }), crew: withoutCrew };
export type Handicap = keyof typeof HANDICAPS;

export function readyMatchups(): [string, ShipMatchup][] {
  return Object.entries(readyBattles()).map(([name, scenario]) => {
    const matchup = matchupOf(scenario);
    if (!("start" in matchup)) throw new Error(`The battle "${name}" is no ship fight: ${JSON.stringify(matchup)}`);
    return [name, matchup];
  });
}

export interface Tally {
  /** The fights won and lost by the side in question. */
  wins: number;
  losses: number;
  draws: number;
  rounds: number;
  /** Every ship's turns, and those in which it changed altitude. */
  turns: number;
  climbs: number;
}

const COUNTS = ["wins", "losses", "draws", "rounds", "turns", "climbs"] as const;

export function pooled(tallies: readonly Tally[]): Tally {
  const sum = { wins: 0, losses: 0, draws: 0, rounds: 0, turns: 0, climbs: 0 };
  for (const tally of tallies) for (const key of COUNTS) sum[key] += tally[key];
  return sum;
}

export interface Trial {
  readonly runs: number;
  readonly firstSeed: number;
}

/** Plays a battle with the seeds from `firstSeed` up, for one side. Its enemies have the handicap. A refused command throws. */
export function tallyOf({ start, entries }: ShipMatchup, side: string, trial: Trial, handicap?: Handicap): Tally {
  const players = entries.map((entry) =>
    handicap && entry.side !== side ? { ...entry, pilot: HANDICAPS[handicap] } : entry,
  );
  const tally = pooled([]);
  for (let run = 0; run < trial.runs; run++) {
    const fight = shipFight(start, players, seededDice(trial.firstSeed + run));
    let turn = fight.next();
    for (; !turn.done; turn = fight.next()) {
      const { events } = turn.value;
      if (events.some(({ type }) => type === "turnStarted")) tally.turns++;
      if (events.some((event) => event.type === "manoeuvred" && event.flown?.kind === "climb")) tally.climbs++;
    }
    const { winner, rounds } = turn.value;
    tally[winner === undefined ? "draws" : winner === side ? "wins" : "losses"]++;
    tally.rounds += rounds;
  }
  return tally;
}

export const winShare = ({ wins, losses }: Tally) => wins / (wins + losses);
export const inPercent = (share: number) => `${Math.round(100 * share)}%`;
