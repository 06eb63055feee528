import { range } from "../../rules/core/numbers.ts";
import { isFighting, type Ship } from "../../rules/ship/battle.ts";
import { cutOffCompartments, type Removal } from "../../rules/ship/layout.ts";
import { markersOf } from "../../rules/ship/markers.ts";
import { armourCeiling, energyCeiling } from "../../rules/ship/performance.ts";
import { postCount } from "../../rules/ship/stations.ts";
import { HIGHEST_MARKER, MARKERS } from "../../rules/ship/vocabulary.ts";
import { joined, listOf, say, type Text } from "../core/text.ts";
import { isInsider } from "../core/viewer.ts";
import { engineeringView } from "./engineering.ts";
import { modifiersView } from "./situation.ts";
import { actionsAt, manningOf, offer, pressedIf, speedNotice, type ShipView } from "./stations.ts";
import { compartmentText, poolGauge } from "./words.ts";

// What a viewer sees of a ship apart from its stations. Markers are public, and numbers are not (S37).

export function markersView(ship: Ship) {
  const markers = markersOf(ship);
  return (["altitude", ...MARKERS] as const).map((marker) => ({
    marker,
    value: markers[marker],
    label: say(`marker.${marker}`),
  }));
}

/** The GM's rough tracking: for each marker, the values that it can be set to. */
export function markerChoices(view: ShipView) {
  const { ship } = view;
  return markersView(ship).flatMap((shown) => {
    const { marker, label } = shown;
    if (marker === "altitude" || (ship.squadron && marker !== "damage")) return [];
    const choices = range(0, HIGHEST_MARKER).flatMap((value) => {
      const command = { type: "setMarker", ship: ship.id, marker, value } as const;
      return pressedIf(value === shown.value, offer(view, command, value, joined([label, value])));
    });
    return choices.length > 0 ? [{ ...shown, choices }] : [];
  });
}

export function poolsView(ship: Ship) {
  const ceilings: Partial<Record<keyof Ship, number>> = { armour: armourCeiling(ship), energy: energyCeiling(ship) };
  const pools = ship.squadron ? (["craft"] as const) : (["shield", "armour", "hull", "energy", "crew"] as const);
  return pools.map((pool) => {
    const { value, max } = ship[pool];
    const ceiling = ceilings[pool] ?? max;
    return { pool, ...poolGauge(pool, value, max), note: ceiling < max ? say("ship.ceiling", { ceiling }) : undefined };
  });
}

/** What an edit has left amiss, which would otherwise go unnoticed. */
export function alertsOn({ ship, nameOf }: Pick<ShipView, "ship" | "nameOf">): Text[] {
  const [first] = ship.compartments;
  const others = cutOffCompartments(ship).map(({ id }) => compartmentText(ship, id));
  const gunners = ship.officers.filter(({ station }) => station === "gun");
  return [
    ...(first && others.length > 0 && !ship.squadron
      ? [say("sheet.cutOff", { first: compartmentText(ship, first.id), others: listOf(others) })]
      : []),
    ...gunners
      .slice(postCount(ship, "gun"))
      .map(({ id, station }) => say("seats.noPost", { name: nameOf(id), station })),
  ];
}

/** A ship's numbers and its damage control, or undefined for a viewer who is shown only its markers. */
export function sheetView(view: ShipView) {
  const { viewer, battle, ship } = view;
  if (!isInsider(viewer, ship.id)) return undefined;
  // A sheet shows no tick for a resource, so it spends none.
  const manning = manningOf(viewer, ship, "engineering", new Set());
  return {
    pools: poolsView(ship),
    alerts: alertsOn(view),
    modifiers: modifiersView(view),
    engineering: {
      actions: isFighting(battle, ship) && !ship.squadron ? actionsAt(ship, "engineering") : [],
      fixesSpeed: manning && !ship.squadron ? speedNotice(view) : undefined,
      ...engineeringView(view, manning),
    },
  };
}

/** Asks before a compartment is deleted, and says all that would move. */
export function removalQuestion(
  { ship, nameOf }: Pick<ShipView, "ship" | "nameOf">,
  id: string,
  removal: Removal,
): Text {
  const heir = compartmentText(ship, removal.heir);
  const things = [
    ...removal.stations.map((station) => say(`station.${station}`)),
    ...removal.pieces.map((piece) => nameOf(piece.id)),
    ...removal.effects.map(({ kind }) => say(`effect.${kind}`)),
  ];
  const others = removal.joined.map((other) => compartmentText(ship, other));
  return joined([
    say("sheet.removeQuestion", { name: compartmentText(ship, id) }),
    things.length > 0 && say("sheet.removal.moves", { heir, things: listOf(things) }),
    others.length > 0 && say("sheet.removal.joins", { heir, others: listOf(others) }),
  ]);
}
