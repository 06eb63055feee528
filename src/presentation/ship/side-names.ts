import type { Result, SideTerms } from "../../rules/ship/battlefield.ts";
import { say, type Text } from "../core/text.ts";

export type NamedSides = readonly Pick<SideTerms, "side" | "name">[];

/** What the table calls a side: its name in the objectives, or else a word for it, or else the side as it is written. */
export function sideText(side: string, sides: NamedSides = []): Text {
  const name = sides.find((each) => each.side === side)?.name;
  return name || (side === "friendly" || side === "hostile" ? say(`side.${side}`) : side);
}

/** Who won a fight, as a headline. */
export function winnerText({ winner }: Pick<Result, "winner">, sides?: NamedSides): Text {
  return winner === null ? say("event.drawn") : say("event.won", { side: sideText(winner, sides) });
}
