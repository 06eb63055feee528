import { clippedTo, type MapSize } from "../../rules/battlefields/boxes.ts";
import { kindOf, likenessOf } from "../../rules/battlefields/painting.ts";
import { centreOf, type Box, type Point } from "../../rules/core/geometry.ts";
import { groupedBy } from "../../rules/core/groups.ts";
import { least } from "../../rules/core/numbers.ts";
import { lookOf, TERRAIN_LOOKS } from "../../rules/ship/battlefield.ts";
import type { Area, Battlefield, TerrainKind, TerrainLook } from "../../rules/ship/battlefield.ts";
import { areaOfMine } from "../../rules/ship/terrain.ts";
import { altitudeText } from "../core/text.ts";
import { piecesOf, type Piece } from "./outlines.ts";

/** One thing on the map: the areas of one look and band that touch, or a laid mine. */
export interface Patch extends Piece {
  readonly kind: TerrainKind;
  readonly look: TerrainLook | "mine";
  readonly bottom: number;
  readonly top: number;
  /** That of its areas. */
  readonly likeness: string;
  /** Its band in figures, and the point that they are centred on. */
  readonly label: Point & { readonly band: string };
}

export function bandText({ bottom, top }: Pick<Area, "bottom" | "top">): string {
  return bottom === top ? altitudeText(top) : `${altitudeText(bottom)}…${altitudeText(top)}`;
}

/** Whether a patch is at none of the altitudes of the selected ships. With none selected, nothing fades. */
export function isFaded({ bottom, top }: Patch, altitudes: readonly number[]): boolean {
  return altitudes.length > 0 && !altitudes.some((altitude) => bottom <= altitude && altitude <= top);
}

/** A label would hide a patch of fewer squares, so it hangs from the lower edge. */
const FEWEST_UNDER_LABEL = 5;
const LABEL_HEIGHT = 0.5;

/** Near the middle, and off what is `taken`: the labels and squares of the patches above. Its own are added. */
function labelPlace({ squares, bounds }: Piece, map: MapSize, taken: Set<string>): Point {
  const keyOf = ({ x, y }: Point, dx = 0) => `${Math.floor(x) + dx} ${Math.round(y / LABEL_HEIGHT)}`;
  const middle = centreOf(bounds);
  const distanceOf = ({ x, y }: Point) => Math.hypot(x - middle.x, y - middle.y);
  const isFree = (place: Point) => !taken.has(keyOf(place));
  const below = {
    x: middle.x,
    y: Math.min(bounds.y + bounds.height + LABEL_HEIGHT / 4, map.height - LABEL_HEIGHT / 2),
  };
  const centres = squares.length < FEWEST_UNDER_LABEL ? [] : squares.map(({ x, y }) => ({ x: x + 0.5, y: y + 0.5 }));
  const free = centres.filter(isFree);
  const bare = free.filter(({ x, y }) => !taken.has(`square ${x - 0.5} ${y - 0.5}`));
  const place =
    least(bare.length > 0 ? bare : free, distanceOf) ?? [below, { ...below, y: bounds.y }].find(isFree) ?? middle;
  for (const dx of [-1, 0, 1]) taken.add(keyOf(place, dx));
  for (const { x, y } of squares) taken.add(`square ${x} ${y}`);
  return place;
}

/** A scenario file may give a look of another kind, and a rock must never be drawn as a cloud. */
export function shownLook(area: Area): TerrainLook {
  return kindOf(lookOf(area)) === area.kind ? lookOf(area) : TERRAIN_LOOKS[area.kind][0];
}

const LAYERS: Readonly<Record<TerrainKind, number>> = { cloud: 0, debris: 1, solid: 2 };

/** What a map shows, from the undermost up. What lies off the map is left out. */
export function patchesOf({ terrain = [], mines = [] }: Battlefield, map: MapSize): Patch[] {
  const taken = new Set<string>();
  function patchesFor(area: Area, look: Patch["look"], boxes: readonly Box[]): Patch[] {
    const { kind, bottom, top } = area;
    const common = { kind, look, bottom, top, likeness: likenessOf(area) };
    return piecesOf(clippedTo(map, boxes)).map((piece) => ({
      ...piece,
      ...common,
      label: { ...labelPlace(piece, map, taken), band: bandText(area) },
    }));
  }
  // The uppermost have the first choice of a place for their label.
  const fromAbove = terrain.toSorted((one, other) => LAYERS[other.kind] - LAYERS[one.kind] || other.top - one.top);
  return [
    ...mines.map(areaOfMine).flatMap((area) => patchesFor(area, "mine", [area])),
    ...[...groupedBy(fromAbove, likenessOf).values()].flatMap((alike) =>
      alike[0] ? patchesFor(alike[0], shownLook(alike[0]), alike) : [],
    ),
  ].reverse();
}
