import { joined, say } from "../../../presentation/core/text.ts";
import { fleetView } from "../../../presentation/ship/fleet.ts";
import { requireShip } from "../../../rules/ship/battle.ts";
import { heading, paragraph, row, type Button } from "../html.ts";
import { giving } from "./rows.ts";
import type { ShipRef, Ships } from "./ships.ts";
import { targetRow, viewOf } from "./view.ts";

/** The GM's orders to several ships at once. */
export function fleet(ships: Ships, leader: ShipRef, group: readonly ShipRef[]): string[] {
  const ids = group.map(({ ship }) => ship.id);
  const view = viewOf(ships, leader, ids);
  const orders = fleetView({ ...view, ships: ids.map((id) => requireShip(view.battle, id)) });
  const buttonsOf = ({ label, commands }: NonNullable<typeof orders.fire>): Button[] =>
    commands.length > 0 ? [{ label, action: giving(commands) }] : [];
  return [
    heading(orders.title),
    ...orders.ships.map(({ gauge: { label, value, max }, shots, reason }) =>
      paragraph(joined([label, `${value} / ${max}`, shots ?? reason], " · ")),
    ),
    paragraph(orders.others),
    row(say("helm.speed"), orders.speeds.flatMap(buttonsOf)),
    targetRow(view, ids),
    row(undefined, orders.fire ? buttonsOf(orders.fire) : []),
    paragraph(orders.note ?? orders.fire?.reason),
  ];
}
