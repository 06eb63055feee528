import { expect, it } from "vitest";
import { pick, roll, rollsIn, seededDice } from "../../../src/rules/core/dice.ts";
import { rollScore } from "../../../src/rules/core/modifiers.ts";
import { scripted } from "../fixture.ts";

it("keeps a score's faces and modifiers beside its total", () => {
  const modifiers = [{ source: "skill", value: -3 }];
  expect(rollScore(scripted("d6:2,5").dice, 2, 6, modifiers)).toEqual({
    roll: { sides: 6, faces: [2, 5] },
    modifiers,
    total: 4,
  });
});

it("picks with a die only when there is a choice", () => {
  expect(pick(scripted().dice, [])).toBeUndefined();
  expect(pick(scripted().dice, ["only"])).toBe("only");
  expect(pick(scripted("d3:3").dice, ["one", "two", "three"])).toBe("three");
});

it("repeats seeded dice for a seed, and only for that seed", () => {
  expect(roll(seededDice(7), 20, 100)).toEqual(roll(seededDice(7), 20, 100));
  expect(roll(seededDice(7), 20, 100)).not.toEqual(roll(seededDice(8), 20, 100));
});

it("shows every face about as often, even on the first throw of neighbouring seeds", () => {
  const faces = Array.from({ length: 1200 }, (_, seed) => seededDice(seed)(6));
  expect(new Set(faces)).toEqual(new Set([1, 2, 3, 4, 5, 6]));
  for (const face of new Set(faces)) {
    expect(Math.abs(faces.filter((each) => each === face).length - 200)).toBeLessThan(50);
  }
});

it("finds the rolls in events, in order", () => {
  const [first, second] = [6, 8].map((sides) => ({ sides, faces: [1] }));
  expect(rollsIn([{ test: { roll: first }, flown: null }, { roll: second }])).toEqual([first, second]);
});
