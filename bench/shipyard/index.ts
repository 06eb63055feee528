import { seededDice, type Dice } from "../../src/rules/core/dice.ts";
import { range } from "../../src/rules/core/numbers.ts";
import type { Ship } from "../../src/rules/ship/battle.ts";
import { TRAITS, type Trait } from "../../src/rules/ship/vocabulary.ts";
import { ratingOf } from "../../src/rules/shipyard/rating.ts";
import type { Benchmark } from "../benchmark.ts";
import { designRated, fights, randomDesign, WEAPONS } from "./designs.ts";

/** Past the seeds on which the rating was fitted. */
const FIRST_SEED = 1_000_001;
const PAIRS = 100;
/** A pair goes to the design that wins more of these. */
const DUELS_A_PAIR = 9;
const DUELS_A_TRAIT = 200;
/** Ratings are whole numbers, so a ratio is met to within this. */
const LEEWAY = 0.02;
const PLAIN = WEAPONS.filter(({ trait }) => trait === "none");

/** Two designs, the first rated `ratio` times the second. */
function pairOf(ratio: number, first: () => Ship, second: () => Ship): [Ship, Ship] {
  const one = first();
  const other = designRated(ratingOf(one) / (ratio + LEEWAY), ratingOf(one) / (ratio - LEEWAY), second);
  return other ? [one, other] : pairOf(ratio, first, second);
}

/** Each of its weapons is as likely to have the trait as to be plain, and at least one has it. */
function designWith(trait: Trait, dice: Dice): Ship {
  const special = WEAPONS.filter((weapon) => weapon.trait === trait);
  const ship = randomDesign(dice, [...special.flatMap((weapon) => PLAIN.map(() => weapon)), ...PLAIN]);
  return !ship.squadron && ship.weapons.some((weapon) => weapon.trait === trait) ? ship : designWith(trait, dice);
}

function playPairs(count: number, duels: number, draw: (dice: Dice) => [Ship, Ship]) {
  const results = range(FIRST_SEED, FIRST_SEED + count - 1).map((seed) => {
    const dice = seededDice(seed);
    const [one, other] = draw(dice);
    return fights([one], [other], duels, dice);
  });
  const sum = (name: "wins" | "losses" | "draws") => results.reduce((total, result) => total + result[name], 0);
  const [wins, losses] = [sum("wins"), sum("losses")];
  return { results, share: wins / (wins + losses), detail: `${wins} duels won, ${losses} lost, ${sum("draws")} drawn` };
}

function traitAgainstPlain(trait: Trait): Benchmark {
  return {
    name: `Rating: share of decided duels won by the trait "${trait}" against plain ships of equal rating`,
    target: { atMost: 0.65 },
    run() {
      const draw = (dice: Dice) =>
        pairOf(
          1,
          () => designWith(trait, dice),
          () => randomDesign(dice, PLAIN),
        );
      const { share, detail } = playPairs(DUELS_A_TRAIT, 1, draw);
      return { ratio: share, detail };
    },
  };
}

const quarter: Benchmark = {
  name: "Rating: share of pairs of random designs won by the one rated a quarter higher",
  target: { atLeast: 0.85 },
  run() {
    const draw = (dice: Dice) =>
      pairOf(
        1.25,
        () => randomDesign(dice),
        () => randomDesign(dice),
      );
    const { results, detail } = playPairs(PAIRS, DUELS_A_PAIR, draw);
    const won = results.filter(({ wins, losses }) => wins > losses).length;
    return { ratio: won / PAIRS, detail: `${won} of ${PAIRS} pairs; ${detail}` };
  },
};

export const shipyardBenchmarks: readonly Benchmark[] = [
  quarter,
  ...TRAITS.filter((trait) => trait !== "none").map(traitAgainstPlain),
];
