import { existsSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { mass } from "../../../src/rules/index.ts";

const TABLES = "../shared/rules/mass-tables.md";
const diceIn = (formula: string) =>
  [...formula.matchAll(/(\d*)d(\d+)/g)].flatMap(([, count, sides]) => Array(Number(count || 1)).fill(Number(sides)));

describe.skipIf(!existsSync(TABLES))("the reference tables (skipped when ../shared is absent)", () => {
  const cells = (pattern: RegExp) => [...readFileSync(TABLES, "utf8").matchAll(pattern)].map((match) => match.slice(1));

  it("M1 gives the dice of steps 1 to 40", () => {
    const steps = cells(/\| (\d+) \| (\d?d\d[d\d+]*)(?:−(\d))? (?=\|)/g);
    expect(steps).toHaveLength(40);
    for (const [step, formula, less] of steps) {
      expect(mass.stepDice(Number(step))).toEqual({ dice: diceIn(formula), modifier: less ? -less : 0 });
    }
  });

  it("M1 gives the level of every total against difficulties 2 to 40", () => {
    const rows = cells(/^\| (\d+) \| (?:–|≤(\d+)) \| (\d+) \| (\d+) \| (\d+) \|/gm).map((row) =>
      row.map((cell) => Number(cell ?? 0)),
    );
    expect(rows).toHaveLength(39);
    const levels = ["poor", "failure", "average", "good", "excellent", "extraordinary"];
    for (const [difficulty, poor, ...better] of rows) {
      for (let total = 1; total < 80; total++) {
        const reached = [poor + 1, difficulty, ...better].filter((least) => total >= least).length;
        expect(mass.successLevel(total, difficulty)).toBe(levels[reached]);
      }
    }
  });
});

it.each([
  [41, "2d20+d10+d8+2d6"],
  [47, "2d20+2d10+2d8+d4"],
  [58, "3d20+2d10+2d8+d4"],
  [100, "4d20+6d10+4d8"],
])("step %i is %s", (step, formula) => {
  expect(mass.stepDice(step).dice).toEqual(diceIn(formula));
});

it("M1, M20 carry on past both ends of the tables, and refuse what is not whole", () => {
  expect(mass.stepDice(-3)).toEqual({ dice: [4], modifier: -2 });
  expect([1, 2].map((total) => mass.successLevel(total, -5))).toEqual(["failure", "average"]);
  expect([37, 38, 61, 62, 80].map((total) => mass.successLevel(total, 50))).toEqual([
    "poor",
    "failure",
    "average",
    "good",
    "extraordinary",
  ]);
  expect(() => mass.stepChance(2.5, 4)).toThrow(/step must be a whole number/);
  expect(() => mass.successLevel(3, NaN)).toThrow(/difficulty/);
});

it("M20 stepChance equals a walk through every way that the dice can fall", () => {
  const reaches = ([sides, ...rest]: number[], needed: number): number => {
    if (needed <= 0 || !sides) return Number(needed <= 0);
    let chance = reaches([sides, ...rest], needed - sides);
    for (let face = 1; face < sides; face++) chance += reaches(rest, needed - face);
    return chance / sides;
  };
  for (let step = 1; step <= 26; step++) {
    const { dice, modifier } = mass.stepDice(step);
    for (const difficulty of [2, 3, 4, 7, 12, 21, 40]) {
      const allOnes =
        dice.length > 1 && dice.length >= difficulty ? dice.reduce((chance, sides) => chance / sides, 1) : 0;
      expect(mass.stepChance(step, difficulty)).toBeCloseTo(reaches(dice, difficulty - modifier) - allOnes, 10);
    }
  }
});
