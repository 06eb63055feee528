import type { Score } from "../../rules/core/modifiers.ts";
import type { Event, ModifierSource, Test } from "../../rules/ship/events.ts";
import { breakdownOf, diceOf, type Breakdown, type Reader, type Tag, type Tellers } from "../core/cards.ts";
import { joined, say, signed, type KeyUnder, type Params, type Text } from "../core/text.ts";

// What the tellers of a ship's events share.

/** One event's telling to one user. */
export interface Telling {
  readonly reader: Reader;
  /** Whether the user is shown the ship's numbers (S37). */
  readonly known: boolean;
  readonly isSquadron: boolean;
  readonly group: string;
  /** The last fault or repair aboard the same ship, earlier on the card. */
  readonly cause: () => Event | undefined;
  /** Says one of the sentences about an event, which all know the ship's name. */
  readonly told: (key: KeyUnder<"event">, params?: Params) => Text;
  readonly label: (part: string) => string;
}

export type SomeTellers = Partial<Tellers<Event, Telling>>;

export function scoreOf(reader: Reader, ship: string, label: Text, score: Score<ModifierSource>): Breakdown {
  if (!reader.knows(ship)) return diceOf(label, score.roll);
  return breakdownOf(label, score, ({ source, of }) => {
    if (source === "gm") return of || say("card.gmModifier");
    return say(`modifier.${source}`, of === undefined ? {} : { name: reader.label(ship, of) });
  });
}

export function testOf(reader: Reader, ship: string, test: Test): Breakdown {
  return scoreOf(reader, ship, say("card.against", { difficulty: test.difficulty }), test);
}

export function outcomeTag({ success }: Test): Tag {
  return success ? { text: say("outcome.success"), tone: "good" } : { text: say("card.failed"), tone: "bad" };
}

export function changeText(pool: "shield" | "armour" | "hull", by: number): Text {
  return joined([say(`ship.${pool}`), signed(by)]);
}
