import { between, type Point, type Segment } from "../../rules/boarding/geometry.ts";
import { encloses, isNearSide, type Outline } from "../../rules/decks/outline.ts";
import type { Plan } from "../../rules/decks/plan.ts";

/** What lies over a deck: its whole hull, less the openings where it has been seen. */
export interface Cover {
  readonly hull: Outline;
  readonly openings: readonly Outline[];
}

/** How far past an opening its walls and doors show, in inches. */
export const RIM = 0.35;

export function coverOf({ hull, rooms, corridors }: Plan, seen: readonly string[]): Cover {
  return {
    hull,
    openings: [...rooms, ...corridors].flatMap(({ id, outline }) => (seen.includes(id) ? [outline] : [])),
  };
}

export function isUnder({ hull, openings }: Cover, point: Point): boolean {
  return encloses(hull, point) && !openings.some((outline) => encloses(outline, point));
}

export function isDoorUnder(cover: Cover, { a, b }: Segment): boolean {
  const middle = between(a, b, 0.5);
  return isUnder(cover, middle) && !cover.openings.some((outline) => isNearSide(outline, middle, RIM));
}
