import type { Ship } from "../../rules/ship/battle.ts";
import { usesAmmunition } from "../../rules/ship/performance.ts";
import { damageOf } from "../../rules/ship/weapons.ts";
import type { ShipData, Weapon } from "../../rules/ship/schema.ts";
import { entryOf, type Manoeuvre } from "../../rules/ship/manoeuvre-table.ts";
import { type PoolName, type Bonus } from "../../rules/ship/vocabulary.ts";
import { gaugeOf } from "../core/gauges.ts";
import { joined, say, type Text } from "../core/text.ts";

/** By facing, clockwise from the top of the map. */
export const ARROWS = "↑↗→↘↓↙←↖";

/** A compartment's name, or its number when it has none. An unknown id means the ship's first. */
export function compartmentText({ compartments }: Pick<ShipData, "compartments">, id: string): Text {
  const found = compartments.findIndex((compartment) => compartment.id === id);
  const index = Math.max(0, found);
  return compartments[index]?.name || say("ship.unnamedCompartment", { number: index + 1 });
}

export function manoeuvreText(manoeuvre: Manoeuvre): Text {
  return say(...entryOf(manoeuvre).wording(manoeuvre));
}

export function weaponFigures(ship: Ship, weapon: Weapon): Text {
  const { dice, sides } = damageOf(ship, weapon);
  if (weapon.trait === "mine") return `${dice}d${sides}`;
  if (weapon.trait === "tractor") return joined([say("piece.range"), weapon.range]);
  return say("helm.weaponFigures", { dice, sides, range: weapon.range });
}

/** A weapon's trait, with its ammunition if it uses any. */
export function traitText(weapon: Weapon): Text | undefined {
  const { trait, ammunition } = weapon;
  if (trait === "none") return undefined;
  return joined([say(`trait.${trait}`), usesAmmunition(weapon) && `${ammunition.value}/${ammunition.max}`]);
}

export function bonusFigureText(figure: Bonus): Text {
  if (figure === "none") return "—";
  const isOfShip = figure === "propulsion" || figure === "retro" || figure === "defence" || figure === "recharge";
  return say(isOfShip ? `ship.${figure}` : `modifier.${figure}`);
}

export function poolGauge(pool: PoolName | "propulsion" | "retro", value: number, max: number) {
  return gaugeOf(pool, value, max, say(`ship.${pool}`));
}
