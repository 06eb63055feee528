import type { Ship } from "./battle.ts";
import { compartmentAt, neighboursOf, type Layout } from "./compartments.ts";
import { piecesOf } from "./performance.ts";
import type { Compartment, Effect, Piece, ShipData } from "./schema.ts";
import { stationsOf } from "./stations.ts";
import type { Station } from "./vocabulary.ts";

// Editing a ship's compartments on its sheet.

/** What deleting a compartment does. One neighbour, the heir, takes all that it held and all that it touched. */
export interface Removal {
  readonly heir: string;
  readonly pieces: readonly Piece[];
  readonly stations: readonly Station[];
  readonly effects: readonly Effect[];
  /** The compartments that did not touch the heir before. */
  readonly joined: readonly string[];
  /** The ship's own data afterwards. Its pieces are stored apart. */
  readonly after: Pick<ShipData, "compartments" | "stations" | "effects">;
}

/** Undefined for a compartment that is already gone, and for a ship's last. */
export function removalOf(ship: Ship, id: string): Removal | undefined {
  const kept = ship.compartments.filter((compartment) => compartment.id !== id);
  const neighbours = neighboursOf(ship, id).map((neighbour) => neighbour.id);
  const heir = neighbours[0] ?? kept[0]?.id;
  if (heir === undefined || kept.length === ship.compartments.length) return undefined;

  const isInside = (compartment: string) => compartmentAt(ship, compartment) === id;
  const moved = (compartment: string) => (isInside(compartment) ? heir : compartment);
  const joined = neighbours.slice(1).filter((other) => !touch(ship, heir, other));
  const { helm, gun, engineering, command } = ship.stations;
  return {
    heir,
    joined,
    pieces: piecesOf(ship).filter(({ compartment }) => isInside(compartment)),
    stations: stationsOf(ship).filter((station) => isInside(ship.stations[station])),
    effects: ship.effects.filter(({ compartment }) => isInside(compartment)),
    after: {
      compartments: kept.map((each) => ({
        ...each,
        neighbours: [...each.neighbours.filter((other) => other !== id), ...(each.id === heir ? joined : [])],
      })),
      stations: { helm: moved(helm), gun: moved(gun), engineering: moved(engineering), command: moved(command) },
      effects: ship.effects.map((effect) => ({ ...effect, compartment: moved(effect.compartment) })),
    },
  };
}

/** A new compartment touches the last. */
export function withCompartment({ compartments }: Layout, id: string): Compartment[] {
  return [...compartments, { id, name: "", neighbours: compartments.slice(-1).map((last) => last.id), sealed: false }];
}

function touch(ship: Layout, one: string, other: string): boolean {
  return neighboursOf(ship, one).some(({ id }) => id === other);
}

/** Joins two compartments that are apart, and parts two that touch. */
export function withNeighboursToggled(ship: Layout, one: string, other: string): Compartment[] {
  return ship.compartments.map((compartment) => {
    if (compartment.id !== one && compartment.id !== other) return compartment;
    const partner = compartment.id === one ? other : one;
    const rest = compartment.neighbours.filter((id) => id !== partner);
    return { ...compartment, neighbours: touch(ship, one, other) ? rest : [...rest, partner] };
  });
}

/** The compartments to which no chain of neighbours leads from the first. */
export function cutOffCompartments(ship: Layout): Compartment[] {
  const reached = new Set(ship.compartments.slice(0, 1));
  for (const { id } of reached) for (const neighbour of neighboursOf(ship, id)) reached.add(neighbour);
  return ship.compartments.filter((compartment) => !reached.has(compartment));
}
