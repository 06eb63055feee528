import { isOnDeck, isSecret, sizeOf } from "../../rules/boarding/battle.ts";
import { isUnderWay, type Mission } from "../../rules/boarding/mission.ts";
import type { SquadData } from "../../rules/boarding/schema.ts";
import type { Side } from "../../rules/boarding/vocabulary.ts";
import { say, type Text } from "../core/text.ts";

// A squad's token: whether it is drawn, and its markers. A host asks at every refresh, so these read no battle.

/** The most pressing first, since a token has room for three. */
const STATES = [
  ...["reserve", "hidden", "detected", "fleeing", "engaged", "ambushing", "watching"],
  ...["grounded", "stunned", "shaken", "immobilised"],
] as const;
type State = (typeof STATES)[number];

/** One of a squad's states, or the count of its models in its side's shape. */
export interface Marker {
  readonly kind: State | Side;
  readonly label: Text;
  readonly numeral?: string;
}

export function stateMarkers({ status }: SquadData): Marker[] {
  const holds = { ...status, reserve: status.place === "reserve", engaged: status.engaged.length > 0 };
  const states = STATES.filter((state) => holds[state] && (status.place === "deck" || state === "reserve"));
  return states.map((kind) => ({ kind, label: say(`boarding.state.${kind}`) }));
}

export function countMarker(squad: SquadData): Marker {
  return { kind: squad.side, label: say("boarding.sheet.models"), numeral: String(sizeOf(squad)) };
}

export function markersOf(squad: SquadData): Marker[] {
  return [...stateMarkers(squad), countMarker(squad)];
}

export const LOST = say("marker.out");

export function isLost(squad: SquadData): boolean {
  return !isOnDeck(squad) && (squad.status.place !== "reserve" || sizeOf(squad) === 0);
}

/** Whether a squad is left out of what these sides know. One destroyed unseen stays so. */
export function isConcealedFrom(sides: readonly Side[], stage: Mission["stage"], squad: SquadData): boolean {
  return isUnderWay(stage) && isSecret(squad) && !sides.includes(squad.side);
}

/** Reserves and lost squads are not drawn during a mission, where they would take clicks. */
export function isOffMap(stage: Mission["stage"], squad: SquadData): boolean {
  return stage !== "setup" && squad.models.length > 0 && !isOnDeck(squad);
}
