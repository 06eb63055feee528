import { storedAt } from "../stored.ts";

// These are asked at every refresh of a token, so they read single values.

/** A person or a creature of the GM's. It is a squad actor, which keeps it out of every list of the crew. */
export function isNpc(actor: Actor.Implementation | null | undefined): boolean {
  return actor?.type === "squad" && storedAt(actor, "system.npc") === true;
}

/** Whether its clock is full. */
export function isOvercomeNpc(actor: Actor.Implementation): boolean {
  return isNpc(actor) && Number(storedAt(actor, "system.clock.value")) >= Number(storedAt(actor, "system.clock.max"));
}

export function isSecretNpc(actor: Actor.Implementation | null): boolean {
  return !!actor && isNpc(actor) && storedAt(actor, "system.revealed") !== true;
}
