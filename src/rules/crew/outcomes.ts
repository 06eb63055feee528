import { range } from "../core/numbers.ts";
import type { CrewRules } from "./schema.ts";
import type { Outcome } from "./vocabulary.ts";

/** C1 and C2. */
export function outcomeUnder({ strictStyle }: CrewRules, total: number): Outcome {
  if (Number.isNaN(total)) throw new RangeError("A total must be a number");
  if (total >= (strictStyle ? 13 : 12)) return "style";
  if (total >= 10) return "success";
  return total >= 7 ? "cost" : "miss";
}

/** What a total comes to by default: a cost from 7, a success from 10, style from 12. */
export function outcome(total: number): Outcome {
  return outcomeUnder({ strictStyle: false }, total);
}

/** The exact chance of each outcome on 2d6 plus a bonus. */
export function oddsOf(rules: CrewRules, bonus: number): Record<Outcome, number> {
  const outcomes = range(1, 6).flatMap((one) => range(1, 6).map((other) => outcomeUnder(rules, one + other + bonus)));
  const chance = (wanted: Outcome) => outcomes.filter((each) => each === wanted).length / outcomes.length;
  return { miss: chance("miss"), cost: chance("cost"), success: chance("success"), style: chance("style") };
}
