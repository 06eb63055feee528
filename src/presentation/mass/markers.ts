import { statusOf, unitIn, type Battle, type Status } from "../../rules/mass/battle.ts";
import { fifthsLost } from "../../rules/ship/markers.ts";
import { fifthsLeftText, type Marker } from "../core/markers.ts";
import { say } from "../core/text.ts";

export type UnitMarker = Marker<Exclude<Status, "free"> | "damage" | "wounds">;

/** The markers on a unit's token, which are public. Its damage is the fifths that it has lost, rounded up. */
export function unitMarkers(battle: Battle, id: string): UnitMarker[] {
  const [unit, kind] = [unitIn(battle, id), statusOf(battle, id)];
  const status = kind === "free" ? [] : [{ kind, value: 0, label: say(`mass.status.${kind}`) }];
  if (!unit || kind === "destroyed") return status;
  const lost = fifthsLost({ value: unit.destroyed - unit.damage, max: unit.destroyed });
  const counters: UnitMarker[] = [
    { kind: "damage", value: lost, label: say("marker.damage"), meaning: fifthsLeftText(lost) },
    { kind: "wounds", value: unit.wounds, label: say("crew.wounds") },
  ];
  return [...status, ...counters.filter(({ value }) => value > 0)];
}
