import { appendFileSync, readFileSync } from "node:fs";
import * as z from "zod";
import { seededDice } from "../../src/rules/core/dice.ts";
import type { Shape } from "../../src/rules/core/fields.ts";
import { range } from "../../src/rules/core/numbers.ts";
import { wholeShipSchema } from "../../src/rules/ship/battle.ts";
import { exactRatingOf, ratingOf } from "../../src/rules/shipyard/rating.ts";
import { WEIGHTS, type Weights } from "../../src/rules/shipyard/weights.ts";
import { designRated, fights, randomDesign } from "./designs.ts";

// `fit.ts FILE FIRST LAST` adds a duel to the file for each of those seeds, which must stay below the benchmark's.
// `fit.ts FILE` prints the weights that best predict the file's duels.

/** Ratings further apart than this teach little. */
const SPREAD = 1.35;
/** How firmly a weight stays where it is when the duels say little of it. */
const INERTIA = 2;
const STEPS = [1.4, 1.4, 1.2, 1.2, 1.1, 1.1, 1.04];

const duelSchema = z.object({ one: wholeShipSchema, other: wholeShipSchema, wins: z.number(), losses: z.number() });
type Duel = Shape<typeof duelSchema>;

function duelOf(seed: number): Duel | undefined {
  const dice = seededDice(seed);
  const one = randomDesign(dice);
  const other = designRated(ratingOf(one) / SPREAD, ratingOf(one) * SPREAD, () => randomDesign(dice));
  return other && { one, other, ...fights([one], [other], 1, dice) };
}

/** The log loss, where the odds of a win are the ratio of the ratings to the power `slope`. */
function lossOf(duels: readonly Duel[], { slope, ...weights }: Weights & { readonly slope: number }): number {
  return duels.reduce((loss, { one, other, wins, losses }) => {
    const odds = (exactRatingOf(one, weights) / exactRatingOf(other, weights)) ** slope;
    return loss + wins * Math.log1p(1 / odds) + losses * Math.log1p(odds);
  }, 0);
}

function fit(duels: readonly Duel[]) {
  let best = { slope: 4, ...WEIGHTS };
  let [lowest, drift] = [lossOf(duels, best), new Map<string, number>()];
  console.log(`${duels.length} duels. Loss before: ${(lowest / duels.length).toFixed(4)}`);
  for (const step of STEPS) {
    for (const [name, value] of Object.entries(best)) {
      for (const factor of [step, 1 / step]) {
        const tried = { ...best, [name]: Number((value * factor).toPrecision(3)) };
        const drifted = new Map(drift).set(name, (drift.get(name) ?? 0) + Math.log(factor));
        const loss = [...drifted.values()].reduce((sum, each) => sum + INERTIA * each ** 2, lossOf(duels, tried));
        if (loss >= lowest) continue;
        [best, lowest, drift] = [tried, loss, drifted];
        break;
      }
    }
  }
  console.log(`Loss after: ${(lossOf(duels, best) / duels.length).toFixed(4)}`, best);
}

const [file, first, last] = process.argv.slice(2);
if (!file) throw new Error("Name the file that holds the duels");
if (first) {
  for (const seed of range(Number(first), Number(last))) {
    const duel = duelOf(seed);
    if (duel) appendFileSync(file, `${JSON.stringify(duel)}\n`);
  }
} else {
  const lines = readFileSync(file, "utf8").trim().split("\n");
  fit(lines.map((line) => duelSchema.parse(JSON.parse(line))));
}
