import type { Point } from "../boarding/geometry.ts";
import type { EventsFrom, Refusal } from "../core/protocol.ts";
import type { Room } from "../decks/plan.ts";
import type { Contents, FeatureKind } from "./schema.ts";

/** A room as a card names it, which outlives a shift. */
export type RoomName = Pick<Room, "id" | "name" | "purpose">;

/** What each kind of event carries. */
interface Details {
  overridden: { refusal: Refusal };
  moved: { token: string; to: Point };
  doorOpened: { wall: string };
  /** `rooms` are those of the areas that are no corridor. */
  uncovered: { areas: readonly string[]; rooms: readonly RoomName[]; by: string | null };
  covered: { areas: readonly string[] };
  stocked: { contents: Contents };
  revealed: { room: RoomName; feature: FeatureKind; contents: Contents };
  taken: { room: string; to: string; isShip: boolean; find: Contents["find"] };
  scanned: { character: string; blips: readonly Point[]; nearest: number | null };
  gathered: { room: RoomName };
  /** The new deck follows from these. */
  shifted: { kept: readonly string[]; seed: number };
  /** No other layout was found that fits round what is kept. */
  shiftFailed: object;
}

export type Event = EventsFrom<Details>;
export type EventOf<Type extends keyof Details> = Extract<Event, { type: Type }>;

export function roomNameOf({ id, name, purpose }: Room): RoomName {
  return { id, name, purpose };
}
