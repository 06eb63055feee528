import { Dice, Parser } from "@dice-roller/rpg-dice-roller";
import { roll, seededDice, sumOf } from "../src/rules/core/dice.ts";
import { race, type Benchmark } from "./benchmark.ts";

const ROLLS = 1000;

/** Both sides throw 4d10, keep every face and add them up. The peer's dice are called with no formula around them. */
export const dice: Benchmark = {
  name: "Recorded dice against rpg-dice-roller",
  target: { atLeast: 10 },
  run() {
    const parsed: unknown = Parser.parse("4d10")[0];
    if (!(parsed instanceof Dice.StandardDice)) throw new Error("rpg-dice-roller did not read the formula as dice");
    const seeded = seededDice(1);
    const ours = () => {
      let total = 0;
      for (let count = 0; count < ROLLS; count++) total += sumOf(roll(seeded, 4, 10));
      return total;
    };
    const peer = () => {
      let total = 0;
      for (let count = 0; count < ROLLS; count++) total += parsed.roll().value;
      return total;
    };
    return race(ours, peer, ROLLS);
  },
};
