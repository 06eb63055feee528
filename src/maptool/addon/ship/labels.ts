import type { Manoeuvre } from "../../../rules/ship/commands.ts";
import { text } from "../text.ts";
import { crewFigure, type Berth, type Fleet } from "./fleet.ts";

/** The name of a weapon, a piece of equipment, a compartment or an officer. */
export function labelOf({ table }: Fleet, { ship, sheet }: Berth, part: string): string {
  const number = ship.compartments.findIndex(({ id }) => id === part) + 1;
  if (number > 0) return ship.compartments[number - 1]?.name || text("ship.unnamedCompartment", { number });
  return sheet.actor.items.find(({ id }) => id === part)?.name ?? crewFigure(table, part)?.name ?? "?";
}

function keyOf(flown: Manoeuvre): string {
  if (flown.kind === "climb") return flown.levels > 0 ? "climb" : "dive";
  if (flown.kind !== "move") return flown.kind;
  if (flown.sideways === 0) return flown.ahead > 0 ? "advance" : "reverse";
  return flown.ahead === 0 ? "slide" : "mixed";
}

export function manoeuvreText(flown: Manoeuvre): string {
  const { ahead, sideways, steps, levels } = { ahead: 0, sideways: 0, steps: 0, levels: 0, ...flown };
  return text(`manoeuvre.${keyOf(flown)}`, {
    ahead: Math.abs(ahead),
    sideways: Math.abs(sideways),
    degrees: 45 * Math.abs(steps),
    count: Math.abs(levels),
    arc: sideways + steps > 0 ? "starboard" : "port",
  });
}
