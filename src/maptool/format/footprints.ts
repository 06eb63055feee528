// The sizes that MapTool offers on each kind of grid. Their ids are the same in every version.
import { hexOfGuid } from "./codecs/values.ts";
import type { GridType, Token } from "./types.ts";

export interface Footprint {
  readonly id: string;
  readonly name: string;
  /** The cells from side to side. */
  readonly across: number;
  /** The share of those cells that the image fills. */
  readonly scale: number;
}

const footprint = (name: string, guid: string, across: number, scale = 1): Footprint => ({
  id: hexOfGuid(guid),
  name,
  across,
  scale,
});

/** The ids in a series differ only in their ninth byte, which counts from 1. */
function inSeries(first: string, index: number, name: string, scale: number): Footprint {
  const id = hexOfGuid(first);
  const rank = (index + 1).toString(16).padStart(2, "0").toUpperCase();
  return { id: id.slice(0, 16) + rank + id.slice(18), name, across: 1, scale };
}

const MEDIUM_SQUARE = footprint("Medium", "fwABAc9lFSoFAAAAKgABAQ==", 1);

const SQUARES = [
  footprint("Fine", "fwABAc1lFSoBAAAAKgABAQ==", 1, 0.5),
  footprint("Diminutive", "fwABAc1lFSoCAAAAKgABAQ==", 1, 0.5),
  footprint("Tiny", "fwABAc5lFSoDAAAAKgABAA==", 1, 0.5),
  footprint("Small", "fwABAc5lFSoEAAAAKgABAA==", 1, 0.75),
  MEDIUM_SQUARE,
  footprint("Large", "fwABAdBlFSoGAAAAKgABAA==", 2),
  footprint("Huge", "fwABAdBlFSoHAAAAKgABAA==", 3),
  footprint("Gargantuan", "fwABAdFlFSoIAAAAKgABAQ==", 4),
  footprint("Colossal", "fwABAeFlFSoJAAAAKgABAQ==", 6),
];

const HEXES = [
  ...Object.entries({ "1/6": 0.408, "1/4": 0.5, "1/3": 0.577, "1/2": 0.707, "2/3": 0.816 }).map(
    ([name, scale], index) => inSeries("wKgPDgy5+1YBAAAAQKgJDA==", index, name, scale),
  ),
  footprint("Medium", "fwABAQllXDgBAAAAOAABAQ==", 1),
  footprint("Large", "fwABAQllXDgCAAAAOAABAQ==", 2),
  footprint("Huge", "fwABAQllXDgDAAAAOAABAQ==", 3),
  footprint("Humongous", "wKgPRkuqwbEJAAAAgIAKQg==", 5),
];

const GRIDLESS = Array.from({ length: 32 }, (_, index) => {
  const step = index - 11;
  const scale = (step < 0 ? 0.8 : 1.2) ** Math.abs(step);
  return inSeries("wKgPDr7+0KIBAAAAgIAODg==", index, String(step), Number(scale.toFixed(3)));
});

/** From the smallest to the largest. */
export function footprintsFor(type: GridType): readonly Footprint[] {
  return type === "gridless" ? GRIDLESS : type.startsWith("hex") ? HEXES : SQUARES;
}

/** The token's size on that kind of grid: one whole cell, unless it says otherwise. */
export function footprintOf(token: Pick<Token, "footprints">, type: GridType): Footprint {
  const all = footprintsFor(type);
  return (
    all.find(({ id }) => id === token.footprints.get(type)) ??
    all.find(({ across, scale }) => across === 1 && scale === 1) ??
    MEDIUM_SQUARE
  );
}
