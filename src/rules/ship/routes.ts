import { range } from "../core/numbers.ts";
import type { Battle, Ship } from "./battle.ts";
import { stepOf, turned } from "./geometry.ts";
import { POINTS_PER_LEVEL, type Manoeuvre } from "./manoeuvre-table.ts";
import { checkAltitude } from "./manoeuvres.ts";
import { pointsLeft } from "./performance.ts";
import { DEBRIS, FREE, metByClimb, metByMove, SOLID, squareAt, surroundingsOf } from "./surroundings.ts";
import type { Surroundings } from "./surroundings.ts";
import { HIGHEST_ALTITUDE, LOWEST_ALTITUDE, type Cost } from "./vocabulary.ts";

// The search behind a drag, which flies only moves, turns and climbs. For speed it works out their costs itself.

/** A way to a square, as a chain of manoeuvres back to the start. */
export interface Route {
  readonly x: number;
  readonly y: number;
  readonly facing: number;
  readonly altitude: number;
  readonly actions: number;
  readonly propulsion: number;
  readonly retro: number;
  /** Points for changes of altitude, kept apart since either pool can pay them (S10). */
  readonly climb: number;
  /** How many of its manoeuvres go through debris. */
  readonly hazards: number;
  /** Lower is better: the fewest actions, then the fewest hazards, then the least retro, then the least propulsion. */
  readonly rank: number;
  readonly last: { readonly manoeuvre: Manoeuvre; readonly from: Route } | null;
}

type Move = Pick<Manoeuvre & { kind: "move" }, "ahead" | "sideways">;

/** The moves from one point of a route that are open, and those that a solid bars. */
interface Fork {
  readonly from: Route;
  readonly open: (Move & { readonly route: Route })[];
  readonly barred: (Move & Pick<Route, "x" | "y" | "rank">)[];
}

interface Search {
  /** What a route may use. */
  readonly actions: number;
  readonly left: Cost;
  readonly underWay: boolean;
  /** How it must end; any facing will do when none is given. */
  readonly altitude: number;
  readonly facing: number | undefined;
  /** The altitudes that it may climb or dive to. */
  readonly levels: readonly number[];
  readonly area: Surroundings;
  /** The best route to each square, and its rank again in a flat array, since most steps only compare ranks. */
  readonly best: (Route | undefined)[];
  readonly ranks: Int32Array;
  readonly forks: Fork[];
}

/** What a rank counts for an action, a hazard and a point of retro. Each outweighs all that comes after it. */
const ACTION_RANK = 1_000_000;
const HAZARD_RANK = 100_000;
const RETRO_RANK = 1000;

/** The best route to every square that routine manoeuvres reach at an altitude, and on a facing if one is given. */
export function findRoutes(battle: Battle, ship: Ship, actions: number, altitude: number, facing?: number): Route[] {
  const start = ship.placement;
  const left = pointsLeft(ship);
  const area = surroundingsOf(battle, ship, left.propulsion + left.retro);
  // Ships pass through each other, so only a solid is a reason to leave an altitude and come back to it.
  const staysLevel = altitude === start.altitude && !area.hasSolids;
  const levels = (staysLevel ? [] : range(LOWEST_ALTITUDE, HIGHEST_ALTITUDE)).filter(
    (level) => (level !== start.altitude || area.hasSolids) && checkAltitude(battle, ship, level).length === 0,
  );
  const best = new Array<Route | undefined>(area.span ** 2);
  const ranks = new Int32Array(area.span ** 2).fill((actions + 1) * ACTION_RANK);
  const underWay = ship.speed !== "stopped";
  const search: Search = { actions, left, underWay, altitude, facing, levels, area, best, ranks, forks: [] };
  explore(search, standstill(ship));
  for (const fork of search.forks) tryDetours(search, fork);
  return best.filter((route) => route !== undefined);
}

function standstill({ placement: { x, y, facing, altitude } }: Ship): Route {
  return { x, y, facing, altitude, actions: 0, propulsion: 0, retro: 0, climb: 0, hazards: 0, rank: 0, last: null };
}

function explore(search: Search, route: Route): void {
  const square = squareAt(search.area, route.x, route.y);
  const missing = actionsToEnd(search, route.altitude, route.facing);
  if (missing === 0 && improves(search.ranks, square, route.rank)) {
    search.best[square] = route;
    search.ranks[square] = route.rank;
  }
  const actionsLeft = search.actions - route.actions;
  if (actionsLeft === 0 || actionsLeft < missing) return;
  if (search.underWay && actionsLeft > missing) tryMoves(search, route);
  if (search.underWay) tryClimbs(search, route);
  // A turn that no move follows only serves to reach the facing asked for.
  if (actionsLeft > missing + 1 || search.facing !== undefined) tryTurns(search, route);
}

/** The climb and the turn that a route still needs, wherever it goes. */
function actionsToEnd(search: Search, altitude: number, facing: number): number {
  return Number(altitude !== search.altitude) + Number(facing !== (search.facing ?? facing));
}

function improves(ranks: Int32Array, square: number, rank: number): boolean {
  return rank < (ranks[square] ?? 0);
}

/** The rank of a route after one more action. Climbs take retro only once the propulsion has run out. */
function rankAfter({ left }: Search, from: Route, propulsion: number, retro: number): number {
  const wanted = from.propulsion + from.climb + propulsion;
  const overflow = Math.max(0, wanted - left.propulsion);
  return (
    (from.actions + 1) * ACTION_RANK +
    from.hazards * HAZARD_RANK +
    (from.retro + retro + overflow) * RETRO_RANK +
    wanted
  );
}

/** The points of both pools that are left once the way to the final altitude is paid for. */
function sparePoints({ left, altitude }: Search, route: Route): number {
  const owed = POINTS_PER_LEVEL * Math.abs(altitude - route.altitude);
  return left.propulsion + left.retro - route.propulsion - route.retro - route.climb - owed;
}

function tryMoves(search: Search, from: Route): void {
  const { area, ranks } = search;
  const spare = sparePoints(search, from);
  const retroLeft = Math.min(search.left.retro - from.retro, spare);
  const isLast = from.actions + 1 === search.actions;
  // One move does all that two in a row can, but for reversing with a slide: the second must end behind the start.
  // Two that go round a solid are left to `tryDetours`, after which any third may be needed.
  const isThird = area.hasSolids && from.last?.from.last?.manoeuvre.kind === "move";
  const previous = !isThird && from.last?.manoeuvre.kind === "move" ? from.last.manoeuvre : undefined;
  const furthest = Math.min(search.left.propulsion - from.propulsion, spare, previous ? -previous.ahead - 1 : spare);
  const squares = area.squaresAt(from.altitude);
  const start = squareAt(area, from.x, from.y);
  // Only a ship that is inside a solid may end inside one.
  const heeded = (squares[start] ?? 0) & SOLID ? FREE : FREE | SOLID;
  const mayDetour = from.actions + 2 + actionsToEnd(search, from.altitude, from.facing) <= search.actions;
  const fork: Fork | undefined = area.hasSolids && mayDetour && !previous ? { from, open: [], barred: [] } : undefined;
  if (fork) search.forks.push(fork);
  const nose = stepOf(from.facing);
  for (let ahead = 0 - retroLeft; ahead <= furthest; ahead++) {
    const straightRank = rankAfter(search, from, Math.max(0, ahead), Math.max(0, -ahead));
    const widest = ahead < 0 ? 0 : Math.min(retroLeft, spare - ahead);
    for (let sideways = 0 - widest; sideways <= widest; sideways++) {
      if ((ahead === 0 && sideways === 0) || (previous && previous.sideways + sideways === 0)) continue;
      const x = from.x + ahead * nose.x - sideways * nose.y;
      const y = from.y + ahead * nose.y + sideways * nose.x;
      const square = squareAt(area, x, y);
      const rank = straightRank + Math.abs(sideways) * RETRO_RANK;
      if ((isLast && !improves(ranks, square, rank)) || ((squares[square] ?? 0) & heeded) !== FREE) continue;
      const route = afterMove(search, from, ahead, sideways, x, y);
      if (route) {
        fork?.open.push({ ahead, sideways, route });
        explore(search, route);
      } else fork?.barred.push({ ahead, sideways, x, y, rank });
    }
  }
}

/** The route after one more move, which ends on a free square, unless a solid bars it or it ends no better. */
function afterMove(search: Search, from: Route, ahead: number, sideways: number, x: number, y: number) {
  const { area } = search;
  const met = area.hasTerrain ? metByMove(area, from, x, y) : 0;
  if (met === SOLID) return undefined;
  const propulsion = Math.max(0, ahead);
  const retro = Math.max(0, -ahead) + Math.abs(sideways);
  const hazards = Number(met === DEBRIS);
  const rank = rankAfter(search, from, propulsion, retro) + hazards * HAZARD_RANK;
  if (from.actions + 1 === search.actions && !improves(search.ranks, squareAt(area, x, y), rank)) return undefined;
  const route: Route = {
    x,
    y,
    facing: from.facing,
    altitude: from.altitude,
    actions: from.actions + 1,
    propulsion: from.propulsion + propulsion,
    retro: from.retro + retro,
    climb: from.climb,
    hazards: from.hazards + hazards,
    rank,
    last: { manoeuvre: { kind: "move", ahead, sideways }, from },
  };
  return route;
}

function isBeaten(rivals: readonly Route[], propulsion: number, retro: number, hazards: number): boolean {
  for (const rival of rivals) {
    if (rival.retro <= retro && rival.propulsion <= propulsion && rival.hazards <= hazards) return true;
  }
  return false;
}

/** Goes in two moves to each square that a solid bars to one. */
function tryDetours(search: Search, { from, open, barred }: Fork): void {
  const { left, area, ranks } = search;
  const isLast = from.actions + 2 === search.actions;
  const most = from.propulsion + from.retro + sparePoints(search, from);
  for (const end of barred) {
    // No two moves cost less than the one would have.
    if (isLast && !improves(ranks, squareAt(area, end.x, end.y), end.rank + ACTION_RANK)) continue;
    const ways: Route[] = [];
    for (const { ahead: flown, sideways: slid, route: first } of open) {
      const ahead = end.ahead - flown;
      const sideways = end.sideways - slid;
      const propulsion = first.propulsion + Math.max(0, ahead);
      const retro = first.retro + Math.max(0, -ahead) + Math.abs(sideways);
      if ((ahead < 0 && sideways !== 0) || propulsion > left.propulsion || retro > left.retro) continue;
      if (propulsion + retro > most || isBeaten(ways, propulsion, retro, first.hazards)) continue;
      const route = afterMove(search, first, ahead, sideways, end.x, end.y);
      if (route && !isBeaten(ways, propulsion, retro, route.hazards)) ways.push(route);
    }
    for (const way of ways) explore(search, way);
  }
}

/** A stop at another altitude on the way is the only path when ships block both ends of a single climb. */
function tryClimbs(search: Search, from: Route): void {
  const { area } = search;
  // Going over or under a solid takes a climb, a move and a dive.
  const mayLeave = area.hasSolids && search.actions - from.actions >= 3;
  if ((from.altitude === search.altitude && !mayLeave) || from.last?.manoeuvre.kind === "climb") return;
  const square = squareAt(area, from.x, from.y);
  const isLast = from.actions + 1 === search.actions;
  for (const altitude of search.levels) {
    const levels = altitude - from.altitude;
    if (levels === 0 || (isLast && altitude !== search.altitude)) continue;
    const points = POINTS_PER_LEVEL * Math.abs(levels);
    const owed = POINTS_PER_LEVEL * (Math.abs(search.altitude - altitude) - Math.abs(search.altitude - from.altitude));
    if (points + owed > sparePoints(search, from) || !((area.squaresAt(altitude)[square] ?? 0) & FREE)) continue;
    const met = area.hasTerrain ? metByClimb(area, square, from.altitude, altitude) : 0;
    if (met === SOLID) continue;
    const hazards = Number(met === DEBRIS);
    explore(search, {
      ...from,
      altitude,
      actions: from.actions + 1,
      climb: from.climb + points,
      hazards: from.hazards + hazards,
      rank: rankAfter(search, from, points, 0) + hazards * HAZARD_RANK,
      last: { manoeuvre: { kind: "climb", levels }, from },
    });
  }
}

function tryTurns(search: Search, from: Route): void {
  if (from.last?.manoeuvre.kind === "turn") return;
  const most = Math.min(search.left.retro - from.retro, sparePoints(search, from));
  for (let steps = Math.max(-3, -most); steps <= Math.min(4, most); steps++) {
    if (steps === 0) continue;
    explore(search, {
      ...from,
      facing: turned(from.facing, steps),
      actions: from.actions + 1,
      retro: from.retro + Math.abs(steps),
      rank: rankAfter(search, from, 0, Math.abs(steps)),
      last: { manoeuvre: { kind: "turn", steps }, from },
    });
  }
}
