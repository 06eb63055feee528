import { isAboard } from "../boarding/deck.ts";
import { record } from "../core/rule-set.ts";
import { areaAt } from "../decks/plan.ts";
import { areasOf, partyOf, type Expedition } from "./expedition.ts";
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
    record(log, { type: "shifted", kept, seed: log.dice(SEEDS) });
    const remade = areasOf(log.state.deck).filter(({ id }) => !kept.includes(id));
    const spots = spotsFor(
      remade,
      carried.map(({ at }) => at),
    );
    carried.forEach(({ id, at }, index) => record(log, { type: "moved", token: id, to: spots[index] ?? at }));
    stockAll(log);
    lookAround(log);
  },
};
