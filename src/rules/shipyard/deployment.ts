import { clamp, least, range } from "../core/numbers.ts";
import { isOnMap, lowestAltitude, type Battle, type Ship } from "../ship/battle.ts";
import { centreOf, distanceBetween, FACINGS, overlap, turned, type Placement, type Point } from "../ship/geometry.ts";
import { areasOn, isInside } from "../ship/terrain.ts";
import { HIGHEST_ALTITUDE } from "../ship/vocabulary.ts";

/** Neither side starts within range, so both have a move to make before a good shot. */
const BEYOND_RANGE = 4;
const DISTANCE = { least: 10, most: 30 };
/** How far past the fair distance a free square is looked for. */
const SEARCH = 20;
/** A square too near the players is as bad as this many away from the rest of the force. */
const TOO_NEAR = 100;

const between = (one: Point, other: Point) => Math.hypot(one.x - other.x, one.y - other.y);

function fairDistance(ships: readonly Ship[]): number {
  const longest = Math.max(0, ...ships.flatMap(({ weapons }) => weapons.map((weapon) => weapon.range)));
  return clamp(longest + BEYOND_RANGE, DISTANCE.least, DISTANCE.most);
}

function facingTowards(from: Point, to: Point): number {
  return turned(0, Math.round((FACINGS * Math.atan2(to.x - from.x, from.y - to.y)) / (2 * Math.PI)));
}

/** Tokens that share a square hide each other, whatever their altitudes. */
function isFree({ space, ships }: Battle, taken: readonly Placement[], at: Placement): boolean {
  const others = [...taken, ...space.obstacles, ...Object.values(ships).map(({ placement }) => placement)];
  return (
    !others.some((other) => overlap({ ...other, altitude: at.altitude }, at)) &&
    !areasOn(space).some((area) => area.kind !== "cloud" && isInside(area, at))
  );
}

/**
 * Places newcomers together, facing the players from a fair distance or as far as the map allows, clear of ships,
 * solids and debris. Undefined if there is no room for them all.
 */
export function deploy(battle: Battle, players: readonly Ship[], newcomers: readonly Ship[]): Ship[] | undefined {
  const { space } = battle;
  const theirs = players.map(({ placement }) => placement);
  const [leader] = theirs;
  if (!leader) return undefined;
  const fair = fairDistance([...players, ...newcomers]);
  const around = (axis: "x" | "y", size: number) =>
    range(Math.max(0, leader[axis] - fair - SEARCH), Math.min(size - 1, leader[axis] + fair + SEARCH));
  const squares = around("x", space.width).flatMap((x) => around("y", space.height).map((y) => ({ x, y })));
  const middle = { x: space.width / 2, y: space.height / 2 };
  const placed: Ship[] = [];
  for (const ship of newcomers) {
    const taken = placed.map(({ placement }) => placement);
    const level = (ship.grounded ? space.ground : null) ?? leader.altitude;
    const altitude = clamp(level, lowestAltitude(space), HIGHEST_ALTITUDE);
    const costOf = (at: Placement) => {
      const gap = Math.min(...theirs.map((other) => distanceBetween(at, other)));
      const isCrowded = taken.some((other) => distanceBetween(at, other) <= (at.width + other.width) / 2);
      // The first goes towards the middle of the map, and the others gather round it with a square between them.
      const straying = taken[0] ? between(at, taken[0]) : Math.max(0, gap - fair) + between(at, middle) / TOO_NEAR;
      return TOO_NEAR * Math.max(0, fair - gap) + straying + (isCrowded ? SEARCH : 0);
    };
    const at = squares
      .map((square) => ({ ...ship.placement, ...square, altitude }))
      .filter((each) => isOnMap(space, each))
      .map((each) => ({ each, cost: costOf(each) }))
      .sort((one, other) => one.cost - other.cost)
      .find(({ each }) => isFree(battle, taken, each))?.each;
    if (!at) return undefined;
    const nearest = least(theirs, (other) => distanceBetween(at, other)) ?? leader;
    const placement = { ...at, facing: facingTowards(centreOf(at), centreOf(nearest)) };
    placed.push({ ...ship, id: `newcomer${placed.length}`, side: "hostile", placement });
  }
  return placed;
}
