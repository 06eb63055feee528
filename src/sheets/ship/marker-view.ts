import { altitudeArt, markerArt } from "../../canvas/ship/markers.ts";
import { text } from "../../documents/text.ts";
import type { Ship } from "../../rules/ship/battle.ts";
import { markersOf } from "../../rules/ship/markers.ts";
import { MARKERS } from "../../rules/ship/vocabulary.ts";

/** The token's markers, for the `badge` partial. */
export function markerView(ship: Ship, isOnMap: boolean) {
  const markers = markersOf(ship);
  const altitude = { ...altitudeArt(markers.altitude), label: text("marker.altitude") };
  const others = MARKERS.map((marker) => ({ ...markerArt(marker, markers[marker]), label: text(`marker.${marker}`) }));
  return isOnMap ? [altitude, ...others] : others;
}
