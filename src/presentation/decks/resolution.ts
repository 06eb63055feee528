import type { Deck } from "../../rules/boarding/deck.ts";

const MOST_PIXELS_PER_INCH = 100;
/** What a modest graphics card holds with ease, in one texture. */
const [LONGEST_SIDE, MOST_PIXELS] = [4096, 9_000_000];

/** How finely a deck's picture is drawn, in pixels to the inch. It is a whole number on any deck that can be made. */
export function resolutionOf({ width, height }: Pick<Deck, "width" | "height">): number {
  const most = Math.min(LONGEST_SIDE / Math.max(width, height), Math.sqrt(MOST_PIXELS / (width * height)));
  return most < 1 ? most : Math.min(MOST_PIXELS_PER_INCH, Math.floor(most));
}
