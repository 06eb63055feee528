import { pick, type Dice } from "../core/dice.ts";
import { least, range } from "../core/numbers.ts";
import { within } from "./chance.ts";
import { isRoomy, isWhole, runFrom, WAYS, type Tile, type Tiles } from "./tiles.ts";

const TRIES = 20;
const LONGEST_STRETCH = 5;
/** A room's far wall may be this many tiles from a corridor at no cost. */
const DEPTH = 3;
/** More tiles than any hull is long. */
const STRIDE = 48;
const UNREACHED = 255;

/** Corridors take floor, so they are worth it only where rooms would be deep. They should leave no slivers. */
function costOf(free: Tiles, corridors: Tiles): number {
  // This runs hundreds of times for a deck, so it keeps each tile's depth in a flat list. 0 is not floor for a room.
  const depths = new Uint8Array(STRIDE * STRIDE);
  const placeOf = ({ column, row }: Tile) => column * STRIDE + row;
  for (const tile of free) depths[placeOf(tile)] = UNREACHED;
  for (const tile of corridors) depths[placeOf(tile)] = 0;
  const left = { has: (tile: Tile) => depths[placeOf(tile)] !== 0 };
  const queue = [...corridors];
  let cost = corridors.size;
  for (const tile of queue) {
    const depth = depths[placeOf(tile)] ?? 0;
    cost += depth > 0 ? 1.5 * Math.max(0, depth - DEPTH) : isRoomy(tile, corridors) ? 8 : 0;
    for (const next of tile.next) {
      if (!next || depths[placeOf(next)] !== UNREACHED) continue;
      depths[placeOf(next)] = depth + 1;
      queue.push(next);
    }
  }
  for (const tile of free) if (left.has(tile) && !isRoomy(tile, left)) cost += isWhole(tile) ? 6 : 2.5;
  return cost;
}

/** A loop round a block of rooms, if it fits from this north-west corner. */
function loopFrom(dice: Dice, first: Tile, isFree: (tile: Tile) => boolean): Tile[] {
  const [east, south] = [runFrom(first, 1, isFree), runFrom(first, 2, isFree)];
  const [width, height] = [within(dice, 4, Math.min(10, east.length)), within(dice, 4, Math.min(7, south.length))];
  const far = runFrom(east[width - 1], 2, isFree).slice(0, height);
  const bottom = runFrom(south[height - 1], 1, isFree).slice(0, width);
  if (far.length < height || bottom.length < width) return [];
  return [...east.slice(0, width), ...south.slice(0, height), ...far, ...bottom];
}

/** A straight branch. It runs on to the next corridor, which closes a loop, or leaves space for a last room. */
function branchFrom(dice: Dice, first: Tile | undefined, corridors: Tiles, free: Tiles): Tile[] {
  const way = dice(4) - 1;
  const run = runFrom(first?.next[way], way, (tile) => free.has(tile) && isWhole(tile) && !corridors.has(tile));
  const beyond = run.at(-1)?.next[way];
  const isThrough = beyond && (corridors.has(beyond) || !free.has(beyond));
  return isThrough ? run : run.slice(0, Math.max(0, run.length - within(dice, 1, 3)));
}

/** A loop, then whatever branches and further loops bring the rooms within reach. They may branch from some that stand. */
export function corridorsIn(dice: Dice, free: Tiles, standing: Tiles): Tiles {
  const isFree = (tile: Tile) => free.has(tile) && isWhole(tile);
  const starts = [...free].filter((tile) => [1, 2].every((way) => runFrom(tile, way, isFree).length >= 4));
  const loops = range(1, 3 * TRIES).flatMap(() => {
    const first = pick(dice, starts);
    const loop = first ? loopFrom(dice, first, isFree) : [];
    return loop.length > 0 ? [new Set([...standing, ...loop])] : [];
  });
  let corridors = least(loops.slice(0, TRIES), (loop) => costOf(free, loop)) ?? standing;
  let cost = costOf(free, corridors);
  for (let tried = 0; tried < free.size / 2; tried++) {
    const added = branchFrom(dice, pick(dice, [...corridors]), corridors, free);
    if (added.length < 2) continue;
    const more = new Set([...corridors, ...added]);
    const next = costOf(free, more);
    // A branch that closes a loop is worth a little floor.
    const closes = added.at(-1)?.next.some((tile) => tile && corridors.has(tile));
    if (next < cost + (closes ? added.length : 1)) [corridors, cost] = [more, next];
  }
  return new Set([...corridors].filter((tile) => free.has(tile)));
}

/** Cuts corridors into short straight stretches, the longest first. */
export function stretchesOf(corridors: Tiles): Tiles[] {
  const [left, stretches]: [Set<Tile>, Tiles[]] = [new Set(corridors), []];
  while (left.size > 0) {
    const runs = [...left].flatMap((first) =>
      WAYS.slice(1, 3).map((way) => runFrom(first, way, (tile) => left.has(tile))),
    );
    const run = least(runs, ({ length }) => -length) ?? [];
    const stretch = run.slice(0, Math.ceil(run.length / Math.ceil(run.length / LONGEST_STRETCH)));
    for (const tile of stretch) left.delete(tile);
    stretches.push(new Set(stretch));
  }
  return stretches;
}
