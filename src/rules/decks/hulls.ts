import type { Dice } from "../core/dice.ts";
import { within } from "./chance.ts";
import type { DeckSize, DeckStyle } from "./plan.ts";
import { piecesOf, tilesWhere, turned, WAYS, type Tile } from "./tiles.ts";

// A hull is the same on both sides of its keel, with its stern to the west. Lengths are in tiles.

/** Whether there is floor this far from the stern, and this far out from the keel. */
type Silhouette = (along: number, out: number) => boolean;
type Family = (dice: Dice, length: number, beam: number) => Silhouette;

const share = (dice: Dice, length: number, low: number, high: number) =>
  Math.round((length * within(dice, low, high)) / 100);
const isInDisc = (along: number, out: number, radius: number) => along ** 2 + out ** 2 <= (radius + 0.75) ** 2;

const FAMILIES: Readonly<Record<DeckStyle, Family>> = {
  dart(dice, length, beam) {
    const [shoulder, sweep] = [share(dice, length, 25, 50), within(dice, 0, 2)];
    const taper = (along: number) => 1.4 + ((beam - 0.5) * (length - 1 - along)) / (length - 1 - shoulder);
    return (along, out) => out <= Math.min(beam, beam - sweep + along, taper(along));
  },
  hammerhead(dice, length, beam) {
    const [head, tail] = [length - Math.max(5, share(dice, length, 28, 38)), share(dice, length, 18, 32)];
    const [neck, fins, brow] = [Math.max(2, beam - within(dice, 2, 3)), beam - dice(2) + 1, within(dice, 1, 2)];
    return (along, out) =>
      out <=
      (along >= head
        ? Math.min(beam, beam - brow + length - 1 - along)
        : along < tail
          ? Math.max(neck, fins - 1)
          : neck);
  },
  freighter(dice, length, beam) {
    const [first, pods] = [within(dice, 1, 2), length > 20 ? within(dice, 3, 4) : length > 15 ? within(dice, 2, 3) : 2];
    const [pitch, spine] = [Math.floor((length - first - 1) / pods), Math.max(2, beam - within(dice, 2, 3))];
    const isPod = (along: number) =>
      along >= first && along < first + pods * pitch && (along - first) % pitch < pitch - 1;
    return (along, out) => out <= (isPod(along) ? beam : along < length - 2 ? spine : 2);
  },
  saucer(dice, length, beam) {
    const [tail, fins] = [within(dice, 3, Math.max(3, length - 2 * beam - 3)), beam - within(dice, 0, 2)];
    const neck = beam > 5 ? within(dice, 2, 3) : 2;
    return (along, out) => isInDisc(along - (length - 1 - beam), out, beam) || out <= (along < tail ? fins : neck);
  },
  trident(dice, length, beam) {
    const [fork, tips, sweep] = [share(dice, length, 55, 68), length - within(dice, 0, 3), within(dice, 1, 3)];
    const [nose, prong] = beam > 5 ? [2, within(dice, 2, 3)] : [beam > 4 ? dice(2) : 1, 2];
    return (along, out) =>
      along < fork ? out <= beam - sweep + along : out <= nose || (along < tips && out > beam - prong);
  },
  frigate(dice, length, beam) {
    const [pylon, tips, waist] = [within(dice, 2, 3), share(dice, length, 45, 62), Math.max(2, beam - 3)];
    const chest = within(dice, waist + 1, Math.max(waist + 1, beam - 1));
    return (along, out) => {
      if (along >= tips) return out <= Math.min(chest, waist + along - tips, length - along);
      return out <= waist || out > beam - 2 || (along >= pylon && along < tips - 1);
    };
  },
  citadel(dice, length, beam) {
    const [middle, bevel, isRound] = [(length - 1) / 2, within(dice, 2, Math.ceil(beam / 2)), dice(2) === 1];
    const radius = beam - dice(2) + 1;
    return (along, out) => {
      const across = Math.abs(along - middle);
      const isCore = isRound
        ? isInDisc(across, out, radius)
        : Math.max(across, out) <= radius && across + out <= 2 * radius - bevel;
      return isCore || out <= 2 || across <= 2;
    };
  },
  cross(dice, length, beam) {
    const [middle, arm, hub] = [(length - 1) / 2, beam > 6 ? within(dice, 2, 3) : 2, beam + within(dice, -1, 1)];
    const hasHeads = beam > 5 && dice(2) === 1;
    return (along, out) => {
      const across = Math.abs(along - middle);
      return Math.min(across, out) <= arm || across + out <= hub || (hasHeads && out >= beam - 1 && across <= arm + 1);
    };
  },
};

/** The length, and how far the hull reaches on each side of the keel. A medium ship has about the text's floor space. */
const SHIPS = { small: [14, 4], medium: [18, 5], large: [23, 7] } as const;
const STATIONS = { small: [11, 5], medium: [15, 6], large: [19, 8] } as const;

export function isStation(style: DeckStyle): boolean {
  return style === "citadel" || style === "cross";
}

export interface Hull {
  readonly tiles: readonly Tile[];
  /** With a tile of space on every side. */
  readonly columns: number;
  readonly rows: number;
}

export const AIRLOCK = { length: 3, beam: 2 };

export function hullOf(dice: Dice, style: DeckStyle, size: DeckSize, extra: number): Hull {
  const [usualLength, usualBeam] = (isStation(style) ? STATIONS : SHIPS)[size];
  const [length, beam] = [usualLength + 2 * extra, usualBeam + extra];
  const silhouette = FAMILIES[style](dice, length, beam);
  const [columns, rows] = [length + 2, 2 * beam + 3];
  const isAirlock = (along: number, out: number) => along < AIRLOCK.length && out <= AIRLOCK.beam;
  const has = (along: number, out: number) =>
    along >= 0 && along < length && out <= beam && (out <= 1 || isAirlock(along, out) || silhouette(along, out));
  const [tiles = []] = piecesOf(tilesWhere(columns, rows, (column, row) => has(column - 1, Math.abs(row - beam - 1))));
  for (const tile of tiles) {
    const isOpen = (way: number) => WAYS.every((turn) => !tile.next[turned(way, turn)] === (turn === 0 || turn === 3));
    const cut = WAYS.find(isOpen);
    if (cut !== undefined && !isAirlock(tile.column - 1, Math.abs(tile.row - beam - 1))) tile.cut = cut;
  }
  return { tiles: [...tiles], columns, rows };
}
