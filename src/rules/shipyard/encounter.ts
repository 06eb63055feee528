import { seededDice } from "../core/dice.ts";
import { clamp, range } from "../core/numbers.ts";
import type { Ship, Space } from "../ship/battle.ts";
import { ratingOf, strengthOf } from "./rating.ts";

/** Named as the simulator's verdicts are. */
export const DIFFICULTIES = ["easy", "fair", "hard", "deadly"] as const;
export type Difficulty = (typeof DIFFICULTIES)[number];

/** The enemy's strength, as a share of the players'. */
const SHARES: Readonly<Record<Difficulty, number>> = { easy: 0.66, fair: 0.84, hard: 1, deadly: 1.3 };
/** What a force's crews add to each skill. It fills the gaps between the ratings of the samples. */
const CREWS = { green: -15, regular: 0, veteran: 15 };
export type Crew = keyof typeof CREWS;
const MOST_SKILL = 200;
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
  /** A sample, with the skills of its crew. */
  readonly ship: Ship;
  readonly crew: Crew;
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

/** A raid needs ships that can come to the fight and hurt, with more than a merchant's point defence. */
function canRaid(ship: Ship, { ground }: Request["space"]): boolean {
  const isWarship = ship.kind !== "structure" && ship.weapons.some(({ trait }) => trait !== "pointDefence");
  return isWarship && (ground !== null || !ship.grounded) && ratingOf(ship) > 0;
}

/** A crew neither gains nor loses its Command station (T11). */
function crewed(ship: Ship, crew: Crew): Ship {
  const { piloting, gunnery, engineering, command } = ship.skills;
  const shifted = (skill: number) => skill && clamp(skill + CREWS[crew], 1, MOST_SKILL);
  const skills = { piloting: shifted(piloting), gunnery: shifted(gunnery), engineering: shifted(engineering) };
  return { ...ship, skills: { ...skills, command: shifted(command) } };
}

/** Every force of one or two kinds of ship that is not far too strong, the stronger kind first. */
function forcesOf(samples: readonly Ship[], crew: Crew, wanted: number): Group[][] {
  const kinds = samples
    .map((sample) => crewed(sample, crew))
    .map((ship) => ({ ship, crew, rating: ratingOf(ship) }))
    .sort((one, other) => other.rating - one.rating);
  const groupsOf = (kind: Omit<Group, "count">, most: number) =>
    range(1, Math.min(most, Math.ceil((2 * wanted) / kind.rating))).map((count) => ({ ...kind, count }));
  return kinds.flatMap((kind, index) =>
    groupsOf(kind, MOST_SHIPS).flatMap((group) => {
      const escorts = kinds.slice(index + 1).flatMap((escort) => groupsOf(escort, MOST_SHIPS - group.count));
      return [[group], ...escorts.map((escort) => [group, escort])];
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
  const forces = (["regular", "green", "veteran"] as const).flatMap((crew) => forcesOf(raiders, crew, wanted));
  // A GM who has no enemy yet is better served by one that is too strong than by none.
  const options = [...(there.length > 0 ? [none] : []), ...forces.map(measured)];
  const fitting = options
    .filter(({ isOnTarget }) => isOnTarget)
    // Small forces are quicker to play, so they tend to come first.
    .map((option) => ({ ...option, rank: shipsOf(option.force).length * dice(1000) }))
    .sort((one, other) => one.rank - other.rank);
  const choices = fitting.length > 0 ? fitting : options.sort((one, other) => one.miss - other.miss).slice(0, 1);
  const { force, strength, isOnTarget } = choices[seed % choices.length] ?? none;
  return { force, strength, wanted, isOnTarget, choices: choices.length };
}
