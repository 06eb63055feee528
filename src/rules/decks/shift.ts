import type { Deck, Mark, Wall } from "../boarding/deck.ts";
import { between, middleOf, type Point, type Segment } from "../boarding/geometry.ts";
import { range } from "../core/numbers.ts";
import { seedText } from "./chance.ts";
import { withInterior } from "./interior.ts";
import { encloses, isNearSide } from "./outline.ts";
import { TILE, type Area } from "./plan.ts";
import { tilesIn } from "./tiles.ts";

const ATTEMPTS = 20;
/** A host rounds a wall's ends to pixels. */
const ROUNDING = 0.1;

const touches = ({ outline }: Area, point: Point) => encloses(outline, point) || isNearSide(outline, point, ROUNDING);

/** A wall cut into lengths of a tile, since only some of them may border what is kept. */
function lengthsOf(wall: Wall): Wall[] {
  const { id, a, b, door } = wall;
  const count = Math.round(Math.max(Math.abs(b.x - a.x), Math.abs(b.y - a.y)) / TILE);
  if (count < 2 || door !== "none") return [wall];
  return range(1, count).map((step) => ({
    ...wall,
    id: `${id}~${step}`,
    a: between(a, b, (step - 1) / count),
    b: between(a, b, step / count),
  }));
}

/**
 * Remakes all but some rooms and corridors, and those under some points, inside the same hull. What is kept has its
 * walls, doors, lamps and marks as they were. A room that has a name moves with it. A deck with no plan stays as it is.
 */
export function shifted(
  deck: Deck,
  keptIds: readonly string[],
  keptPoints: readonly Point[],
  seed: number | string,
): Deck {
  const { plan } = deck;
  if (!plan) return deck;
  const stays = (area: Area) => keptIds.includes(area.id) || keptPoints.some((point) => touches(area, point));
  const [rooms, corridors] = [plan.rooms.filter(stays), plan.corridors.filter(stays)];
  const kept = [...rooms, ...corridors];
  if (kept.length === plan.rooms.length + plan.corridors.length) return deck;

  const isKept = (point: Point) => kept.some((area) => touches(area, point));
  const isStanding = ({ a, b }: Segment) => isKept(between(a, b, 0.5));
  const lasts = (mark: Mark) => mark.kind === "extraction" || isKept(middleOf(mark));
  const marks = deck.marks.filter((mark) => mark.kind !== "waypoint" && lasts(mark));
  const rest = {
    ...deck,
    walls: deck.walls.flatMap((wall) =>
      lengthsOf(wall).every(isStanding) ? [wall] : lengthsOf(wall).filter(isStanding),
    ),
    lamps: deck.lamps.filter((lamp) => isKept(lamp)),
    marks,
    openings: deck.openings.filter(isStanding),
    rubble: deck.rubble.filter((heap) => isKept(heap)),
    plan: {
      ...plan,
      shifts: plan.shifts + 1,
      rooms,
      corridors,
      furniture: plan.furniture.filter(({ id }) => marks.some((mark) => mark.id === id)),
      growth: plan.growth.filter(({ room }) => kept.some(({ id }) => id === room)),
    },
  };
  const [columns, rows] = [Math.round(deck.width / TILE), Math.round(deck.height / TILE)];
  const hull = { columns, rows, tiles: tilesIn(plan.hull, columns, rows) };
  const named = plan.rooms
    .filter((room) => room.name && !stays(room))
    .map(({ id, name, purpose }) => ({ id, name, purpose }));
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const remade = withInterior(rest, hull, named, seedText(seed), attempt);
    if (remade) return remade;
  }
  // What is left has a shape that no attempt could fill, so a little more of it stays.
  const next = [...plan.corridors, ...plan.rooms].find((area) => !kept.includes(area));
  return next ? shifted(deck, [...keptIds, next.id], keptPoints, seed) : deck;
}
