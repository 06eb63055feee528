import { isFighting, type Battle, type Ship } from "./battle.ts";
import { sideKeyOf } from "./standing.ts";

// What a side knows of a ship from scanning it (T11).

export function scanOf(battle: Pick<Battle, "fight">, side: string, target: Pick<Ship, "id" | "turn">) {
  return isFighting(battle, target) ? target.turn.scans.find((scan) => scan.side === side) : undefined;
}

/** Whether a side has scanned the target in this fight, and so knows its figures and can call shots on it. */
export function isScannedBy(battle: Pick<Battle, "fight">, side: string, target: Pick<Ship, "id" | "turn">): boolean {
  return scanOf(battle, side, target) !== undefined;
}

/** A scan helps its side's aim until the scanner's next turn, which comes after those of higher initiative. */
export function hasFreshScan(battle: Battle, ship: Ship, target: Ship): boolean {
  const scan = scanOf(battle, sideKeyOf(ship), target);
  if (!scan) return false;
  const age = ship.turn.round - scan.round;
  return age === 0 || (age === 1 && (ship.initiative ?? 0) > scan.initiative);
}
