import type { CrewData } from "../crew/schema.ts";
import { APPROACHES, type Approach } from "../crew/vocabulary.ts";
import type { Officer } from "../ship/battle.ts";
import type { Seat } from "../ship/schema.ts";
import type { Station } from "../ship/vocabulary.ts";

// Crew → Ship: characters at a ship's stations.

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
