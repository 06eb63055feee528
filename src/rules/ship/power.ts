import { clamp } from "../core/numbers.ts";
import type { Refusal } from "../core/protocol.ts";
import type { Ship } from "./battle.ts";
import type { CommandOf } from "./commands.ts";
import { record, type Rule } from "./log.ts";
import { rechargePerTurn } from "./performance.ts";
import { refuse, refuseIf } from "./refusals.ts";
import { act, byStation, checkAction } from "./stations.ts";
import type { PowerUse } from "./vocabulary.ts";

export const DIVERTED_ENERGY = 1;

/** Propulsion and retro are one use between them. */
function isUsed({ turn }: Ship, use: PowerUse): boolean {
  const isEngines = (each: PowerUse) => each === "propulsion" || each === "retro";
  return turn.diverted.some((past) => past === use || (isEngines(past) && isEngines(use)));
}

/** What one more recharge would give back. */
export function rechargeLeft(ship: Ship): number {
  return clamp(ship.shield.max - ship.shield.value, 0, rechargePerTurn(ship));
}

function checkUse(ship: Ship, { use, weapon: id }: CommandOf<"divert">): Refusal[] {
  if (use === "shield") return refuseIf(rechargeLeft(ship) === 0, "shieldFull");
  if (use !== "weapon") return refuseIf(use === "propulsion" && ship.speed === "stopped", "stopped");
  const weapon = ship.weapons.find((each) => each.id === id);
  if (!weapon) return refuse("noWeapon");
  if (weapon.condition === "destroyed") return refuse("weaponDestroyed");
  if (weapon.trait === "tractor" || weapon.trait === "mine") return refuse("cannotOvercharge");
  return refuseIf(ship.turn.overcharged === id, "alreadyOvercharged");
}

/** T12. */
export const divert: Rule<"divert"> = {
  givenBy: byStation,
  check(battle, ship, command) {
    if (ship.squadron) return refuse("squadron");
    if (!ship.divertsPower) return refuse("cannotDivert");
    const left = ship.energy.value;
    return [
      ...checkUse(ship, command),
      ...checkAction(battle, ship, "engineering", command),
      ...refuseIf(isUsed(ship, command.use), "alreadyDiverted"),
      ...refuseIf(left < DIVERTED_ENERGY, "noEnergy", { needed: DIVERTED_ENERGY, left }),
    ];
  },
  resolve(log, { use, weapon, by }) {
    const shield = use === "shield" ? rechargeLeft(log.ship) : 0;
    act(log, "engineering", { by });
    record(log, { type: "powerDiverted", use, energy: DIVERTED_ENERGY, shield, ...(use === "weapon" && { weapon }) });
  },
};
