import { isAboard } from "../boarding/deck.ts";
import { middleOf } from "../boarding/geometry.ts";
import { groupedBy } from "../core/groups.ts";
import { record } from "../core/rule-set.ts";
import { boxAround } from "../decks/outline.ts";
import { areaAt, roomAt } from "../decks/plan.ts";
import { shifted } from "../decks/shift.ts";
import { areasOf, partyOf, roomIn, type Expedition } from "./expedition.ts";
import { checkPeace, refuseIf, type Rule } from "./refusals.ts";
import { lookAround } from "./sight.ts";
import { stockAll } from "./stocking.ts";
import { spotsFor } from "./walking.ts";

const SEEDS = 1_000_000;

/** What has been seen, and wherever a character stands. */
function keptIn(state: Expedition): string[] {
  const occupied = partyOf(state).flatMap(({ at }) => areaAt(state.deck, at)?.id ?? []);
  return [...new Set([...state.seen, ...occupied])];
}

export const shift: Rule<"shift"> = {
  givenBy: "gm",
  check(state) {
    const kept = keptIn(state);
    return [
      ...checkPeace(state),
      ...refuseIf(
        state.deck.plan?.rooms.every(({ id }) => kept.includes(id)),
        "allSeen",
      ),
    ];
  },
  resolve(log) {
    const [{ deck, figures }, kept] = [log.state, keptIn(log.state)];
    const carried = figures.filter(({ at }) => isAboard(deck, at) && !kept.includes(areaAt(deck, at)?.id ?? ""));
    const seed = log.dice(SEEDS);
    if (shifted(deck, kept, [], seed) === deck) return record(log, { type: "shiftFailed" });
    record(log, { type: "shifted", kept, seed });
    const remade = areasOf(log.state.deck).filter(({ id }) => !kept.includes(id));
    // Whoever is in a room that has a name goes with it. The others land on the nearest floor.
    for (const [id, own] of groupedBy(carried, ({ at }) => roomIn(log.state, roomAt(deck, at)?.id ?? "")?.id ?? "")) {
      const home = roomIn(log.state, id);
      const wishes = own.map(({ at }) => (home ? middleOf(boxAround(home.outline)) : at));
      const spots = spotsFor(home ? [home] : remade, wishes);
      own.forEach(({ id, at }, index) => record(log, { type: "moved", token: id, to: spots[index] ?? at }));
    }
    stockAll(log);
    lookAround(log);
  },
};
