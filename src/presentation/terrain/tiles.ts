import type { Point } from "../../rules/core/geometry.ts";
import { remembered } from "../../rules/core/memory.ts";
import { isFaded, type Patch } from "./patches.ts";

// The map's terrain is drawn in square tiles, so that a change draws only the tiles that it touches.

/** In squares. */
export const TILE = 8;

interface Part {
  readonly patch: Patch;
  /** Those on the tile, or near enough to show on it. */
  readonly squares: Point[];
}

export interface Tile extends Point {
  /** From the undermost up. */
  readonly parts: Part[];
}

/** The tiles that show something. A drawing strays `overhang` squares at most from its own. */
export function tilesOf(patches: readonly Patch[], overhang: number): Tile[] {
  const tiles = new Map<string, Tile>();
  const startsNear = (at: number) =>
    new Set([at - overhang, at + overhang].map((end) => TILE * Math.floor(Math.max(0, end) / TILE)));
  for (const patch of patches) {
    for (const square of patch.squares) {
      for (const x of startsNear(square.x)) {
        for (const y of startsNear(square.y)) {
          const tile = tiles.get(`${x} ${y}`) ?? { x, y, parts: [] };
          tiles.set(`${x} ${y}`, tile);
          const last = tile.parts.at(-1);
          if (last?.patch === patch) last.squares.push(square);
          else tile.parts.push({ patch, squares: [square] });
        }
      }
    }
  }
  return [...tiles.values()];
}

const fingerprints = new WeakMap<Patch, string>();

/** Of a whole patch, since its shading on one tile depends on its outline beyond. */
function fingerprintOf(patch: Patch): string {
  return remembered(fingerprints, patch, () => {
    const hash = patch.loops
      .flat()
      .reduce((sum, { x, y }) => Math.imul(Math.imul(sum ^ x, 16_777_619) ^ y, 16_777_619), 1);
    return `${patch.look} ${patch.squares.length} ${hash}`;
  });
}

/** Two tiles with the same key look the same. */
export function keyOfTile({ x, y, parts }: Tile, altitudes: readonly number[]): string {
  return [x, y, ...parts.map(({ patch }) => `${fingerprintOf(patch)} ${isFaded(patch, altitudes)}`)].join();
}

const [MOST_PIXELS_A_SQUARE, MOST_PIXELS] = [64, 2 ** 24];

/** A fuller map is drawn more coarsely, by halves, so that its tiles never take more than 64 MB, before mipmaps. */
export function pixelsPerSquare(tiles: number): number {
  return Math.min(MOST_PIXELS_A_SQUARE, 2 ** Math.floor(Math.log2(Math.sqrt(MOST_PIXELS / tiles) / TILE)));
}
