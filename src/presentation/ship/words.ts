import type { Ship } from "../../rules/ship/battle.ts";
import { damageOf } from "../../rules/ship/weapons.ts";
import type { ShipData, Weapon } from "../../rules/ship/schema.ts";
import { entryOf, type Manoeuvre } from "../../rules/ship/manoeuvre-table.ts";
import { gaugeOf } from "../core/gauges.ts";
import { say, type Text } from "../core/text.ts";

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
  return say("helm.weaponFigures", { ...damageOf(ship, weapon), range: weapon.range });
}

type PoolName = "propulsion" | "retro" | "craft" | "shield" | "armour" | "hull" | "energy" | "crew";

export function poolGauge(pool: PoolName, value: number, max: number) {
  return gaugeOf(pool, value, max, say(`ship.${pool}`));
}
