import { distanceBetween } from "../../rules/ship/geometry.ts";
import { isWreck } from "../../rules/ship/performance.ts";
import { sideOfShip } from "../autopilot/standing-orders.ts";
import { attempt, Refused } from "../refusals.ts";
import { sees } from "../viewer.ts";
import type { View } from "./controls.ts";
import { readableShip, readBattle } from "./reading.ts";
import { combatOf, shipRefOfToken, type ShipRef } from "./ship-refs.ts";

/** The ships that this user sees on a ship's scene, but for its own side's and those of another fight. */
function enemiesOf(own: ShipRef): ShipRef[] {
  const [side, fight] = [sideOfShip(own), combatOf(own)];
  const ships = own.token?.parent?.tokens.filter(sees).flatMap((token) => shipRefOfToken(token) ?? []) ?? [];
  return ships.filter((other) => {
    const isAlly = other.actor === own.actor || (side !== undefined && sideOfShip(other) === side);
    return !isAlly && (combatOf(other) ?? fight) === fight;
  });
}

/** A view whose battle holds the ship's enemies as well as its target. */
export function withEnemies(view: View): View {
  const enemies = enemiesOf(view.shipRef);
  const read = (others: readonly ShipRef[]) => readBattle([view.shipRef, ...others]);
  const whole = attempt(() => read(enemies));
  const { ships } = whole instanceof Refused ? read(enemies.filter(readableShip)) : whole;
  return { ...view, battle: { ...view.battle, ships: { ...ships, ...view.battle.ships } } };
}

/** The enemy to target next: the nearest, or the one after the present target. A window may hide it from the mouse. */
export function nextEnemy(own: ShipRef): ShipRef | undefined {
  const placementOf = (shipRef: ShipRef) => {
    const ship = readableShip(shipRef);
    return !ship || isWreck(ship) ? undefined : ship.placement;
  };
  const from = placementOf(own);
  const enemies = enemiesOf(own)
    .flatMap((enemy) => {
      const at = placementOf(enemy);
      return from && at ? { enemy, distance: distanceBetween(from, at) } : [];
    })
    .sort((one, other) => one.distance - other.distance)
    .map(({ enemy }) => enemy);
  const present = enemies.findIndex(({ token }) => token?.object?.isTargeted);
  return enemies[(present + 1) % enemies.length];
}

/** Whether there is an enemy in sight that is not the target. */
export function hasOtherEnemy(own: ShipRef): boolean {
  return enemiesOf(own).some(({ token }) => !token?.object?.isTargeted);
}
