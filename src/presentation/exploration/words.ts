import type { RoomName } from "../../rules/exploration/events.ts";
import type { Contents } from "../../rules/exploration/schema.ts";
import { sayUnder, type Text } from "../core/text.ts";

export const say = sayUnder("exploration");

export function roomLabel({ name, purpose }: RoomName): Text {
  return name || sayUnder("decks.purpose")(purpose);
}

export function findLabel({ name, count }: Contents["find"]): Text {
  const label = name || say("feature.find");
  return count > 1 ? say("counted", { name: label, count }) : label;
}
