import { clamp } from "../rules/core/numbers.ts";
import { STRIP, type Spot } from "./marker-art.ts";

// Where a token's markers go, and how large they are. Lengths are the scene's pixels, from the token's middle.

export interface Footprint {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  readonly elevation: number;
}

/** How far a token's markers may reach past each of its sides, and its place, from the top, in a stack of tokens. */
export interface Room {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
  readonly rank: number;
  readonly stacked: number;
}

export const OPEN_SPACE: Room = {
  left: Infinity,
  right: Infinity,
  top: Infinity,
  bottom: Infinity,
  rank: 0,
  stacked: 1,
};

const sharesEdge = (start: number, size: number, otherStart: number, otherSize: number) =>
  start === otherStart || start + size === otherStart + otherSize;

/** Whether one lies on the other with a corner in common, where their markers would meet. */
export function isStackedWith(one: Footprint, other: Footprint): boolean {
  return sharesEdge(one.x, one.width, other.x, other.width) && sharesEdge(one.y, one.height, other.y, other.height);
}

/** Two tokens share the gap between them equally. `all` includes the token. */
export function roomOf(token: Footprint, all: readonly Footprint[]): Room {
  const room = { ...OPEN_SPACE };
  const stack: Footprint[] = [];
  for (const other of all) {
    const across = Math.max(other.x - token.x - token.width, token.x - other.x - other.width);
    const down = Math.max(other.y - token.y - token.height, token.y - other.y - other.height);
    const gap = Math.max(across, down);
    if (gap >= 0) {
      const side = across >= down ? (other.x < token.x ? "left" : "right") : other.y < token.y ? "top" : "bottom";
      room[side] = Math.min(room[side], gap / 2);
    } else if (isStackedWith(token, other)) {
      stack.push(other);
    }
  }
  const rank = stack.sort((one, other) => other.elevation - one.elevation).indexOf(token);
  return { ...room, rank, stacked: stack.length };
}

export interface Frame {
  readonly width: number;
  readonly height: number;
  readonly square: number;
  /** Foundry's: degrees clockwise, with 0 facing down. */
  readonly rotation: number;
  /** The screen's pixels to one of the scene's. */
  readonly zoom: number;
  readonly room: Room;
}

export interface Place {
  readonly x: number;
  readonly y: number;
  readonly side: number;
  readonly angle?: number;
}

type Places = Partial<Record<Spot | "underStack", Place>>;

/** A marker's side on the screen, as long as the bounds below allow it. */
const LEGIBLE_PIXELS = 22;
/** As shares of the token. Between neighbours, its markers must all fit on its own square. */
const [SMALLEST, LARGEST, BESIDE_NEIGHBOUR, SURROUNDED] = [0.3, 0.66, 0.47, 0.42];
/** The share of the token, each way from its middle, that markers leave uncovered when they have the room. */
const CLEAR = 0.17;
/** The order of a stacked token's markers, which stand in one row. */
const ROW: readonly Spot[] = ["number", "topLeft", "beside", "topRight", "bottomLeft", "bottomRight", ...STRIP, "nose"];
/** How far a row may reach past its token, in squares. */
const ROW_REACH = 1.5;

/** A token, as its markers see it. They keep clear of each other on one smaller than a square. */
function sizeOf({ width, height, square }: Frame) {
  const [halfWidth, halfHeight] = [Math.max(width, 0.9 * square) / 2, Math.max(height, 0.9 * square) / 2];
  return { halfWidth, halfHeight, unit: 2 * Math.min(halfWidth, halfHeight) };
}

function markerSide(frame: Frame): number {
  const [{ room, zoom, square }, { unit }] = [frame, sizeOf(frame)];
  const spares = [Math.min(room.left, room.right), Math.min(room.top, room.bottom)];
  const largest = Math.min(
    LARGEST * unit,
    BESIDE_NEIGHBOUR * unit + Math.min(...spares),
    SURROUNDED * unit + Math.max(...spares),
  );
  return clamp(LEGIBLE_PIXELS / zoom, SMALLEST * square, largest);
}

/** The middles of the corner markers. A large one grows outward, as far as its room allows. */
function cornersOf(frame: Frame, side: number) {
  const [{ room }, { halfWidth, halfHeight, unit }] = [frame, sizeOf(frame)];
  const outward = (half: number, spare: number) => clamp(CLEAR * unit + side, half, half + spare) - side / 2;
  return {
    left: -outward(halfWidth, room.left),
    right: outward(halfWidth, room.right),
    top: -outward(halfHeight, room.top),
    bottom: outward(halfHeight, room.bottom),
  };
}

/** Just ahead of the token, or inside its edge if a neighbour is there. */
function noseOf(frame: Frame, cornerSide: number): Place {
  const [{ room, rotation, square }, { halfWidth, halfHeight, unit }] = [frame, sizeOf(frame)];
  const side = Math.min(cornerSide, 0.45 * square);
  const [aheadX, aheadY] = [-Math.sin((rotation * Math.PI) / 180), Math.cos((rotation * Math.PI) / 180)];
  // On a diagonal, it must also clear the marker in that corner.
  const isDiagonal = Math.abs(aheadX * aheadY) > 0.25;
  const edge = (half: number) => (isDiagonal ? Math.max(half, CLEAR * unit + cornerSide) + side / 5 : half + side / 2);
  const limit = (half: number, spare: number) => Math.min(edge(half), half + spare - side / 2);
  const [toX, toY] = [edge(halfWidth), edge(halfHeight)];
  const distance = Math.min(toX / Math.abs(aheadX), toY / Math.abs(aheadY));
  return {
    x: clamp(aheadX * distance, -limit(halfWidth, room.left), limit(halfWidth, room.right)),
    y: clamp(aheadY * distance, -limit(halfHeight, room.top), limit(halfHeight, room.bottom)),
    side,
    angle: rotation,
  };
}

/** From the hull's edge, down for 1 and up for -1. It is shorter towards a neighbour. */
function stemOf(frame: Frame, direction: 1 | -1): Place {
  const { square, room } = frame;
  const side = clamp(0.25 * square + (direction > 0 ? room.bottom : room.top), 0.45 * square, square);
  const y = direction * (sizeOf(frame).halfHeight - 0.25 * square + side / 2);
  return { x: 0, y, side, angle: direction > 0 ? 0 : 180 };
}

/** Stacked tokens each take a row, the highest at the top, so that none hides another's markers. */
function layOutRow(frame: Frame, shown: readonly Spot[]): Places {
  const { width, height, square, rotation, room } = frame;
  const row = ROW.filter((spot) => shown.includes(spot));
  const edge = (size: number, spare: number) => size / 2 + Math.min(spare, ROW_REACH * square);
  const [left, right] = [-edge(width, room.left), edge(width, room.right)];
  const [top, bottom] = [-edge(height, room.top), edge(height, room.bottom)];
  const side = Math.min(markerSide(frame), (right - left) / row.length, (bottom - top) / room.stacked);
  const across = side * row.length;
  const down = Math.min(Math.max(0.8 * height + 2 * side, side * room.stacked), bottom - top);
  const x = clamp(-across / 2, left, right - across) + side / 2;
  const start = clamp(-down / 2, top, bottom - down);
  const y = start + side / 2 + ((down - side) * room.rank) / (room.stacked - 1);
  const place = (spot: Spot, index: number) => ({
    x: x + index * side,
    y,
    side,
    angle: spot === "nose" ? rotation : 0,
  });
  const places = Object.fromEntries(row.map((spot, index) => [spot, place(spot, index)]));
  return { ...places, underStack: { x: 0, y: start + down, side } };
}

/** Over the corner markers or under them, away from the nose. Between neighbours, it lies across the token. */
function layOutStrip(frame: Frame, shown: readonly Spot[], cornerSide: number, nose: Place): Places {
  const [{ room }, { halfWidth, halfHeight, unit }] = [frame, sizeOf(frame)];
  const [strip, { top, bottom }] = [STRIP.filter((spot) => shown.includes(spot)), cornersOf(frame, cornerSide)];
  const side = Math.min(cornerSide, (2 * (halfWidth + Math.min(room.left, room.right))) / strip.length);
  const [over, under] = [top - (cornerSide + side) / 2, bottom + (cornerSide + side) / 2];
  const fits = (y: number) => Math.abs(y) + side / 2 <= halfHeight + (y < 0 ? room.top : room.bottom);
  const y = [over, under].find((row) => fits(row) && Math.abs(row - nose.y) >= (side + nose.side) / 2) ?? 0;
  const size = y === 0 ? Math.min(side, 2 * CLEAR * unit) : side;
  return Object.fromEntries(
    strip.map((spot, index) => [spot, { x: size * (index - (strip.length - 1) / 2), y, side: size }]),
  );
}

/** The place of each spot that is drawn. `shown` lists those that hold a marker. */
export function layOut(frame: Frame, shown: readonly Spot[]): Places {
  const middle = { x: 0, y: 0, side: 0.7 * Math.min(frame.width, frame.height) };
  if (frame.room.stacked > 1) return { middle, ...layOutRow(frame, shown) };
  const side = markerSide(frame);
  const { left, right, top, bottom } = cornersOf(frame, side);
  const nose = noseOf(frame, side);
  const isNoseLeft = nose.x < 0 && Math.abs(nose.y) < side / 2;
  const beside = isNoseLeft
    ? right + Math.min(side / 3, frame.room.right / 3)
    : left - Math.min(side / 3, frame.room.left / 3);
  return {
    middle,
    nose,
    stemDown: stemOf(frame, 1),
    stemUp: stemOf(frame, -1),
    number: { x: 0, y: 0, side: 0.8 * side },
    topLeft: { x: left, y: top, side },
    topRight: { x: right, y: top, side },
    bottomLeft: { x: left, y: bottom, side },
    bottomRight: { x: right, y: bottom, side },
    beside: { x: beside, y: 0, side },
    ...layOutStrip(frame, shown, side, nose),
  };
}
