import type { EventOf } from "../../rules/ship/events.ts";
import type { Reader } from "../core/cards.ts";

function isShot(event: object): event is EventOf<"fired"> {
  return "type" in event && event.type === "fired";
}

/** A card's first shot whose two ends the reader sees. */
export function shotSeenBy(reader: Reader): EventOf<"fired"> | undefined {
  const events: readonly object[] = reader.events;
  return events.filter(isShot).find(({ ship, target }) => reader.sees(ship) && reader.sees(target));
}
