import type { Area, Battlefield, Mine, TerrainKind, Zone } from "./battlefield.ts";
import type { Placement } from "./geometry.ts";

// Where straight lines meet terrain, for shots and for flights. A level is a slab one unit thick.

/** From one point to another, in squares and levels. */
interface Line {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly dx: number;
  readonly dy: number;
  readonly dz: number;
}

/** Where a line is inside an area, in shares of its length. A negative `from` means that it starts inside. */
interface Stretch {
  readonly from: number;
  readonly to: number;
}

type Size = Pick<Placement, "width" | "height">;

const ONE_SQUARE: Size = { width: 1, height: 1 };

/** Along one axis. A line that does not move along it is between the bounds always or never. */
function entry(start: number, step: number, low: number, high: number): number {
  if (step === 0) return low < start && start < high ? -Infinity : Infinity;
  return ((step > 0 ? low : high) - start) / step;
}

function exit(start: number, step: number, low: number, high: number): number {
  return step === 0 ? Infinity : ((step > 0 ? high : low) - start) / step;
}

/**
 * Grazing an edge or a corner is no stretch (T4). Every term is a whole number or a half, so equal shares compare as
 * equal. `size` grows the area up and to the left, so that a ship's top-left square can stand for all of its squares.
 */
function stretchIn(area: Zone, { x, y, z, dx, dy, dz }: Line, size = ONE_SQUARE): Stretch | undefined {
  const [left, right] = [area.x - size.width + 1, area.x + area.width];
  if (Math.max(x, x + dx) <= left || Math.min(x, x + dx) >= right) return undefined;
  const [near, far] = [area.y - size.height + 1, area.y + area.height];
  if (Math.max(y, y + dy) <= near || Math.min(y, y + dy) >= far) return undefined;
  const from = Math.max(entry(x, dx, left, right), entry(y, dy, near, far), entry(z, dz, area.bottom, area.top + 1));
  const to = Math.min(exit(x, dx, left, right), exit(y, dy, near, far), exit(z, dz, area.bottom, area.top + 1));
  return from < to && from < 1 && to > 0 ? { from, to } : undefined;
}

function lineBetween(from: Placement, to: Placement, fromSize: Size, toSize: Size): Line {
  const [x, y] = [from.x + fromSize.width / 2, from.y + fromSize.height / 2];
  const [dx, dy] = [to.x + toSize.width / 2 - x, to.y + toSize.height / 2 - y];
  return { x, y, z: from.altitude + 0.5, dx, dy, dz: to.altitude - from.altitude };
}

export function areaOfMine({ x, y, altitude }: Pick<Mine, "x" | "y" | "altitude">): Area {
  return { kind: "debris", look: "minefield", x, y, width: 1, height: 1, bottom: altitude, top: altitude };
}

/** A map's terrain, with its mines as the debris that they are. */
export function areasOn({ terrain = [], mines }: Battlefield): readonly Area[] {
  return mines?.length ? [...terrain, ...mines.map(areaOfMine)] : terrain;
}

/** Whether any of a ship's squares is inside. */
export function isInside(zone: Zone, { x, y, width, height, altitude }: Placement): boolean {
  const isInBand = zone.bottom <= altitude && altitude <= zone.top;
  return isInBand && x < zone.x + zone.width && zone.x < x + width && y < zone.y + zone.height && zone.y < y + height;
}

export function solidAt({ terrain }: Battlefield, placement: Placement): Area | undefined {
  return terrain?.find((area) => area.kind === "solid" && isInside(area, placement));
}

/** The first area of each kind that a line of fire passes through. */
export type Cover = Readonly<Partial<Record<TerrainKind, Area>>>;

const NO_COVER: Cover = {};

/**
 * The two lines that hug a line along the grid, as between two ships of even size. Such a line is inside terrain
 * where both are, or big ships would fire through the seams of a rock.
 */
function sidesOf(line: Line): readonly [Line, Line] | undefined {
  const beside = (axis: "x" | "y") =>
    [
      { ...line, [axis]: line[axis] - 0.5 },
      { ...line, [axis]: line[axis] + 0.5 },
    ] as const;
  if (line.dx === 0 && Number.isInteger(line.x)) return beside("x");
  return line.dy === 0 && Number.isInteger(line.y) ? beside("y") : undefined;
}

type Crossing = Stretch & { readonly area: Area };

function crossingsOf(areas: readonly Area[], line: Line): Crossing[] {
  const sides = sidesOf(line);
  if (sides) {
    const [left, right] = [crossingsOf(areas, sides[0]), crossingsOf(areas, sides[1])];
    const shared = left.flatMap((one) =>
      right
        .filter(({ area }) => area.kind === one.area.kind)
        .map((other) => ({ area: one.area, from: Math.max(one.from, other.from), to: Math.min(one.to, other.to) })),
    );
    return shared.filter(({ from, to }) => from < to);
  }
  const crossings: Crossing[] = [];
  for (const area of areas) {
    const stretch = stretchIn(area, line);
    if (stretch) crossings.push({ area, from: stretch.from, to: stretch.to });
  }
  return crossings;
}

const byEntry = (one: Stretch, other: Stretch) => Math.max(one.from, -1) - Math.max(other.from, -1);

/** What stands between two ships, from centre to centre. It is of the same kinds both ways (T4). */
export function coverBetween(field: Battlefield, from: Placement, to: Placement): Cover {
  const areas = areasOn(field);
  if (areas.length === 0) return NO_COVER;
  const cover: Partial<Record<TerrainKind, Area>> = {};
  for (const { area } of crossingsOf(areas, lineBetween(from, to, from, to)).sort(byEntry)) cover[area.kind] ??= area;
  return cover;
}

/** The solid that a straight flight would run into (T2). A ship that starts inside may fly on until it is out (T5). */
export function solidInTheWay({ terrain }: Battlefield, from: Placement, to: Placement): Area | undefined {
  if (!terrain?.length) return undefined;
  const line = lineBetween(from, to, ONE_SQUARE, ONE_SQUARE);
  const crossings: Crossing[] = [];
  for (const area of terrain) {
    const stretch = area.kind === "solid" && stretchIn(area, line, from);
    if (stretch) crossings.push({ area, from: stretch.from, to: stretch.to });
  }
  let insideUntil = 0;
  for (const crossing of crossings.sort(byEntry)) {
    if (crossing.from > insideUntil) return crossing.area;
    insideUntil = Math.max(insideUntil, crossing.to);
  }
  return undefined;
}

/** Whether a straight flight enters or crosses an area. The square that it leaves does not count (T3). */
function fliesThrough(area: Zone, from: Placement, to: Placement): boolean {
  const line = lineBetween(from, to, ONE_SQUARE, ONE_SQUARE);
  const stretch = stretchIn(area, line, from);
  return !!stretch && stretch.to > 0.5 / Math.max(Math.abs(line.dx), Math.abs(line.dy), Math.abs(line.dz));
}

/** The debris that a straight flight meets: one field counts, however many there are, and every mine. */
export function debrisInTheWay({ terrain, mines }: Battlefield, from: Placement, to: Placement) {
  return {
    field: terrain?.find((area) => area.kind === "debris" && fliesThrough(area, from, to)),
    mines: mines?.filter((mine) => fliesThrough(areaOfMine(mine), from, to)) ?? [],
  };
}

/** The squares that a level flight passes through after its first, in order, as offsets from it. */
export function squaresCrossed(dx: number, dy: number): { readonly x: number; readonly y: number }[] {
  const line = { x: 0.5, y: 0.5, z: 0.5, dx, dy, dz: 0 };
  const squares = [];
  for (let x = Math.min(0, dx); x <= Math.max(0, dx); x++) {
    for (let y = Math.min(0, dy); y <= Math.max(0, dy); y++) {
      const from = stretchIn({ x, y, ...ONE_SQUARE, bottom: 0, top: 0 }, line)?.from ?? -1;
      if (from > 0) squares.push({ x, y, from });
    }
  }
  return squares.sort((one, other) => one.from - other.from);
}
