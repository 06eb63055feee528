import { obstaclesTo, type Battle, type Ship } from "./battle.ts";
import type { Area } from "./battlefield.ts";
import type { Placement } from "./geometry.ts";
import { areasOn, squaresCrossed } from "./terrain.ts";
import { LOWEST_ALTITUDE } from "./vocabulary.ts";

// The squares around a ship as flat arrays, which the search for routes reads many thousands of times.

/** What a square holds for the ship whose top-left corner is there. They add up. */
export const FREE = 1;
export const SOLID = 2;
export const DEBRIS = 4;

/** The squares within some distance of a ship, numbered row by row. */
export interface Surroundings {
  readonly left: number;
  readonly top: number;
  /** The number of rows, and of columns. */
  readonly span: number;
  readonly hasSolids: boolean;
  readonly hasTerrain: boolean;
  readonly squaresAt: (altitude: number) => Uint8Array;
}

type Frame = Pick<Surroundings, "left" | "top" | "span">;

export function squareAt({ left, top, span }: Frame, x: number, y: number): number {
  return (y - top) * span + x - left;
}

/** A square is `FREE` where the ship may come to rest, terrain apart (S17). */
function squaresOf(battle: Battle, ship: Ship, frame: Frame, areas: readonly Area[], altitude: number): Uint8Array {
  const { width, height } = ship.placement;
  const squares = new Uint8Array(frame.span ** 2);
  const mark = (flag: number, left: number, top: number, right: number, bottom: number) => {
    const [first, last] = [Math.max(left, frame.left), Math.min(right, frame.left + frame.span - 1)];
    if (first > last) return;
    for (let y = Math.max(top, frame.top); y <= Math.min(bottom, frame.top + frame.span - 1); y++) {
      const [start, end] = [squareAt(frame, first, y), squareAt(frame, last, y) + 1];
      if (flag <= FREE) squares.fill(flag, start, end);
      else for (let square = start; square < end; square++) squares[square] = (squares[square] ?? 0) | flag;
    }
  };
  const markAround = (flag: number, other: Pick<Area, "x" | "y" | "width" | "height">) =>
    mark(flag, other.x - width + 1, other.y - height + 1, other.x + other.width - 1, other.y + other.height - 1);
  mark(FREE, 0, 0, battle.space.width - width, battle.space.height - height);
  for (const other of obstaclesTo(battle, ship)) if (other.altitude === altitude) markAround(0, other);
  for (const area of areas) {
    if (area.bottom <= altitude && altitude <= area.top) markAround(area.kind === "solid" ? SOLID : DEBRIS, area);
  }
  return squares;
}

export function surroundingsOf(battle: Battle, ship: Ship, radius: number): Surroundings {
  const { x, y, width, height } = ship.placement;
  const frame = { left: x - radius, top: y - radius, span: 2 * radius + 1 };
  const areas = areasOn(battle.space).filter(
    (area) =>
      area.kind !== "cloud" &&
      area.x < x + width + radius &&
      area.y < y + height + radius &&
      area.x + area.width > frame.left &&
      area.y + area.height > frame.top,
  );
  const levels: Uint8Array[] = [];
  return {
    left: frame.left,
    top: frame.top,
    span: frame.span,
    hasSolids: areas.some(({ kind }) => kind === "solid"),
    hasTerrain: areas.length > 0,
    squaresAt: (altitude) => (levels[altitude - LOWEST_ALTITUDE] ??= squaresOf(battle, ship, frame, areas, altitude)),
  };
}

/** By the span of the surroundings, then by the offset of a move's end: the offsets of the squares on its way. */
const knownWays: (Int16Array | undefined)[][] = [];

function offsetsOf(span: number, dx: number, dy: number): Int16Array {
  return Int16Array.from(squaresCrossed(dx, dy), ({ x, y }) => y * span + x);
}

function wayOf(span: number, dx: number, dy: number): Int16Array {
  const ways = (knownWays[span] ??= new Array<Int16Array | undefined>(4 * span * span));
  return (ways[(dy + span) * 2 * span + dx + span] ??= offsetsOf(span, dx, dy));
}

type Start = Pick<Placement, "x" | "y" | "altitude">;

/** What a move to a square meets: `SOLID` if that bars it (T2, T5), or else `DEBRIS` or nothing. */
export function metByMove(area: Surroundings, from: Start, x: number, y: number): number {
  const way = wayOf(area.span, x - from.x, y - from.y);
  const squares = area.squaresAt(from.altitude);
  const start = squareAt(area, from.x, from.y);
  let inside = (squares[start] ?? 0) & SOLID;
  let met = 0;
  for (let step = 0; step < way.length; step++) {
    const flags = squares[start + (way[step] ?? 0)] ?? 0;
    if ((flags & SOLID) > inside) return SOLID;
    inside &= flags;
    met |= flags;
  }
  return met & DEBRIS;
}

/** As `metByMove`, for a climb or a dive. */
export function metByClimb({ squaresAt }: Surroundings, square: number, from: number, to: number): number {
  let inside = (squaresAt(from)[square] ?? 0) & SOLID;
  let met = 0;
  for (let altitude = from; altitude !== to;) {
    altitude += Math.sign(to - from);
    const flags = squaresAt(altitude)[square] ?? 0;
    if ((flags & SOLID) > inside) return SOLID;
    inside &= flags;
    met |= flags;
  }
  return met & DEBRIS;
}
