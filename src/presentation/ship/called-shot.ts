import type { Ship } from "../../rules/ship/battle.ts";
import { isScannedBy } from "../../rules/ship/scans.ts";
import type { CommandOf } from "../../rules/ship/commands.ts";
import { compartmentNamed } from "../../rules/ship/compartments.ts";
import type { Weapon } from "../../rules/ship/schema.ts";
import { sideKeyOf } from "../../rules/ship/standing.ts";
import type { Manning } from "../../rules/ship/stations.ts";
import type { ShipView } from "./stations.ts";

// The compartment that a gunner has chosen goes with their shots, from the console, the map or the hotbar (T13).

export function isScanned({ battle, ship }: ShipView, target: Ship): boolean {
  return isScannedBy(battle, sideKeyOf(ship), target);
}

/** The choice counts only for the ship on which it was made, and lapses with the scan or the compartment. */
export function calledCompartment(view: ShipView, target: Ship): string | undefined {
  const { calledShot } = view;
  if (calledShot?.target !== target.id || target.squadron || !isScanned(view, target)) return undefined;
  return compartmentNamed(target, calledShot.compartment)?.id;
}

export function shotCommand(view: ShipView, weapon: Weapon, target: Ship, manning: Manning): CommandOf<"fire"> {
  const compartment = weapon.trait === "tractor" ? undefined : calledCompartment(view, target);
  const shot = { type: "fire", ship: view.ship.id, weapon: weapon.id, target: target.id, ...manning } as const;
  return compartment === undefined ? shot : { ...shot, compartment };
}
