import type { Event } from "../../rules/ship/events.ts";
import type { Reader } from "../core/cards.ts";
import { listOf, say } from "../core/text.ts";
import { sideText, winnerText } from "./side-names.ts";
import type { SomeTellers } from "./telling.ts";

// What is told of a fight as a whole, and of the ships that come into it or leave it.

/** Whether an event is told even to those who do not see its ship, whose token is hidden just before it or after. */
export function isAnnounced(event: Event, reader: Reader): boolean {
  if (event.type !== "standingChanged") return ["arrived", "roundScored", "fightDecided"].includes(event.type);
  // One that the GM had hidden leaves as secretly as it stayed.
  return (event.standing === "withdrawn" || event.standing === "escaped") && !reader.subject(event.ship)?.hidden;
}

export const FIGHT_TELLERS = {
  standingChanged({ standing }, { known, told }) {
    const text = told(`standing.${standing}`);
    return standing === "waiting" ? known && { tone: "note", text } : { text };
  },
  arrived: (_event, { told }) => ({ text: told("arrived") }),
  scoreOpened: () => false,
  roundScored(event) {
    const sides = event.holders.map((side) => sideText(side, event.sides));
    return sides.length > 0 && { text: say("event.roundScored", { round: event.round, sides: listOf(sides) }) };
  },
  fightDecided: (event) => [
    { tone: "title", text: winnerText(event.result, event.sides) },
    { text: say(`event.decided.${event.result.reason}`, { round: event.result.round }) },
  ],
} satisfies SomeTellers;
