import { onChange } from "../../documents/refresh.ts";
import { selectedShip } from "../../documents/ship/controls.ts";
import { fightAround } from "../../documents/ship/fight-state.ts";
import { placementOf } from "../../documents/ship/grid.ts";
import { readableShip } from "../../documents/ship/reading.ts";
import { isShip, shipRefOfToken } from "../../documents/ship/ship-refs.ts";
import { thisViewer } from "../../documents/viewer.ts";
import { altitudeText } from "../../presentation/core/text.ts";
import { shipMarkers, type Selected, type ShipMarker } from "../../presentation/ship/markers.ts";
import type { markersView } from "../../presentation/ship/sheet.ts";
import { isSame } from "../../rules/core/changes.ts";
import { range } from "../../rules/core/numbers.ts";
import {
  CROSS,
  damageArt,
  faultsArt,
  pictured,
  shieldArt,
  type Art,
  type Badges,
  type Pictures,
} from "../marker-art.ts";
import { PALETTE } from "../palette.ts";
import { chevrons, SHAPES } from "../shapes.ts";

const colourAt = (altitude: number) => (altitude < 0 ? PALETTE.deep : PALETTE.altitude);

function altitudeArt(altitude: number): Art {
  const path = altitude === 0 ? SHAPES.level : altitude > 0 ? SHAPES.above : SHAPES.below;
  return { path, colour: colourAt(altitude), numeral: altitudeText(altitude) };
}

function relativeArt(levels: number): Art {
  const arrow = { path: levels > 0 ? "M27 32L46 66H8Z" : "M27 68L46 34H8Z", colour: PALETTE.course };
  const numeral = String(Math.abs(levels));
  return {
    path: "M5 26H95V74H5Z",
    colour: PALETTE.ink,
    details: [arrow],
    numeral,
    numeralX: numeral.length > 1 ? 66 : 71,
  };
}

/** A rung for each level, from the ship to its shadow at altitude 0. */
function stemArt(altitude: number): Art {
  const levels = Math.abs(altitude);
  const foot = 22 + 12 * levels;
  const rungs = range(1, levels).map((level) => `M43 ${2 + 12 * level}h14v4h-14Z`);
  const ellipse = (x: number, y: number) =>
    `M${50 - x} ${foot}a${x} ${y} 0 0 1 ${2 * x} 0a${x} ${y} 0 0 1 ${-2 * x} 0Z`;
  const path = `M47.5 5h5V${foot}h-5Z${rungs.join("")}${ellipse(22, 9)}`;
  return { path, colour: colourAt(altitude), details: [{ path: ellipse(17, 5), colour: PALETTE.ink }] };
}

/** A dark sign on a disc. */
const stateArt = (colour: string, path: string): Art => ({
  path: SHAPES.disc,
  colour,
  details: [{ path, colour: PALETTE.ink }],
});

const STATE_ART = {
  jammed: stateArt(PALETTE.faults, "M14 45H27L39 15L53 60L62 31L73 45H86V56H68L66 53L52 88L37 45L34 56H14Z"),
  held: stateArt(PALETTE.deep, "M25 24H42V54A8 8 0 0 0 58 54V24H75V54A25 25 0 0 1 25 54Z"),
  scanned: stateArt(
    PALETTE.course,
    "M13 50Q50 6 87 50Q50 94 13 50ZM50 34A16 16 0 1 0 50.1 34ZM50 42A8 8 0 1 1 49.9 42Z",
  ),
  withdrawing: stateArt(PALETTE.damage, "M16 50L48 21V40H80V60H48V79Z"),
  surrendered: { path: "M14 6H25V13Q41 4 57 13T92 13V57Q73 66 57 57T25 57V94H14Z", colour: PALETTE.paper },
};

const PICTURES: Pictures<ShipMarker["kind"]> = {
  altitude: (altitude) => ["topLeft", altitudeArt(altitude)],
  relative: (levels) => ["beside", relativeArt(levels)],
  shield: (lost) => ["topRight", shieldArt(lost)],
  damage: (damage) => ["bottomLeft", damageArt(damage)],
  faults: (faults) => ["bottomRight", faultsArt(faults)],
  speed: (speed) => ["nose", { path: chevrons(speed), colour: PALETTE.course }],
  jammed: () => ["jammed", STATE_ART.jammed],
  held: () => ["held", STATE_ART.held],
  scanned: () => ["scanned", STATE_ART.scanned],
  withdrawing: () => ["standing", STATE_ART.withdrawing],
  surrendered: () => ["standing", STATE_ART.surrendered],
  wreck: () => ["middle", CROSS],
};

/** A marker as the token bears it, for the `badge` partial. */
export function markerBadge({ marker, value, label }: ReturnType<typeof markersView>[number]) {
  const [, art] = PICTURES[marker](value);
  return { ...art, label };
}

let selected: Selected | undefined;

export function shipBadges(token: TokenDocument.Implementation): Badges {
  const shipRef = shipRefOfToken(token);
  const ship = readableShip(shipRef);
  if (!shipRef || !ship) return {};
  const { altitude } = ship.placement;
  const stem = altitude !== 0 && { [altitude > 0 ? "stemDown" : "stemUp"]: stemArt(altitude) };
  return { ...pictured(shipMarkers(thisViewer(), ship, selected, fightAround(shipRef)), PICTURES), ...stem };
}

function readSelected(): Selected | undefined {
  const token = canvas.ready ? selectedShip()?.token : undefined;
  if (!token?.parent) return undefined;
  return { id: token.uuid, name: token.name, altitude: placementOf(token.parent, token).altitude };
}

/** A ship's markers also depend on the selected ship's altitude, and on whether its fight is still on. */
export function followSelectedShip(): void {
  let fights: unknown[] = [];
  onChange(() => {
    const before = [selected, fights];
    selected = readSelected();
    fights = game.combats.filter(({ started }) => started).map(({ id, combatants }) => [id, combatants.size]);
    if (isSame([selected, fights], before)) return;
    for (const token of canvas.tokens?.placeables ?? []) {
      if (isShip(token.actor)) token.renderFlags.set({ refreshEffects: true });
    }
  });
}
