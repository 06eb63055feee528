import type { Battle } from "../../rules/ship/battle.ts";
import { isScannedBy } from "../../rules/ship/scans.ts";
import { hasLeft } from "../../rules/ship/standing.ts";
import { storedAt } from "../stored.ts";
import { combatOf, ownTurn, storedTurnOf, type ShipRef } from "./ship-refs.ts";

// What a viewer asks of a ship's fight many times a frame, without reading the whole ship.

/** Enough of a battle to tell whether the ship's stored turn belongs to the fight that it is in now. */
export function fightAround(shipRef: ShipRef): Pick<Battle, "fight"> {
  const combat = combatOf(shipRef);
  return { fight: combat?.id ? { id: combat.id, round: combat.round, acting: null } : null };
}

/** Every ship that a player owns or crews is on the friendly side. */
export function isScannedByPlayers(shipRef: ShipRef): boolean {
  const scans = storedAt(shipRef.actor, "system.turn.scans");
  const turn = Array.isArray(scans) && scans.length > 0 && storedTurnOf(shipRef.actor);
  return !!turn && isScannedBy(fightAround(shipRef), "friendly", { id: shipRef.id, turn: ownTurn(shipRef, turn) });
}

/** Whether its token is hidden because it flew off the map. */
export function hasLeftMap({ actor, token }: ShipRef): boolean {
  return !!token?.hidden && hasLeft(storedAt(actor, "system.turn.standing"));
}
