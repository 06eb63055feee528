import type { Ship } from "../../rules/ship/battle.ts";
import { DIVERTED_POINTS } from "../../rules/ship/performance.ts";
import { DIVERTED_ENERGY, rechargeLeft } from "../../rules/ship/power.ts";
import type { Manning } from "../../rules/ship/stations.ts";
import type { PowerUse } from "../../rules/ship/vocabulary.ts";
import { checkWeapon, energyOf, OVERCHARGE_DICE } from "../../rules/ship/weapons.ts";
import { joined, say, signed, type Text } from "../core/text.ts";
import { offer, type ShipView } from "./stations.ts";

/** What the weapons that are still ready would draw between them. */
function energyWanted(ship: Ship): number {
  const ready = ship.weapons.filter((weapon) => checkWeapon(ship, weapon).every(({ code }) => code === "noEnergy"));
  return ready.reduce((sum, weapon) => sum + energyOf(ship, weapon), 0);
}

/** Where the engineer can send power, and what that leaves the guns (T12). */
export function powerView(view: ShipView, { by }: Manning) {
  const { ship } = view;
  if (!ship.divertsPower) return undefined;
  const useOf = (use: PowerUse, name: Text, gain: string, weapon?: string) => {
    const command = { type: "divert", ship: ship.id, use, by, ...(weapon !== undefined && { weapon }) } as const;
    const label = joined([name, gain]);
    const choice = offer(view, command, label, say("helm.divert", { use: label }));
    return choice && choice.refusal?.code !== "cannotOvercharge" ? [{ use, weapon, choice }] : [];
  };
  const [left, needed] = [Math.max(0, ship.energy.value - DIVERTED_ENERGY), energyWanted(ship)];
  return {
    uses: [
      ...useOf("propulsion", say("ship.propulsion"), signed(DIVERTED_POINTS)),
      ...useOf("retro", say("ship.retro"), signed(DIVERTED_POINTS)),
      ...useOf("shield", say("ship.shield"), signed(rechargeLeft(ship))),
      ...ship.weapons.flatMap(({ id, damage }) =>
        useOf("weapon", view.nameOf(id), `${signed(OVERCHARGE_DICE)}d${damage.sides}`, id),
      ),
    ],
    note:
      needed > 0
        ? say("helm.powerLeft", { cost: DIVERTED_ENERGY, left, needed })
        : say("helm.powerSpare", { cost: DIVERTED_ENERGY }),
    starvesGuns: left < needed,
  };
}
