import { orderChange, orderText, proposalOf } from "../../../presentation/autopilot/proposal.ts";
import { joined, say } from "../../../presentation/core/text.ts";
import { ORDERS, PACES, SIDES, type StandingOrder } from "../../../rules/autopilot/orders.ts";
import { autopilotRules, leavesNothingToFly } from "../../../rules/autopilot/pilot.ts";
import { commandFor, reasonToStop, type Fleets } from "../../../rules/autopilot/sides.ts";
import { picks } from "../actions.ts";
import { form } from "../forms.ts";
import { heading, paragraph, row, tell, warn, type Button } from "../html.ts";
import { requireSquareGrid } from "../map.ts";
import { Refused, sayInKit } from "../text.ts";
import { HANDOVERS, ordering, type OrderOf } from "./orders.ts";
import { playUnder } from "./play.ts";
import { battleOf, partName, rankOf, readableAt, shipRefAt, shipRefsOf, wholeBattleOf } from "./ships.ts";
import type { ShipRef, Ships } from "./ships.ts";
import { amendPilot, pilotOf, stopAutopilot } from "./standing-orders.ts";
import { sideRow } from "./tools.ts";
import { actingShip, hasNoTurn, playInTurn, playOnLater } from "./turns.ts";

/** A script cannot ask what MapTool's sight shows, so every ship sees all that are not hidden. */
function fleetsOf(ships: Ships): Fleets {
  requireSquareGrid(ships.map);
  const sides = shipRefsOf(ships).map(({ ship }) => [ship.id, SIDES.find((side) => side === ship.side)] as const);
  return { battle: wholeBattleOf(ships), sides: new Map(sides) };
}

function flyTurn(ships: Ships, fleets: Fleets, { ship: { id } }: ShipRef, order: StandingOrder): void {
  const given = commandFor(fleets, id, order);
  const ward = order.kind === "escort" && readableAt(ships, order.target) ? [order.target] : [];
  const battle = battleOf(ships, [id, ...given.enemies, ...ward]);
  const refusal = autopilotRules.check(battle, given);
  if (!refusal) playUnder(autopilotRules, ships, battle, [given]);
  else if (!leavesNothingToFly(refusal)) throw new Refused(refusal);
}

/** Flies and ends the turn of a ship that the GM has handed over, or passes over one that has no turn. */
export function playOn(ships: Ships, { ship, round }: OrderOf<"playOn">): void {
  const shipRef = actingShip(ships);
  if (shipRef?.ship.id !== ship || ships.initiative.round !== round) return;
  const { order, turns } = pilotOf(shipRef);
  const isIdle = hasNoTurn(ships, shipRef);
  if (turns === "none" && !isIdle) return;
  // With nobody left to take a turn, the list would go round for ever.
  if (shipRefsOf(ships).every((each) => rankOf(ships, each.ship.id) < 0 || hasNoTurn(ships, each))) return;
  if (!isIdle) {
    const fleets = fleetsOf(ships);
    const reason = turns === "all" && reasonToStop(fleets);
    if (reason) {
      stopAutopilot(ships);
      const text = say(`autopilot.stopped.${reason.code}`, reason.params);
      return tell(ships.map, ({ isGm }) => (isGm ? [{ text }] : []));
    }
    if (turns === "next") amendPilot(shipRef, { turns: "none" });
    flyTurn(ships, fleets, shipRef, order);
  }
  playInTurn(ships, [{ type: "passTurn", ship, round }]);
}

export function handOver(ships: Ships, { ships: ids, turns }: OrderOf<"handOver">): void {
  for (const shipRef of ids.map((id) => shipRefAt(ships, id))) amendPilot(shipRef, { turns });
  if (ids.some((id) => id === actingShip(ships)?.ship.id)) playOnLater(ships);
}

function amendOrders(ships: Ships, ids: readonly string[], change: Partial<StandingOrder>): void {
  for (const shipRef of ids.map((id) => shipRefAt(ships, id))) {
    amendPilot(shipRef, { order: { ...pilotOf(shipRef).order, ...change } });
  }
}

export function setOrder(ships: Ships, { ships: ids, kind, target }: OrderOf<"setOrder">): void {
  const change = orderChange(kind, target);
  if (change) amendOrders(ships, ids, change);
  else warn(sayInKit("pickWard"));
}

export function setPace(ships: Ships, { ships: ids, pace, distance }: OrderOf<"setPace">): void {
  amendOrders(ships, ids, { pace, distance });
}

const titleOf = (ships: Ships, shipRef: ShipRef) => {
  const { order } = pilotOf(shipRef);
  return joined([shipRef.token.name, orderText(order, readableAt(ships, order.target)?.token.name ?? "")], " · ");
};

/** Planning is slow in MapTool's interpreter, so it is done on request, and not whenever the panel is drawn. */
export function suggest(ships: Ships, { ships: ids }: OrderOf<"suggest">): void {
  if (ids.some((id) => rankOf(ships, id) < 0)) throw new Refused({ code: "notFighting" });
  const fleets = fleetsOf(ships);
  const told = ids.flatMap((id) => {
    const shipRef = shipRefAt(ships, id);
    const { lines, note } = proposalOf(fleets, id, pilotOf(shipRef).order, (part) => partName(ships, shipRef, part));
    return [
      { text: titleOf(ships, shipRef), tone: "title" } as const,
      ...(note ? [note] : lines).map((text) => ({ text })),
    ];
  });
  tell(ships.map, ({ id }) => (id === ships.map.viewer.id ? told : []));
}

function orderRows(ships: Ships, group: readonly ShipRef[]): string[] {
  const [ids, pilots] = [group.map(({ ship }) => ship.id), group.map(pilotOf)];
  const [first] = pilots;
  if (!first) return [paragraph(say("autopilot.selectHint"))];
  const others = shipRefsOf(ships).filter((other) => !group.includes(other));
  const target = others.find(({ ship }) => ship.id === picks.target)?.ship.id ?? "";
  const targets = others.map(({ ship, token }): Button => ({
    label: token.name,
    action: { do: "aim", target: ship.id },
    pressed: ship.id === target,
  }));
  // A ship is never its own target.
  const nobody = { label: sayInKit("nobody"), action: { do: "aim", target: ids[0] ?? "" }, pressed: !target } as const;
  const kinds = ORDERS.map((kind): Button => ({
    label: say(`autopilot.order.${kind}`),
    action: ordering({ type: "setOrder", ships: ids, kind, target }),
    pressed: pilots.every(({ order }) => order.kind === kind),
  }));
  const { pace, distance } = first.order;
  const paces = PACES.map((value) => ({
    value,
    label: say(value === "any" ? "autopilot.anyPace" : `speedName.${value}`),
  }));
  const parts = [
    { path: "order.pace", label: say("helm.speed"), value: pace, options: paces },
    { path: "order.distance", label: say("autopilot.distance"), value: distance },
  ];
  const labels = { none: say("autopilot.withdraw"), next: sayInKit("flyOnce"), all: sayInKit("flyAlways") };
  const handovers = HANDOVERS.map((turns): Button => ({
    label: labels[turns],
    action: ordering({ type: "handOver", ships: ids, turns }),
    pressed: turns !== "none" && pilots.every((pilot) => pilot.turns === turns),
  }));
  return [
    ...group.map((shipRef) => paragraph(titleOf(ships, shipRef))),
    ...(group.some(({ ship }) => !ship.side) ? [paragraph(sayInKit("noSide")), sideRow(group)] : []),
    row(sayInKit("target"), [nobody, ...targets]),
    row(say("autopilot.orders"), kinds),
    form(ordering({ type: "setPace", ships: ids, pace, distance }), parts, say("battlefield.apply")),
    row(undefined, [{ label: sayInKit("suggest"), action: ordering({ type: "suggest", ships: ids }) }, ...handovers]),
  ];
}

export function autopilotPage(ships: Ships, group: readonly ShipRef[]): string[] {
  const sides = SIDES.map((side): Button => {
    const members = shipRefsOf(ships).filter(({ ship }) => ship.side === side);
    const pressed = members.length > 0 && members.every((shipRef) => pilotOf(shipRef).turns === "all");
    const ids = members.map(({ ship }) => ship.id);
    const action = ordering({ type: "handOver", ships: ids, turns: pressed ? "none" : "all" });
    return { label: say(`autopilot.side.${side}`), action, pressed };
  });
  // The sides come first, so that their buttons stay under the pointer while the fight plays itself.
  return [heading(say("autopilot.selfPlaying")), row(undefined, sides), ...orderRows(ships, group)];
}
