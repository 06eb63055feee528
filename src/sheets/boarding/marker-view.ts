import { countArt, stateArt, statesOf } from "../../canvas/boarding/markers.ts";
import type { SquadData } from "../../rules/boarding/schema.ts";
import { say } from "./words.ts";

/** The token's markers, for the `badge` partial. */
export function markersOf(squad: SquadData) {
  const states = statesOf(squad).map((state) => ({ ...stateArt(state), label: say(`state.${state}`) }));
  return [...states, { ...countArt(squad), label: say("sheet.models") }];
}
