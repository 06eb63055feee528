import { clamp } from "../core/numbers.ts";
import { lowestAltitude, type Ship, type Space } from "../ship/battle.ts";
import type { Area, Zone } from "../ship/battlefield.ts";
import { FACINGS, type Placement } from "../ship/geometry.ts";
import { POINTS_PER_LEVEL } from "../ship/manoeuvre-table.ts";
import { pointsAt } from "../ship/performance.ts";
import { HIGHEST_ALTITUDE, STAGES } from "../ship/vocabulary.ts";

// How far a zone is when solids must be flown round or over. The search spreads from the zone, only as far as it is asked.

/** The points that it takes to get from a place to the zone. */
export type Way = (from: Placement) => number;

/** On a larger map, only this many squares each way around the ship are searched. */
const WIDEST = 160;
/** What entering a square costs. Debris is worth a short detour. */
const COST = { solid: 0, open: 1, debris: 3 };
const DEAREST_STEP = POINTS_PER_LEVEL + COST.debris;
const WAYS_KEPT = 32;

/** The top-left squares that a ship may take, level by level, inside a border of solid ones. */
interface Chart {
  readonly box: Zone;
  readonly costs: Uint8Array;
  readonly ways: Map<string, Way>;
}

function cellOf({ x, y, width, height, bottom }: Zone, column: number, row: number, level: number): number {
  return ((level - bottom) * (height + 2) + row - y + 1) * (width + 2) + column - x + 1;
}

/** Visits each row of the cells in which a ship of some size is inside a zone. */
function eachRow(
  box: Zone,
  zone: Zone,
  size: Pick<Zone, "width" | "height">,
  visit: (from: number, to: number) => void,
) {
  const [left, right] = [Math.max(box.x, zone.x - size.width + 1), Math.min(box.x + box.width, zone.x + zone.width)];
  const [near, far] = [Math.max(box.y, zone.y - size.height + 1), Math.min(box.y + box.height, zone.y + zone.height)];
  for (let level = Math.max(box.bottom, zone.bottom); left < right && level <= Math.min(box.top, zone.top); level++) {
    for (let row = near; row < far; row++) visit(cellOf(box, left, row, level), cellOf(box, right, row, level));
  }
}

function canClimb(ship: Ship): boolean {
  const points = STAGES.map((stage) => pointsAt(ship, stage));
  return !ship.grounded && points.some(({ propulsion, retro }) => propulsion + retro >= POINTS_PER_LEVEL);
}

function boxAround(space: Space, ship: Ship): Zone {
  const { placement } = ship;
  const along = (own: number, room: number) => {
    const length = clamp(room, 1, WIDEST);
    return [clamp(own - WIDEST / 2, 0, Math.max(0, room - length)), length] as const;
  };
  const [x, width] = along(placement.x, space.width - placement.width + 1);
  const [y, height] = along(placement.y, space.height - placement.height + 1);
  const [bottom, top] = canClimb(ship)
    ? [Math.min(lowestAltitude(space), placement.altitude), HIGHEST_ALTITUDE]
    : [placement.altitude, placement.altitude];
  return { x, y, width, height, bottom, top: Math.max(bottom, top) };
}

const keyOf = ({ x, y, width, height, bottom, top }: Zone) => `${x} ${y} ${width} ${height} ${bottom} ${top}`;

/** A list of areas is never edited, so a simulation charts it once for all its runs. */
const charts = new WeakMap<readonly Area[], Map<string, Chart>>();

function chartOf(terrain: readonly Area[], box: Zone, size: Placement): Chart {
  const known = charts.get(terrain) ?? new Map<string, Chart>();
  const key = `${keyOf(box)} ${size.width} ${size.height}`;
  const found = known.get(key);
  if (found) return found;
  const costs = new Uint8Array((box.width + 2) * (box.height + 2) * (box.top - box.bottom + 1));
  eachRow(box, box, size, (from, to) => costs.fill(COST.open, from, to));
  for (const kind of ["debris", "solid"] as const) {
    for (const area of terrain) {
      if (area.kind === kind) eachRow(box, area, size, (from, to) => costs.fill(COST[kind], from, to));
    }
  }
  const chart: Chart = { box, costs, ways: new Map() };
  if (known.size >= WAYS_KEPT) known.clear();
  charts.set(terrain, known.set(key, chart));
  return chart;
}

/** The squares between a ship and a zone as the crow flies, and the points for the levels between them. */
function straightWay(zone: Zone, { x, y, width, height, altitude }: Placement): number {
  const across = Math.max(0, zone.x - (x + width - 1), x - (zone.x + zone.width - 1));
  const down = Math.max(0, zone.y - (y + height - 1), y - (zone.y + zone.height - 1));
  return Math.max(across, down) + POINTS_PER_LEVEL * Math.max(0, zone.bottom - altitude, altitude - zone.top);
}

/** The part of the box that is nearest to a zone. */
function broughtInto(box: Zone, zone: Zone): Zone {
  const x = clamp(zone.x, box.x - zone.width + 1, box.x + box.width - 1);
  const y = clamp(zone.y, box.y - zone.height + 1, box.y + box.height - 1);
  return { ...zone, x, y, bottom: Math.min(zone.bottom, box.top), top: Math.max(zone.top, box.bottom) };
}

/** Dijkstra's search with a bucket for each length, since every step costs a few whole points. */
function spreadFrom({ box, costs }: Chart, zone: Zone, size: Placement): Way {
  const [row, level] = [box.width + 2, (box.width + 2) * (box.height + 2)];
  // To the eight neighbours, then down and up.
  const steps = [-row - 1, -row, -row + 1, -1, 1, row - 1, row, row + 1, -level, level];
  // One more than the length, so that 0 is a cell not yet reached.
  const lengths = new Uint16Array(costs.length);
  const buckets = Array.from({ length: DEAREST_STEP + 1 }, (): number[] => []);
  let [done, furthest] = [0, 1];
  const reach = (cell: number, length: number) => {
    lengths[cell] = length;
    buckets[length % buckets.length]?.push(cell);
    furthest = Math.max(furthest, length);
  };
  eachRow(box, broughtInto(box, zone), size, (from, to) => {
    for (let cell = from; cell < to; cell++) if (costs[cell]) reach(cell, 1);
  });
  const spread = () => {
    const bucket = buckets[++done % buckets.length] ?? [];
    for (const cell of bucket) {
      if (lengths[cell] !== done) continue;
      const flat = done + (costs[cell] ?? 0);
      for (let index = 0; index < steps.length; index++) {
        const next = cell + (steps[index] ?? 0);
        if (next < 0 || next >= costs.length || costs[next] === COST.solid) continue;
        const [length, known] = [index < FACINGS ? flat : flat + POINTS_PER_LEVEL - 1, lengths[next] ?? 0];
        if (known === 0 || length < known) reach(next, length);
      }
    }
    bucket.length = 0;
  };
  return (from) => {
    const { x, y, altitude } = from;
    const isCharted = x >= box.x && y >= box.y && x < box.x + box.width && y < box.y + box.height;
    const cell = isCharted ? cellOf(box, x, y, clamp(altitude, box.bottom, box.top)) : 0;
    if (!costs[cell]) return Infinity;
    while (done < furthest && (lengths[cell] || Infinity) > done) spread();
    return (lengths[cell] || Infinity) - 1;
  };
}

/** Where no way leads from the ship, as from inside a solid or to a sealed zone, it is measured as the crow flies. */
export function wayTo(space: Space, ship: Ship, zone: Zone): Way {
  const straight: Way = (from) => straightWay(zone, from);
  if (!space.terrain?.some(({ kind }) => kind !== "cloud")) return straight;
  const chart = chartOf(space.terrain, boxAround(space, ship), ship.placement);
  const way = chart.ways.get(keyOf(zone)) ?? spreadFrom(chart, zone, ship.placement);
  if (chart.ways.size >= WAYS_KEPT) chart.ways.clear();
  chart.ways.set(keyOf(zone), way);
  return way(ship.placement) === Infinity ? straight : way;
}

export function zoneOf({ x, y, width, height, altitude }: Placement): Zone {
  return { x, y, width, height, bottom: altitude, top: altitude };
}
