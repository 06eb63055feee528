import type { Dice } from "../../rules/core/dice.ts";
import { playAll, type Refusal } from "../../rules/core/protocol.ts";
import type { Ship } from "../../rules/ship/battle.ts";
import type { Command } from "../../rules/ship/commands.ts";
import { shipRules } from "../../rules/ship/rules.ts";
import type { Weapon } from "../../rules/ship/schema.ts";
import type { ShipView } from "./stations.ts";

/** Every shot misses and every faulty piece works, so that no shot that might be fired is left out. */
const REHEARSAL_DICE: Dice = (sides) => (sides === 100 ? 1 : sides);

/** Mines take no target, a tractor does no damage, and point defence that fires cannot intercept. */
export function isFiredInVolley({ trait }: Weapon): boolean {
  return trait !== "mine" && trait !== "tractor" && trait !== "pointDefence";
}

/** The weapons that an order to fire everything fires. The others are used one by one. */
export function volleyWeapons(ship: Ship): Weapon[] {
  return ship.weapons.filter(isFiredInVolley);
}

/** Which of some shots can all be fired. They are rehearsed in turn, since each uses up energy and an action. */
export function rehearse({ battle, checkHost }: Pick<ShipView, "battle" | "checkHost">, wanted: readonly Command[]) {
  const shots: Command[] = [];
  const refusals: Refusal[] = [];
  let state = battle;
  for (const shot of wanted) {
    const played = playAll(shipRules, state, [shot], REHEARSAL_DICE);
    const refusal = checkHost(shot) ?? played.refusals[0];
    if (refusal) refusals.push(refusal);
    else shots.push(shot);
    state = played.state;
  }
  return { shots, refusals };
}
