import { diceFor } from "../../src/rules/decks/chance.ts";

export const TILE_PIXELS = 1000;

const STARS = [
  { count: 260, radius: 0.6, colour: "#a9bfe6", opacity: 0.35 },
  { count: 110, radius: 0.9, colour: "#dbe7ff", opacity: 0.5 },
  { count: 25, radius: 1.1, colour: "#ffdcb8", opacity: 0.55 },
  { count: 14, radius: 1.5, colour: "#eaf3ff", opacity: 0.75 },
];
const MARGIN = 2;

/** A square of sky that repeats without a seam: its ground is even, and no star touches an edge. */
export function starfieldTile(): string {
  const dice = diceFor("starfield", "tile");
  const place = () => MARGIN + dice(TILE_PIXELS - 2 * MARGIN - 1);
  const stars = STARS.flatMap(({ count, radius, colour, opacity }) =>
    Array.from(
      { length: count },
      () => `<circle cx="${place()}" cy="${place()}" r="${radius}" fill="${colour}" opacity="${opacity}"/>`,
    ),
  );
  const sky = `<rect width="100%" height="100%" fill="#080e1a"/>${stars.join("")}`;
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${TILE_PIXELS} ${TILE_PIXELS}">${sky}</svg>`;
}
