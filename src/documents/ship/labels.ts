import type { Manoeuvre } from "../../rules/ship/commands.ts";
import type { ShipData } from "../../rules/ship/schema.ts";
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
  const side = (amount: number) => (amount > 0 ? "starboard" : "port");
  switch (manoeuvre.kind) {
    case "move": {
      const { ahead, sideways } = manoeuvre;
      const squares = { ahead: Math.abs(ahead), sideways: Math.abs(sideways), arc: side(sideways) };
      if (sideways !== 0) return text(ahead === 0 ? "manoeuvre.slide" : "manoeuvre.mixed", squares);
      return text(ahead > 0 ? "manoeuvre.advance" : "manoeuvre.reverse", squares);
    }
    case "turn":
      return text("manoeuvre.turn", { degrees: 45 * Math.abs(manoeuvre.steps), arc: side(manoeuvre.steps) });
    case "climb":
      return text(manoeuvre.levels > 0 ? "manoeuvre.climb" : "manoeuvre.dive", { count: Math.abs(manoeuvre.levels) });
    case "weave":
      return text("manoeuvre.weave", { ahead: manoeuvre.ahead });
    default:
      return text(`manoeuvre.${manoeuvre.kind}`);
  }
}
