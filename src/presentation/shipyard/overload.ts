import type { Ship } from "../../rules/ship/battle.ts";
import { GEAR_KINDS, loadOf } from "../../rules/shipyard/slots.ts";
import { joined, say, type Text } from "../core/text.ts";

/** The warning for a ship whose gear is more than its slots hold (T17). */
export function overloadOf(ship: Ship): Text | undefined {
  const warnings = GEAR_KINDS.flatMap((kind) => {
    const count = loadOf(ship, kind).over;
    return count > 0 ? [say(`shipyard.over.${kind}`, { count })] : [];
  });
  return warnings.length > 0 ? joined(warnings) : undefined;
}
