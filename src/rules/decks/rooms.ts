import type { Dice } from "../core/dice.ts";
import { least, range } from "../core/numbers.ts";
import { shuffled, within } from "./chance.ts";
import { corridorsIn, stretchesOf } from "./corridors.ts";
import { AIRLOCK, type Hull } from "./hulls.ts";
import { TILE, type Purpose } from "./plan.ts";
import { boxIn, isRoomy, isWhole, piecesOf, type Tile, type Tiles } from "./tiles.ts";

/** A room that a deck must have. */
export interface WantedRoom {
  readonly id?: string | undefined;
  readonly name?: string | undefined;
  readonly purpose?: Purpose | undefined;
}

/** A room being laid out, or with no purpose a stretch of corridor. */
export interface Space extends WantedRoom {
  readonly id: string;
  readonly tiles: Tiles;
}

const BRIDGE_LENGTH = 3;
const LONGEST_SCRAP = 3;

/** A room needs a square of four tiles, of which the hull may cut one. */
function isRoom(tiles: Tiles): boolean {
  const whole = [...tiles].filter(isWhole);
  return whole.length >= 3 && whole.some((tile) => isRoomy(tile, tiles));
}

function split(dice: Dice, tiles: Set<Tile>, most: number): Set<Tile>[] {
  const all = [...tiles];
  const cuts = (["column", "row"] as const).flatMap((axis) => {
    const places = all.map((tile) => tile[axis]);
    const [low, high] = [Math.min(...places), Math.max(...places)];
    return range(low + 2, high - 1).map((place) => ({ axis, place, span: high - low + 1 }));
  });
  if (tiles.size <= within(dice, Math.ceil(most / 2), most) && cuts.every(({ span }) => span <= 5)) return [tiles];
  const halves = cuts.map(({ axis, place, span }) => {
    const parts = [true, false].map((isFirst) => new Set(all.filter((tile) => tile[axis] < place === isFirst)));
    const slivers = parts.flatMap((part) => [...part].filter((tile) => !isRoomy(tile, part))).length;
    const smallest = Math.min(...parts.map(({ size }) => size));
    return { parts, cost: 2 * slivers - span + dice(3) + (smallest < Math.min(6, most / 2) ? 4 : 0) };
  });
  const best = least(halves, ({ cost }) => cost);
  return best ? best.parts.flatMap(piecesOf).flatMap((part) => split(dice, part, most)) : [tiles];
}

/** Gives each scrap to the room that it touches most, and returns those that touch none. */
function absorb(rooms: readonly Set<Tile>[], scraps: readonly Tiles[]): Tiles[] {
  return scraps.flatMap((scrap) => {
    const around = [...scrap].flatMap(({ next }) => next);
    const contact = (room: Tiles) => around.filter((tile) => tile && room.has(tile)).length;
    const host = least(rooms, (room) => -contact(room));
    if (!host || contact(host) === 0) return [scrap];
    for (const tile of scrap) host.add(tile);
    return [];
  });
}

/** Where along the deck a purpose belongs, from 0 at the stern to 1, and whether it wants a large room or a small one. */
const PLACES: Readonly<Partial<Record<Purpose, readonly [along: number, size: number]>>> = {
  reactor: [0.55, 1],
  lab: [0.65, 0],
  armoury: [0.4, -0.3],
  engines: [0.1, 0.3],
  cargo: [0.25, 1],
  comms: [0.85, -0.5],
};
const ESSENTIAL: readonly Purpose[] = ["airlock", "bridge", "reactor", "lab", "armoury"];
// prettier-ignore
const USUAL: readonly Purpose[] = [
  "medbay", "mess", "workshop", "hydroponics", "cryo", "lifeSupport", "comms", "brig", "engines", "cargo", "quarters",
];

/** The airlock and the bridge always take the two ends, where the sides deploy. */
function endsOf({ tiles, columns, rows }: Hull): Map<Purpose, Set<Tile>> {
  const keel = tiles.filter(({ row }) => Math.abs(row - (rows - 1) / 2) <= AIRLOCK.beam);
  const bow = piecesOf(keel.filter(({ column }) => column >= columns - 1 - BRIDGE_LENGTH));
  return new Map([
    ["airlock", new Set(keel.filter(({ column }) => column <= AIRLOCK.length))],
    ["bridge", least(bow, ({ size }) => -size) ?? new Set()],
  ]);
}

interface Brief {
  readonly hull: Hull;
  /** The tiles to lay out. */
  readonly free: Tiles;
  /** The corridors that stay. */
  readonly standing: Tiles;
  readonly wanted: readonly WantedRoom[];
  /** The purposes of the rooms that stay. */
  readonly present: readonly Purpose[];
  /** The most tiles in a room. */
  readonly most: number;
  /** The most tiles in a room that are only a tile wide. */
  readonly longestTail: number;
  readonly idOf: (kind: string) => string;
}

/** Rooms and corridors that fill the free tiles. None if they are ill-shaped, or too few for those that are wanted. */
export function spacesIn(
  dice: Dice,
  { hull, free, standing, wanted, present, most, longestTail, idOf }: Brief,
): Space[] | undefined {
  const ends = new Map([...endsOf(hull)].filter(([, tiles]) => [...tiles].every((tile) => free.has(tile))));
  const inner = new Set([...free].filter((tile) => ![...ends.values()].some((end) => end.has(tile))));
  const corridors = corridorsIn(dice, inner, standing);
  const isNew = free.size === hull.tiles.length;
  // A new deck has a loop.
  if (isNew && corridors.size === 0) return undefined;
  const pieces = piecesOf([...inner].filter((tile) => !corridors.has(tile))).flatMap((piece) =>
    split(dice, piece, most),
  );
  const open = new Set(pieces.filter(isRoom));
  const scraps = piecesOf(pieces.filter((piece) => !open.has(piece)).flatMap((piece) => [...piece]));
  // Between the rooms that a shift has kept, a long scrap is the corridor that it was.
  const lanes = isNew ? [] : scraps.filter(({ size }) => size > LONGEST_SCRAP);
  const nooks = absorb(
    [...ends.values()],
    absorb(
      [...open],
      scraps.filter((scrap) => !lanes.includes(scrap)),
    ),
  );

  const tailOf = (tiles: Tiles) => [...tiles].filter((tile) => isWhole(tile) && !isRoomy(tile, tiles)).length;
  // The way round a cut corner is a squeeze, so nothing may depend on it.
  const isPinched = (tiles: Tiles) => piecesOf([...tiles].filter(isWhole)).length > 1;

  if ([...open, ...ends.values()].some((tiles) => tailOf(tiles) > longestTail || isPinched(tiles))) return undefined;

  const lacking = ESSENTIAL.filter(
    (one) => (ends.has(one) || !present.includes(one)) && !wanted.some(({ purpose }) => purpose === one),
  );
  const needs = [...wanted, ...lacking.map((purpose): WantedRoom => ({ purpose }))];
  const taken = [...present, ...needs.map(({ purpose }) => purpose)];
  const spare = [
    ...shuffled(
      dice,
      USUAL.filter((one) => !taken.includes(one)),
    ),
    "quarters",
    "cargo",
  ] as const;
  const others = [...spare, ...range(1, open.size).flatMap(() => shuffled(dice, USUAL))];
  const count = open.size + ends.size;
  if (needs.length > count) return undefined;
  const orders = range(0, count - 1).map((index) => ({
    ...needs[index],
    purpose: needs[index]?.purpose ?? others.shift() ?? "cargo",
  }));
  const urgency = ({ purpose }: { purpose: Purpose }) => (ESSENTIAL.includes(purpose) ? 2 : purpose in PLACES ? 1 : 0);
  const boxes = new Map([...open].map((tiles) => [tiles, boxIn(tiles)]));
  const rooms = orders
    .sort((one, other) => urgency(other) - urgency(one))
    .map((order) => {
      const [along, size] = PLACES[order.purpose] ?? [dice(10) / 10, 0];
      const misfit = (tiles: Set<Tile>) => {
        const { x, width, height } = boxes.get(tiles) ?? boxIn(tiles);
        return (
          Math.abs((x + width / 2) / (hull.columns * TILE) - along) - (size * width * height) / 250 + dice(20) / 100
        );
      };
      const tiles = ends.get(order.purpose) ?? least([...open], misfit) ?? new Set<Tile>();
      ends.delete(order.purpose);
      open.delete(tiles);
      return { ...order, id: order.id ?? idOf("room"), tiles };
    });
  if (rooms.some(({ tiles }) => tiles.size === 0)) return undefined;
  const stretches = [corridors, ...lanes, ...nooks].flatMap(stretchesOf);
  return [...rooms, ...stretches.map((tiles) => ({ id: idOf("corridor"), tiles }))];
}
