import { shipOfActor, type ScenarioActor } from "../../rules/campaign/scenario.ts";
import type { Pool } from "../../rules/core/fields.ts";
import { clamp, range } from "../../rules/core/numbers.ts";
import { CRITICAL_WOUND } from "../../rules/crew/vocabulary.ts";
import { fifthsLost, markersOf } from "../../rules/ship/markers.ts";
import { HIGHEST_ALTITUDE, HIGHEST_MARKER, LOWEST_ALTITUDE, SPEEDS, type Speed } from "../../rules/ship/vocabulary.ts";

// MapTool's states and bars. They follow from a token's properties, and are never read back.

export type Counter = "Damage" | "Shield" | "Faults" | "Wounds";

export const altitudeState = (altitude: number) => `Altitude ${altitude > 0 ? "+" : ""}${altitude}`;
const counterState = (counter: Counter, level: number) => `${counter} ${level}`;
export const speedState = (speed: Speed) => `Speed ${speed}`;
/** A wreck, a dead character, or a unit that is destroyed. */
export const OUT_STATE = "Out of action";

const counters = (counter: Counter, most: number) => range(1, most).map((level) => counterState(counter, level));

export const STATE_NAMES: readonly string[] = [
  ...range(LOWEST_ALTITUDE, HIGHEST_ALTITUDE).map(altitudeState),
  ...(["Damage", "Shield", "Faults"] as const).flatMap((counter) => counters(counter, HIGHEST_MARKER)),
  ...SPEEDS.map(speedState),
  ...counters("Wounds", CRITICAL_WOUND),
  OUT_STATE,
];

// MapTool keeps states and bars in one list, so no bar may be named like a state.
export const BAR_NAMES = ["Shield", "Armour", "Hull", "Strength"] as const;

/** The states and bars that follow from an actor's data. */
export const MARK_NAMES: readonly string[] = [...STATE_NAMES, ...BAR_NAMES];

interface Marks {
  /** Those that are on. */
  readonly states: readonly string[];
  /** Those that show, from 0 to 1. */
  readonly bars: Readonly<Partial<Record<(typeof BAR_NAMES)[number], number>>>;
}

const share = ({ value, max }: Pool) => (max > 0 ? clamp(value / max, 0, 1) : 0);
const counted = (counter: Counter, level: number) => (level > 0 ? [counterState(counter, level)] : []);

function shipMarks(actor: ScenarioActor & { type: "ship" }, altitude: number): Marks {
  const ship = shipOfActor(actor, actor.id, { x: 0, y: 0, width: 1, height: 1, facing: 0, altitude });
  const { speed, damage, shield, faults, wreck } = markersOf(ship);
  const levels = [...counted("Damage", damage), ...counted("Shield", shield), ...counted("Faults", faults)];
  return {
    states: [altitudeState(altitude), ...(wreck ? [OUT_STATE] : [speedState(speed), ...levels])],
    bars: ship.squadron
      ? { Strength: share(ship.craft) }
      : { Shield: share(ship.shield), Armour: share(ship.armour), Hull: share(ship.hull) },
  };
}

export function marksOf({ actor, altitude }: { readonly actor: ScenarioActor; readonly altitude: number }): Marks {
  switch (actor.type) {
    case "ship":
      return shipMarks(actor, altitude);
    case "crew":
      return { states: actor.system.fate === "dead" ? [OUT_STATE] : counted("Wounds", actor.system.wounds), bars: {} };
    case "squad": {
      const total = (key: "count" | "lost") => actor.system.models.reduce((sum, profile) => sum + profile[key], 0);
      return { states: [], bars: { Strength: share({ value: total("count") - total("lost"), max: total("count") }) } };
    }
    case "mass": {
      const { damage, destroyed, wounds } = actor.system;
      const left = { value: destroyed - damage, max: destroyed };
      const levels = [...counted("Damage", fifthsLost(left)), ...counted("Wounds", Math.min(wounds, CRITICAL_WOUND))];
      return { states: left.value > 0 ? levels : [OUT_STATE], bars: { Strength: share(left) } };
    }
  }
}
