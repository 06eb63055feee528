import { pick, seededDice, type Dice } from "../core/dice.ts";
import type { Box } from "../core/geometry.ts";
import { clamp } from "../core/numbers.ts";
import { MOST_AREAS, type Area, type TerrainLook } from "../ship/battlefield.ts";
import { HIGHEST_ALTITUDE, LOWEST_ALTITUDE } from "../ship/vocabulary.ts";
import { boundsOf, clippedTo, grown, overlapOf, without, type MapSize } from "./boxes.ts";
import { areasOf, kindOf } from "./painting.ts";
import { between, billow, hulk, lump, streak } from "./shapes.ts";

export const FIELD_KINDS = ["asteroids", "nebula", "wrecks", "planet"] as const;
export type FieldKind = (typeof FIELD_KINDS)[number];

export interface FieldRequest extends MapSize {
  readonly kind: FieldKind;
  /** A whole number. */
  readonly seed: number;
  /** Where ships stand. No terrain comes near, and lanes are as wide as the largest. */
  readonly keepClear?: readonly Box[];
  /** Zones that no solid may enter, such as an objective's. */
  readonly keepOpen?: readonly Box[];
  /** Where ships start, 0 by default. Bands lie around it, and a planet's ground at it. */
  readonly altitude?: number;
}

export interface RandomField {
  readonly terrain: Area[];
  /** Null but on a planet (S19). */
  readonly ground: number | null;
}

/** Bottom and top, in levels from the ships' altitude. */
type Band = readonly [number, number];

interface Feature {
  readonly look: TerrainLook;
  /** The map has one for this many squares, where there is room. */
  readonly squaresEach: number;
  readonly size: readonly [number, number];
  readonly shape: (dice: Dice, size: number) => Box[];
  readonly bands: readonly Band[];
}

// A ship can pay for one or two levels in a turn, so most bands end that near, above it or below.
// prettier-ignore
const BANDS = {
  thin: [[0, 0], [-1, 0], [0, 1], [-2, 0], [0, 2], [1, 2], [-2, -1]],
  thick: [[-3, 0], [0, 3], [-1, 1], [-4, 1], [-1, 4], [-2, 0], [0, 2]],
  low: [[0, 0], [0, 0], [0, 1]],
  tall: [[0, 1], [0, 2], [0, 3]],
  aloft: [[1, 2], [2, 3], [1, 3]],
} as const;

const ridge = (dice: Dice, length: number) => streak(dice, length, 2);
const trail = (dice: Dice, length: number) => streak(dice, length, 3);
const block = (_dice: Dice, size: number) => [{ x: 0, y: 0, width: size, height: size }];

/** The largest come first, while there is room. */
const FEATURES: Readonly<Record<FieldKind, readonly Feature[]>> = {
  asteroids: [
    { look: "asteroid", squaresEach: 330, size: [4, 7], shape: lump, bands: BANDS.thick },
    { look: "asteroid", squaresEach: 110, size: [2, 3], shape: lump, bands: BANDS.thin },
    { look: "dust", squaresEach: 700, size: [7, 11], shape: trail, bands: BANDS.thin },
  ],
  nebula: [
    { look: "nebula", squaresEach: 260, size: [8, 13], shape: billow, bands: BANDS.thick },
    { look: "dust", squaresEach: 450, size: [6, 10], shape: trail, bands: BANDS.thin },
    { look: "asteroid", squaresEach: 500, size: [2, 4], shape: lump, bands: BANDS.thin },
  ],
  wrecks: [
    { look: "wreckage", squaresEach: 210, size: [5, 8], shape: billow, bands: BANDS.thin },
    { look: "station", squaresEach: 240, size: [4, 8], shape: hulk, bands: BANDS.thin },
    { look: "smoke", squaresEach: 600, size: [5, 9], shape: trail, bands: BANDS.thick },
    { look: "minefield", squaresEach: 900, size: [3, 4], shape: lump, bands: BANDS.thin },
  ],
  planet: [
    { look: "ridge", squaresEach: 230, size: [7, 14], shape: ridge, bands: BANDS.low },
    { look: "ridge", squaresEach: 600, size: [4, 6], shape: lump, bands: BANDS.tall },
    { look: "tower", squaresEach: 330, size: [1, 2], shape: block, bands: BANDS.tall },
    { look: "smoke", squaresEach: 550, size: [6, 9], shape: billow, bands: BANDS.aloft },
  ],
};

const TRIES = 30;
const CLEARANCE = 2;
/** A larger map has larger features, and no more of them. */
const FULLEST_MAP = 6400;
/** The GM keeps room to paint. */
const AREA_BUDGET = MOST_AREAS * 0.75;

const meet = (some: readonly Box[], others: readonly Box[]) =>
  some.some((one) => others.some((other) => overlapOf(one, other)));

/**
 * The same request gives the same field. It never seals the map at any altitude: no solid has a hole, and a lane runs
 * between any two and along the map's edge.
 */
export function randomField(request: FieldRequest): RandomField {
  const { kind, seed, keepClear = [], keepOpen = [], altitude = 0, width, height } = request;
  const dice = seededDice(seed);
  const [map, squares] = [{ width, height }, width * height];
  const scale = Math.max(clamp(Math.min(width, height) / 20, 0.4, 1), Math.sqrt(squares / FULLEST_MAP));
  const lane = keepClear.reduce((widest, ship) => Math.max(widest, ship.width, ship.height), CLEARANCE);
  const cleared = keepClear.map((box) => grown(box, CLEARANCE));
  const inland = grown({ x: 0, y: 0, ...map }, -lane);
  const level = (offset: number) => clamp(altitude + offset, LOWEST_ALTITUDE, HIGHEST_ALTITUDE);
  const terrain: Area[] = [];

  function fits(boxes: readonly Box[], isSolid: boolean): boolean {
    const room = boxes.map((box) => grown(box, isSolid ? lane : 1));
    const bounds = boundsOf(room);
    const rivals = terrain.filter((area) => (area.kind === "solid") === isSolid && overlapOf(area, bounds));
    if (meet(room, rivals)) return false;
    return !isSolid || (!meet(boxes, [...cleared, ...keepOpen]) && without(boxes, [inland]).length === 0);
  }

  function place({ look, size, shape, bands }: Feature): Area[] {
    const [bottom, top] = pick(dice, bands) ?? [0, 0];
    for (let tried = 0; tried < TRIES; tried++) {
      const [x, y] = [dice(width) - 1, dice(height) - 1];
      const outline = shape(dice, Math.max(1, Math.round(between(dice, ...size) * scale)));
      const boxes = outline.map((box) => ({ ...box, x: box.x + x, y: box.y + y }));
      if (!fits(boxes, kindOf(look) === "solid")) continue;
      return areasOf({ look, bottom: level(bottom), top: level(top) }, without(clippedTo(map, boxes), cleared));
    }
    return [];
  }

  for (const feature of FEATURES[kind]) {
    for (let left = Math.ceil(squares / scale / scale / feature.squaresEach); left > 0; left--) {
      const areas = place(feature);
      if (terrain.length + areas.length <= AREA_BUDGET) terrain.push(...areas);
    }
  }
  return { terrain, ground: kind === "planet" ? level(0) : null };
}
