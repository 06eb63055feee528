import { refusers, type Refusal } from "../core/protocol.ts";
import type { CrewData } from "../crew/schema.ts";
import { APPROACHES, type Approach } from "../crew/vocabulary.ts";
import type { Officer } from "../ship/battle.ts";
import type { Seat, ShipData } from "../ship/schema.ts";
import { postCount } from "../ship/stations.ts";
import type { Station } from "../ship/vocabulary.ts";

// Crew → Ship: characters at a ship's stations.

export const SEAT_REFUSALS = { stationFull: null } as const;

const USUAL_APPROACH: Readonly<Record<Station, Approach>> = {
  helm: "quick",
  gun: "careful",
  engineering: "clever",
  command: "flashy",
};

export function approachAt({ station, approach }: Seat): Approach {
  return APPROACHES.find((known) => known === approach) ?? USUAL_APPROACH[station];
}

/** The officer that a seated character makes. The standing crew stands in for one who is gone, dying or dead. */
export function officerAt(seat: Seat, character: CrewData | undefined): Officer | undefined {
  if (character?.fate !== "alive") return undefined;
  const skill = 20 + 10 * character.approaches[approachAt(seat)];
  return { id: seat.character, station: seat.station, skill, resources: character.resources };
}

/** The ship's seats with a character at a station, and at no other aboard. */
export function seated(ship: ShipData, character: string, station: Station): readonly Seat[] | Refusal {
  if (ship.seats.some((seat) => seat.character === character && seat.station === station)) return ship.seats;
  const others = ship.seats.filter((seat) => seat.character !== character);
  const isFull = others.filter((seat) => seat.station === station).length >= postCount(ship, station);
  const [refusal] = isFull ? refusers(SEAT_REFUSALS).refuse("stationFull", { station }) : [];
  return refusal ?? [...others, { character, station, approach: "" }];
}
