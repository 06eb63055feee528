import type { Manoeuvre } from "../../rules/ship/commands.ts";
import type { ShipData } from "../../rules/ship/schema.ts";
import { wordingOf } from "../../rules/ship/wording.ts";
import { text } from "../text.ts";

/** A compartment's name, or its number when it has none. */
export function compartmentName({ compartments }: Pick<ShipData, "compartments">, id: string): string {
  const index = Math.max(
    0,
    compartments.findIndex((compartment) => compartment.id === id),
  );
  return compartments[index]?.name || text("ship.unnamedCompartment", { number: index + 1 });
}

export function manoeuvreText(manoeuvre: Manoeuvre): string {
  return text(...wordingOf(manoeuvre));
}
