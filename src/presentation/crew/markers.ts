import type { CrewData, Threat } from "../../rules/crew/schema.ts";
import type { Marker } from "../core/markers.ts";
import { say } from "../core/text.ts";
import { healthText } from "./world.ts";

export type CharacterMarker = Marker<"wounds" | "dying" | "dead">;

/** The markers on a character's token, which are public. */
export function characterMarkers({ wounds, fate }: Pick<CrewData, "wounds" | "fate">): CharacterMarker[] {
  const fated = fate === "alive" ? [] : [{ kind: fate, value: 0, label: healthText({ wounds, fate }) }];
  if (fate === "dead" || wounds === 0) return fated;
  const meaning = healthText({ wounds, fate: "alive" });
  return [{ kind: "wounds", value: wounds, label: say("crew.wounds"), meaning }, ...fated];
}

export type NpcMarker = Marker<"clock" | "secret" | "overcome">;

/** The markers on a person's or a creature's token. Whoever sees the token may know what is left of its clock. */
export function npcMarkers({ clock, revealed }: Pick<Threat, "clock" | "revealed">): NpcMarker[] {
  const left = clock.max - clock.value;
  return [
    left > 0
      ? { kind: "clock", value: left, label: say("people.clockLeft") }
      : { kind: "overcome", value: 0, label: say("marker.out") },
    ...(revealed ? [] : [{ kind: "secret", value: 0, label: say("people.secret") } as const]),
  ];
}
