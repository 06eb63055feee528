import { expect, test } from "vitest";
import { makeDeck } from "../../../src/rules/decks/make.ts";
import { DECK_SIZES, DECK_STYLES } from "../../../src/rules/decks/plan.ts";
import { shifted } from "../../../src/rules/decks/shift.ts";
import { faultsOf } from "./survey.ts";

test("1,000 seeds give decks that are connected, lawful in all nine scenarios, free of overlaps, and all different", () => {
  const [layouts, styles] = [new Set(), new Set()];
  for (let seed = 0; seed < 1000; seed++) {
    const deck = makeDeck({ seed, size: DECK_SIZES[seed % 3], infestation: seed % 4 });
    expect(faultsOf(deck), `seed ${seed}`).toEqual([]);
    layouts.add(JSON.stringify(deck.walls));
    styles.add(deck.plan.style);
  }
  expect([layouts.size, styles.size]).toEqual([1000, DECK_STYLES.length]);
}, 200_000);

test("a deck stays sound through shift after shift, as more of it is seen", () => {
  for (let seed = 0; seed < 30; seed++) {
    let deck = makeDeck({ seed, size: DECK_SIZES[seed % 3], infestation: 2 });
    for (const every of [5, 3, 2]) {
      const seen = [...deck.plan.rooms, ...deck.plan.corridors].filter((_, index) => (index + seed) % every === 0);
      const { shifts } = deck.plan;
      deck = shifted(
        deck,
        seen.map(({ id }) => id),
        [],
        seed,
      );
      expect([deck.plan.shifts, faultsOf(deck)], `seed ${seed}, one in ${every}`).toEqual([shifts + 1, []]);
    }
  }
}, 200_000);
