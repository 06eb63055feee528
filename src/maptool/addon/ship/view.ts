import { joined } from "../../../presentation/core/text.ts";
import type { ShipView } from "../../../presentation/ship/stations.ts";
import { oddsView, targetsOf } from "../../../presentation/ship/targets.ts";
import { requireShip, type Ship } from "../../../rules/ship/battle.ts";
import { distanceBetween } from "../../../rules/ship/geometry.ts";
import { scoreOf } from "../../../rules/ship/objectives.ts";
import { sideKeyOf } from "../../../rules/ship/standing.ts";
import { picks } from "../actions.ts";
import { row, type Button } from "../html.ts";
import { checkGrid } from "../map.ts";
import { sayInKit } from "../text.ts";
import { inFight } from "./cards.ts";
import { battlePicks } from "./orders.ts";
import { partName, shipRefAt, wholeBattleOf, type ShipRef, type Ships } from "./ships.ts";

const isEnemy = (ship: Ship, other: Ship) => sideKeyOf(ship) !== sideKeyOf(other);

/** A ship before the user. With no target picked, the nearest enemy serves. None of `spared` is ever the target. */
export function viewOf(ships: Ships, shipRef: ShipRef, spared: readonly string[] = []): ShipView {
  const { objectives, score, ...battle } = wholeBattleOf(ships);
  const view: ShipView = {
    battle,
    ship: requireShip(battle, shipRef.ship.id),
    viewer: inFight(ships, ships.map.viewer),
    target: { code: "noTarget" },
    boosted: picks.ticked,
    calledShot: battlePicks.calledShot ?? undefined,
    hasOpenObjectives: !!objectives && !scoreOf({ ...battle, score }).result,
    nameOf: (id) => partName(ships, shipRef, id),
    checkHost: () => checkGrid(ships.map),
  };
  const others = targetsOf(view).filter(({ id }) => !spared.includes(id));
  const target = others.find(({ id }) => id === picks.target) ?? others.find((other) => isEnemy(view.ship, other));
  return target ? { ...view, target, nameOnTarget: (id) => partName(ships, shipRefAt(ships, target.id), id) } : view;
}

/** The ships in view, each with its distance, and each enemy with the best chance to hit it. */
export function targetRow(view: ShipView, spared: readonly string[] = []): string {
  const { ship, target, nameOf } = view;
  const chances = oddsView(view);
  const buttons = targetsOf(view)
    .filter(({ id }) => !spared.includes(id))
    .map((other): Button => {
      const odds = isEnemy(ship, other) && chances.find(({ id }) => id === other.id)?.odds;
      return {
        label: joined([nameOf(other.id), distanceBetween(ship.placement, other.placement), odds], " · "),
        action: { do: "aim", target: other.id },
        pressed: "id" in target && target.id === other.id,
      };
    });
  return row(sayInKit("target"), buttons);
}
