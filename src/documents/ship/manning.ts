import { officerAt } from "../../rules/campaign/stations.ts";
import type { Officer } from "../../rules/ship/battle.ts";
import { shipSchema, type Seat } from "../../rules/ship/schema.ts";
import { characterAt, crewActorAt } from "../crew/characters.ts";
import { attempt, Refused } from "../refusals.ts";
import { storedAt } from "../stored.ts";

export function officersOf(seats: readonly Seat[]): Officer[] {
  return seats.flatMap((seat) => {
    // A character who cannot be read must not ground the whole ship.
    const character = attempt(() => characterAt(seat.character));
    return officerAt(seat, character instanceof Refused ? undefined : character) ?? [];
  });
}

export function seatsOf(actor: Actor.Implementation): readonly Seat[] {
  return shipSchema.shape.seats.safeParse(storedAt(actor, "system.seats")).data ?? [];
}

/** Whether one of the user's characters holds a station aboard. */
export function crewsShip(actor: Actor.Implementation, user: User.Implementation): boolean {
  return seatsOf(actor).some(({ character }) => crewActorAt(character)?.testUserPermission(user, "OWNER"));
}
