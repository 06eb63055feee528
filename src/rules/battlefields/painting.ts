import type { Box } from "../core/geometry.ts";
import { groupedBy } from "../core/groups.ts";
import { lookOf, TERRAIN_KINDS, TERRAIN_LOOKS } from "../ship/battlefield.ts";
import type { Area, TerrainKind, TerrainLook } from "../ship/battlefield.ts";
import { merged, overlapOf, without } from "./boxes.ts";

/** What an area is, without where. */
export interface Brush {
  readonly look: TerrainLook;
  readonly bottom: number;
  readonly top: number;
}

export function kindOf(look: TerrainLook): TerrainKind {
  return TERRAIN_KINDS.find((kind) => TERRAIN_LOOKS[kind].some((own) => own === look)) ?? "solid";
}

/** The areas that cover these squares. */
export function areasOf({ look, bottom, top }: Brush, boxes: readonly Box[]): Area[] {
  return merged(boxes).map((box) => ({ kind: kindOf(look), ...box, bottom, top, look }));
}

/** Areas that differ only in their squares have the same key. */
export function likenessOf(area: Area): string {
  return `${area.kind} ${lookOf(area)} ${area.bottom} ${area.top}`;
}

/** The same terrain, in as few areas as merging finds. */
function tidied(terrain: readonly Area[]): Area[] {
  return [...groupedBy(terrain, likenessOf).values()].flatMap((alike) => {
    const [first, boxes] = [alike[0], merged(alike)];
    return first && boxes.length < alike.length ? boxes.map((box) => ({ ...first, ...box })) : alike;
  });
}

function cutOut(area: Area, boxes: readonly Box[]): Area[] {
  const cuts = boxes.filter((box) => overlapOf(area, box));
  return without([area], cuts).map((box) => ({ ...area, ...box }));
}

/** Empties squares at every altitude, or only of the areas of one likeness. */
export function erased(terrain: readonly Area[], boxes: readonly Box[], likeness?: string): Area[] {
  return tidied(terrain.flatMap((area) => (likeness && likeness !== likenessOf(area) ? area : cutOut(area, boxes))));
}

/** New terrain replaces that of its kind whose band it meets. So a rock can lie in a cloud, or under another rock. */
export function painted(terrain: readonly Area[], brush: Brush, boxes: readonly Box[]): Area[] {
  const kind = kindOf(brush.look);
  const isReplaced = (area: Area) => area.kind === kind && area.bottom <= brush.top && brush.bottom <= area.top;
  const kept = terrain.flatMap((area) => (isReplaced(area) ? cutOut(area, boxes) : area));
  return tidied([...kept, ...areasOf(brush, boxes)]);
}
