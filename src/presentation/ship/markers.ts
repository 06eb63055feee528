import { isFighting, isOpen, type Battle, type Ship } from "../../rules/ship/battle.ts";
import { markersOf } from "../../rules/ship/markers.ts";
import { AIM } from "../../rules/ship/aim.ts";
import { HINDRANCES, MARKERS, SPEEDS } from "../../rules/ship/vocabulary.ts";
import { fifthsLeftText, type Marker } from "../core/markers.ts";
import { joined, say, signed, type Text } from "../core/text.ts";
import { knows, type Viewer } from "../core/viewer.ts";

type Counter = (typeof MARKERS)[number];
type State = (typeof HINDRANCES)[number] | "scanned" | "withdrawing" | "surrendered";
export type ShipMarker = Marker<Counter | State | "altitude" | "relative" | "speed" | "wreck">;

/** The ship that the viewer has selected, from which the others' altitudes are told. */
export interface Selected {
  readonly id: string;
  readonly name: string;
  readonly altitude: number;
}

const DAMAGE_LEVELS = ["1", "2", "3", "4", "5"] as const;
const POOLS = { shield: ["shield"], damage: ["armour", "hull"], craft: ["craft"], faults: [] } as const;

function meaningOf(ship: Ship, kind: Counter, value: number): Text {
  if (kind === "faults") return say("marker.faultsMeaning");
  if (kind === "shield" || ship.squadron) return fifthsLeftText(value);
  return say(`marker.damageMeaning.${DAMAGE_LEVELS[value - 1] ?? "5"}`);
}

function figuresOf(ship: Ship, kind: Counter): Text[] {
  const pools = POOLS[kind === "damage" && ship.squadron ? "craft" : kind];
  return pools.map((pool) => joined([say(`ship.${pool}`), `${ship[pool].value}/${ship[pool].max}`]));
}

function relativeMarkers({ id, placement }: Ship, selected: Selected | undefined): ShipMarker[] {
  if (!selected || selected.id === id || selected.altitude === placement.altitude) return [];
  const value = placement.altitude - selected.altitude;
  const label = say(value > 0 ? "marker.above" : "marker.below", { name: selected.name });
  return [{ kind: "relative", value, label, meaning: say("marker.levels", { count: Math.abs(value) }) }];
}

/** A hindrance shows from when it is suffered until the end of the turn that it spoils. */
function stateMarkers({ turn }: Ship): ShipMarker[] {
  const { standing, scans, hindered, hinderedNext } = turn;
  const marker = (kind: State, label: Text): ShipMarker => {
    return { kind, value: 0, label, meaning: say(`marker.${kind}Meaning`, { aim: signed(AIM.jammed) }) };
  };
  const isGivingUp = standing === "withdrawing" || standing === "surrendered";
  const hindrances = HINDRANCES.filter(
    (kind) => hinderedNext.includes(kind) || (isOpen(turn) && hindered.includes(kind)),
  );
  return [
    ...(isGivingUp ? [marker(standing, say(`standing.${standing}`))] : []),
    ...(standing === "surrendered" ? [] : hindrances).map((kind) => marker(kind, say(`marker.${kind}`))),
    ...(scans.length > 0 ? [marker("scanned", say("marker.scanned"))] : []),
  ];
}

/** The markers on a ship's token. They are public; the figures behind them are told only to those who know it (S37). */
export function shipMarkers(
  viewer: Viewer,
  ship: Ship,
  selected?: Selected,
  battle?: Pick<Battle, "fight">,
): ShipMarker[] {
  const markers = markersOf(ship);
  const altitude: ShipMarker = { kind: "altitude", value: markers.altitude, label: say("marker.altitude") };
  if (markers.wreck) return [altitude, { kind: "wreck", value: 0, label: say("marker.wreck") }];
  const counters = MARKERS.filter((kind) => markers[kind] > 0).map((kind) => {
    const figures = knows(viewer, ship.id) ? figuresOf(ship, kind) : [];
    const meaning = joined([meaningOf(ship, kind, markers[kind]), figures.length > 0 && joined(figures, " · ")], "\n");
    return { kind, value: markers[kind], label: say(`marker.${kind}`), meaning };
  });
  return [
    altitude,
    ...relativeMarkers(ship, selected),
    ...counters,
    { kind: "speed", value: SPEEDS.indexOf(ship.speed), label: say("marker.speed", { speed: ship.speed }) },
    ...(battle && isFighting(battle, ship) ? stateMarkers(ship) : []),
  ];
}
