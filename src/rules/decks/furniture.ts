import { between, distance, middleOf, type Box } from "../boarding/geometry.ts";
import { pick, type Dice } from "../core/dice.ts";
import { tenths } from "../core/numbers.ts";
import { shuffled, within } from "./chance.ts";
import { boxAround } from "./outline.ts";
import { TILE, type FurnitureKind, type Purpose } from "./plan.ts";
import { boxIn, isWhole, type Edge } from "./tiles.ts";
import type { Walled } from "./walls.ts";

export interface Piece {
  readonly kind: FurnitureKind;
  readonly box: Box;
  readonly back: number;
}

/** What lines a room's walls, and what stands in its middle if there is space. */
const FITTINGS: Readonly<Record<Purpose, { walls: readonly FurnitureKind[]; middle?: FurnitureKind }>> = {
  airlock: { walls: ["lockers", "crates", "barrels"] },
  bridge: { walls: ["console"], middle: "chart" },
  reactor: { walls: ["machine", "console", "tanks"], middle: "reactor" },
  lab: { walls: ["bench", "pods", "bench", "console"], middle: "bench" },
  armoury: { walls: ["rack", "rack", "lockers", "crates"], middle: "rack" },
  quarters: { walls: ["bunk", "bunk", "bunk", "lockers"], middle: "table" },
  cargo: { walls: ["crates", "crates", "barrels"], middle: "crates" },
  medbay: { walls: ["bed", "bed", "bench"], middle: "bed" },
  mess: { walls: ["table", "table", "lockers"], middle: "table" },
  workshop: { walls: ["machine", "bench", "crates"], middle: "machine" },
  hydroponics: { walls: ["planter", "planter", "planter", "tanks"], middle: "planter" },
  cryo: { walls: ["pods", "pods", "pods", "console"], middle: "pods" },
  lifeSupport: { walls: ["tanks", "tanks", "machine"], middle: "tanks" },
  comms: { walls: ["servers", "console"], middle: "chart" },
  brig: { walls: ["bunk", "lockers"] },
  engines: { walls: ["machine", "machine", "tanks"], middle: "reactor" },
};

const LENGTH = 2.4;
const DEPTH = 1.3;
const WALL_GAP = 0.3;
const MOST_PIECES = 6;

function rounded({ x, y, width, height }: Box): Box {
  return { x: tenths(x), y: tenths(y), width: tenths(width), height: tenths(height) };
}

function against({ a, b, tile }: Edge, depth: number): Box {
  const [margin, foot] = [(TILE - LENGTH) / 2 / TILE, between(a, b, 0.5)];
  const inwards = (share: number, by: number) => {
    const { x, y } = between(a, b, share);
    return { x: x + Math.sign(tile.x - foot.x) * by, y: y + Math.sign(tile.y - foot.y) * by };
  };
  return rounded(boxAround([inwards(margin, WALL_GAP), inwards(1 - margin, WALL_GAP + depth)]));
}

function centrepieceOf({ purpose, tiles }: Walled): Piece[] {
  const [kind, floor] = [purpose && FITTINGS[purpose].middle, boxIn(tiles)];
  const isRound = kind === "reactor" || kind === "chart";
  const shortest = Math.min(floor.width, floor.height);
  if (!kind || (shortest < 3 * TILE && (purpose !== "reactor" || shortest < 2 * TILE))) return [];
  const side = shortest < 3 * TILE ? 2.4 : kind === "reactor" ? 3.6 : 2.8;
  const [{ x, y }, width, height] = [middleOf(floor), isRound ? side : 3.2, isRound ? side : 1.8];
  return [{ kind, back: 0, box: rounded({ x: x - width / 2, y: y - height / 2, width, height }) }];
}

const meet = (one: Box, other: Box) =>
  one.x < other.x + other.width + 0.2 &&
  other.x < one.x + one.width + 0.2 &&
  one.y < other.y + other.height + 0.2 &&
  other.y < one.y + one.height + 0.2;

/** Nothing stands on a tile that has a way in. A corridor has the odd stack of stores, to hide behind. */
export function furnitureOf(dice: Dice, space: Walled): Piece[] {
  const { purpose, tiles, blind, bevels } = space;
  const isQuiet = ({ tile }: Edge) =>
    isWhole(tile) &&
    bevels.every((corner) => distance(corner, tile) > TILE) &&
    tile.next.every(
      (next, way) => (next && tiles.has(next)) || blind.some((edge) => edge.tile === tile && edge.way === way),
    );
  const pieces = centrepieceOf(space);
  const most = purpose ? Math.min(MOST_PIECES, Math.ceil(tiles.size / 2) + within(dice, 0, 1)) : dice(3) === 1 ? 1 : 0;
  const kinds: readonly FurnitureKind[] = purpose ? FITTINGS[purpose].walls : ["crates", "barrels"];
  // The bridge looks ahead, and the airlock keeps its outer door clear.
  const sites = shuffled(
    dice,
    blind.filter((edge) => isQuiet(edge) && !(purpose === "airlock" && edge.way === 3)),
  ).sort((one, other) => (purpose === "bridge" ? other.a.x + other.b.x - one.a.x - one.b.x : 0));
  for (const edge of sites) {
    const kind = purpose ? kinds[pieces.length % kinds.length] : pick(dice, kinds);
    const box = against(edge, purpose ? DEPTH : 1);
    if (kind && pieces.length < most && !pieces.some((piece) => meet(piece.box, box)))
      pieces.push({ kind, box, back: edge.way ?? 0 });
  }
  return pieces;
}
