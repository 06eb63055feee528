import { neighboursOf } from "./compartments.ts";
import type { Compartment, ShipData } from "./schema.ts";

type Layout = Pick<ShipData, "compartments">;

export function withoutCompartment({ compartments }: Layout, id: string): Compartment[] {
  return compartments
    .filter((compartment) => compartment.id !== id)
    .map((compartment) => ({ ...compartment, neighbours: compartment.neighbours.filter((other) => other !== id) }));
}

/** Joins two compartments that are apart, and parts two that touch. */
export function withNeighboursToggled(ship: Layout, one: string, other: string): Compartment[] {
  const touch = neighboursOf(ship, one).some(({ id }) => id === other);
  return ship.compartments.map((compartment) => {
    if (compartment.id !== one && compartment.id !== other) return compartment;
    const partner = compartment.id === one ? other : one;
    const rest = compartment.neighbours.filter((id) => id !== partner);
    return { ...compartment, neighbours: touch ? rest : [...rest, partner] };
  });
}
