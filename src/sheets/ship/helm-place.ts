import type { Berth } from "../../documents/ship/berths.ts";
import { clamp } from "../../rules/core/numbers.ts";

const MARGIN = 8;
/** The room that Foundry's own controls take at the left of the screen, and its sidebar at the right. */
const SCREEN = { left: 60, right: 310, top: 56 };
/** How many squares to leave between the token and the helm: enough to slide or reverse. */
const CLEARANCE = 5;

/** A place for the helm beside the tokens, astern of the first if that fits, so that the way ahead stays in view. */
export function placeBeside(berths: readonly Berth[], helm: HTMLElement): { left: number; top: number } {
  const token = berths[0]?.token;
  const size = token?.parent?.grid.size ?? 0;
  const tokens = berths.flatMap((berth) => berth.token?._source ?? []);
  const at = (x: number) => canvas.clientCoordinatesFromCanvas({ x, y: token?._source.y ?? 0 });
  const west = at(Math.min(...tokens.map(({ x }) => x)));
  const east = at(Math.max(...tokens.map(({ x, width }) => x + width * size)));
  const gap = at(CLEARANCE * size).x - at(0).x;

  const { offsetWidth: width, offsetHeight: height } = helm;
  const rightmost = window.innerWidth - SCREEN.right - width;
  const fits = { west: west.x - width - MARGIN >= SCREEN.left, east: east.x + MARGIN <= rightmost };
  const facesWest = Math.sin(((token?._source.rotation ?? 0) * Math.PI) / 180) > 0.1;
  const goesEast = fits.east && (facesWest || !fits.west);
  return {
    left: clamp(goesEast ? east.x + gap : west.x - gap - width, SCREEN.left, Math.max(SCREEN.left, rightmost)),
    top: clamp(west.y - height / 2, SCREEN.top, Math.max(SCREEN.top, window.innerHeight - height - 120)),
  };
}
