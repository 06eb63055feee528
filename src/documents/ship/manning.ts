import type { Officer } from "../../rules/ship/battle.ts";
import type { Seat } from "../../rules/ship/schema.ts";

export function officersOf(_seats: readonly Seat[]): Officer[] {
  return [];
}
export function crewsShip(_actor: Actor.Implementation, _user: User.Implementation): boolean {
  return false;
}
