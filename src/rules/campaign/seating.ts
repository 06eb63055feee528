import { refusers, type Refusal } from "../core/protocol.ts";
import type { Seat, ShipData } from "../ship/schema.ts";
import { postCount } from "../ship/stations.ts";
import type { Station } from "../ship/vocabulary.ts";

export const SEAT_REFUSALS = { stationFull: null } as const;

/** The ship's seats with a character at a station, and at no other aboard. */
export function seated(ship: ShipData, character: string, station: Station): readonly Seat[] | Refusal {
  if (ship.seats.some((seat) => seat.character === character && seat.station === station)) return ship.seats;
  const others = ship.seats.filter((seat) => seat.character !== character);
  const isFull = others.filter((seat) => seat.station === station).length >= postCount(ship, station);
  const [refusal] = isFull ? refusers(SEAT_REFUSALS).refuse("stationFull", { station }) : [];
  return refusal ?? [...others, { character, station, approach: "" }];
}
