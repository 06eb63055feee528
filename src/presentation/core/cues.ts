import type { Point } from "../../rules/core/geometry.ts";
import { hasEntryFor, readerOf, type CardContent, type Reader, type Typed } from "./cards.ts";
import type { Text } from "./text.ts";
import type { Viewer } from "./viewer.ts";

// A card stores events. Each game turns them into cues: what one viewer sees and hears happen on the map, in order.

/** A token's id, or a spot in squares from the map's top left corner. */
export type Place = string | (Point & { readonly radius?: number });

/** Where a token's middle is, in squares, and its heading in degrees clockwise from the top of the map. */
export interface Pose extends Point {
  readonly heading: number;
}

/** A weapon with a trait has the trait's look. */
type ShotLook =
  "beam" | "shell" | "missile" | "ion" | "piercing" | "incendiary" | "radiation" | "pointDefence" | "tractor";

/** What each kind of cue carries. `from` is left out where it would show an attacker that the viewer cannot see. */
interface Details {
  /** `isShielded` ends it at the target's shield. `cuesOf` sets it, from the cue that follows. `isStopped` ends it where it is shot down. */
  shot: { look: ShotLook; from: Place; to: Place; hit: boolean; isShielded?: boolean; isStopped?: boolean };
  shield: { at: Place; from?: Place };
  /** `force` is from 0 to 1. */
  impact: { at: Place; from?: Place; force: number };
  explosion: { at: Place };
  lock: { at: Place };
  repair: { at: Place };
  label: { at: Place; text: Text; tone: "harm" | "shield" | "armour" | "good" | "plain" };
  /** One leg, from wherever the token is shown. `turn` is in degrees clockwise. */
  flight: { token: string; to: Pose; turn: number; style: "plain" | "loop" | "spin" | "weave" | "climb" | "dive" };

  // Ship tactics
  /** Point defence fires at a missile that comes `from` a ship. */
  interception: { at: Place; from?: Place; stopped: boolean };
  mineLaid: { at: Place; from: Place };
  /** It is shown only with the ship `by` which it was set off. */
  mineBurst: { at: Place; by: Place };
  debris: { at: Place };
  signal: { look: "scan" | "jam"; from: Place; to: Place };
  /** A ship's new state, or the part of it to which power is diverted. */
  aura: { look: "scanned" | "jammed" | "held" | "surrendered" | "engines" | "shield" | "weapon"; at: Place };
  jump: { way: "in" | "out"; at: Place | Pose };
  ending: { text: Text; isWon: boolean };

  // Squads and mass units
  volley: { from: Place; to: Place; shots: number; hit: boolean };
  /** It covers its place's radius. */
  blast: { at: Place };
  /** A cone, as wide at its end as `to`. */
  flame: { from: Place; to: Place };
  /** A token goes on foot, from wherever it is shown. */
  march: { token: string; to: Point };
  charge: { from: Place; to: Place; arrives: boolean };
  melee: { at: Place; against?: Place | undefined };
  /** `count` is how many figures are seen to fall. */
  casualties: { at: Place; count: number };
  rout: { at: Place };
  /** `from` and `to` are the ends of the hole or of the door. */
  wall: { work: "cut" | "smash" | "door"; from: Point; to: Point };
  alarm: { width: number; height: number };
}

export type CueKind = keyof Details;
export type CueOf<Kind extends CueKind> = { [Each in Kind]: { readonly kind: Each } & Readonly<Details[Each]> }[Kind];
export type Cue = CueOf<CueKind>;

/** What is shown of each of a game's events. A new event must have an entry, which is `null` if it shows nothing. */
export type CueTable<Event extends Typed, Context> = {
  readonly [Type in Event["type"]]:
    | ((event: Extract<Event, { readonly type: Type }>, context: Context) => Cue | readonly (Cue | false)[] | false)
    | null;
};

export function isCuedBy<Event extends Typed, Context>(table: CueTable<Event, Context>, event: object): event is Event {
  return hasEntryFor(table, event);
}

export function cue<Event extends Typed, Context, Type extends Event["type"]>(
  table: CueTable<Event, Context>,
  event: Extract<Event, { readonly type: Type }> & { readonly type: Type },
  context: Context,
): Cue[] {
  const type: Type = event.type;
  return [table[type]?.(event, context) ?? []].flat().filter((each) => each !== false);
}

/** Gives the cues of one stored event, or none if it is another game's. `earlier` are the card's events before it. */
export type Cuer = (event: object, reader: Reader, earlier: readonly object[]) => readonly Cue[];

export function cuesOf(card: CardContent, viewer: Viewer, cuer: Cuer): Cue[] {
  const reader = readerOf(card, viewer);
  const cues = card.events.flatMap((event, place) => cuer(event, reader, card.events.slice(0, place)));
  const after = (place: number) => cues.find(({ kind }, index) => index > place && kind !== "interception");
  return cues.map((each, place) =>
    each.kind === "shot" && after(place)?.kind === "shield" ? { ...each, isShielded: true } : each,
  );
}
