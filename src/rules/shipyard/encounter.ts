import { seededDice } from "../core/dice.ts";
import { range } from "../core/numbers.ts";
import type { Ship, Space } from "../ship/battle.ts";
import { ratingOf, strengthOf } from "./rating.ts";

/** Named as the simulator's verdicts are. */
export const DIFFICULTIES = ["easy", "fair", "hard", "deadly"] as const;
export type Difficulty = (typeof DIFFICULTIES)[number];

/** The enemy's strength, as a share of the players'. */
const SHARES: Readonly<Record<Difficulty, number>> = { easy: 0.6, fair: 0.82, hard: 1, deadly: 1.3 };
const TOLERANCE = 0.08;
const MOST_SHIPS = 12;
const ORDER_SEED = 1;

export interface Request {
  readonly players: readonly Ship[];
  /** The enemies that are there already, and count towards the difficulty. */
  readonly present: readonly Ship[];
  readonly samples: readonly Ship[];
  readonly space: Pick<Space, "ground">;
  readonly difficulty: Difficulty;
  /** Each next seed gives another force, until all have been seen. */
  readonly seed: number;
}

export interface Group {
  readonly ship: Ship;
  readonly rating: number;
  readonly count: number;
}

export interface Encounter {
  /** Empty when no ship would bring the enemy nearer to the strength wanted. */
  readonly force: readonly Group[];
  /** With those present. */
  readonly strength: number;
  readonly wanted: number;
  readonly isOnTarget: boolean;
  /** How many forces there are to choose from. */
  readonly choices: number;
}

/** A raid needs ships that can come to the fight, and hurt. */
function canRaid(ship: Ship, { ground }: Request["space"]): boolean {
  return ship.kind !== "structure" && (ground !== null || !ship.grounded) && ratingOf(ship) > 0;
}

/** Every force of one or two kinds of ship, the stronger kind first. */
function forcesOf(samples: readonly Ship[]): Group[][] {
  const kinds = samples
    .map((ship) => ({ ship, rating: ratingOf(ship) }))
    .sort((one, other) => other.rating - one.rating);
  return kinds.flatMap((kind, index) =>
    range(1, MOST_SHIPS).flatMap((count) => {
      const escorts = kinds
        .slice(index + 1)
        .flatMap((escort) => range(1, MOST_SHIPS - count).map((count) => ({ ...escort, count })));
      return [[{ ...kind, count }], ...escorts.map((escort) => [{ ...kind, count }, escort])];
    }),
  );
}

export function shipsOf(force: readonly Group[]): Ship[] {
  return force.flatMap(({ ship, count }) => range(1, count).map(() => ship));
}

export function proposeEncounter({ players, present, samples, space, difficulty, seed }: Request): Encounter {
  const wanted = Math.round(SHARES[difficulty] * strengthOf(players.map(ratingOf)));
  const [there, dice] = [present.map(ratingOf), seededDice(ORDER_SEED)];
  const measured = (force: readonly Group[]) => {
    const strength = strengthOf([...there, ...force.flatMap(({ rating, count }) => Array<number>(count).fill(rating))]);
    const miss = Math.abs(strength - wanted);
    return { force, strength, miss, isOnTarget: miss <= TOLERANCE * wanted };
  };
  const none = measured([]);
  const raiders = none.isOnTarget ? [] : samples.filter((ship) => canRaid(ship, space));
  // A GM who has no enemy yet is better served by one that is too strong than by none.
  const options = [...(there.length > 0 ? [none] : []), ...forcesOf(raiders).map(measured)];
  const fitting = options
    .filter(({ isOnTarget }) => isOnTarget)
    // Small forces are quicker to play, so they tend to come first.
    .map((option) => ({ ...option, rank: shipsOf(option.force).length * dice(1000) }))
    .sort((one, other) => one.rank - other.rank);
  const choices = fitting.length > 0 ? fitting : options.sort((one, other) => one.miss - other.miss).slice(0, 1);
  const { force, strength, isOnTarget } = choices[seed % choices.length] ?? none;
  return { force, strength, wanted, isOnTarget, choices: choices.length };
}
