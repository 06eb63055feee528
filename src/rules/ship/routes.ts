import { obstaclesTo, type Battle, type Ship } from "./battle.ts";
import type { Manoeuvre } from "./commands.ts";
import { FACINGS, stepOf, turned } from "./geometry.ts";
import { POINTS_PER_LEVEL } from "./manoeuvres.ts";
import { pointsLeft } from "./performance.ts";

/** A way to a square and facing, as a chain of manoeuvres back to the start. Its points leave out the climb. */
export interface Route {
  readonly x: number;
  readonly y: number;
  readonly facing: number;
  readonly altitude: number;
  readonly actions: number;
  readonly propulsion: number;
  readonly retro: number;
  /** Lower is better: the fewest actions, then the least retro, then the least propulsion. */
  readonly rank: number;
  readonly last: { readonly manoeuvre: Manoeuvre; readonly from: Route } | null;
}

/** The squares about the ship, numbered row by row, with a flag on those where it may come to rest (S17). */
function restingSquares(battle: Battle, ship: Ship, radius: number, altitude: number): Uint8Array {
  const { x, y, width, height } = ship.placement;
  const side = 2 * radius + 1;
  const free = new Uint8Array(side * side);
  const mark = (flag: number, left: number, top: number, right: number, bottom: number) => {
    const [first, last] = [Math.max(0, left - x + radius), Math.min(side - 1, right - x + radius)];
    if (first > last) return;
    for (let row = Math.max(0, top - y + radius); row <= Math.min(side - 1, bottom - y + radius); row++) {
      free.fill(flag, row * side + first, row * side + last + 1);
    }
  };
  mark(1, 0, 0, battle.space.width - width, battle.space.height - height);
  for (const other of obstaclesTo(battle, ship)) {
    if (other.altitude !== altitude) continue;
    mark(0, other.x - width + 1, other.y - height + 1, other.x + other.width - 1, other.y + other.height - 1);
  }
  return free;
}

/**
 * The best route to every square and facing that routine manoeuvres reach at an altitude.
 * It skips two turns in a row, and two moves in a row that one move could make, as neither is ever best.
 */
export function findRoutes(battle: Battle, ship: Ship, actions: number, altitude: number): Route[] {
  const start = ship.placement;
  const left = pointsLeft(ship);
  const climb = POINTS_PER_LEVEL * Math.abs(altitude - start.altitude);
  const points = left.propulsion + left.retro - climb;
  const underWay = ship.speed !== "stopped";
  if (points < 0 || (climb > 0 && !underWay)) return [];

  const radius = left.propulsion + left.retro;
  const side = 2 * radius + 1;
  const squareOf = (x: number, y: number) => (y - start.y + radius) * side + x - start.x + radius;
  const freeBefore = restingSquares(battle, ship, radius, start.altitude);
  const freeAfter = climb > 0 ? restingSquares(battle, ship, radius, altitude) : freeBefore;
  const routes: Route[] = [];
  /** For each square and facing, the place of its route in `routes`, counted from 1. */
  const places = new Int32Array(side * side * FACINGS);

  const rankOf = (used: number, propulsion: number, retro: number) =>
    (used * 1000 + retro + Math.max(0, climb + propulsion - left.propulsion)) * 1000 + propulsion;

  function improves(square: number, facing: number, rank: number): boolean {
    const place = places[square * FACINGS + facing] ?? 0;
    return place === 0 || rank < (routes[place - 1]?.rank ?? 0);
  }

  function keep(route: Route): void {
    const square = squareOf(route.x, route.y);
    if (route.altitude !== altitude || !improves(square, route.facing, route.rank)) return;
    const slot = square * FACINGS + route.facing;
    routes[(places[slot] ||= routes.length + 1) - 1] = route;
  }

  function step(from: Route, manoeuvre: Manoeuvre, x: number, y: number, facing: number, ahead: number, side: number) {
    const [used, propulsion, retro] = [from.actions + 1, from.propulsion + ahead, from.retro + side];
    const rank = rankOf(used, propulsion, retro);
    const level = manoeuvre.kind === "climb" ? altitude : from.altitude;
    explore({ x, y, facing, altitude: level, actions: used, propulsion, retro, rank, last: { manoeuvre, from } });
  }

  function tryMoves(from: Route, propulsion: number, retro: number, spare: number): void {
    const previous = from.last?.manoeuvre.kind === "move" ? from.last.manoeuvre : undefined;
    const free = from.altitude === altitude ? freeAfter : freeBefore;
    const isLast = from.actions + 1 === actions;
    const nose = stepOf(from.facing);
    // Only reversing with a slide takes two moves, so a second move must end behind the start of the first.
    const furthest = previous ? Math.min(propulsion, -previous.ahead - 1) : propulsion;
    for (let ahead = -retro; ahead <= furthest; ahead++) {
      const slide = ahead < 0 ? 0 : retro;
      for (let sideways = 0 - slide; sideways <= slide; sideways++) {
        const forward = Math.max(0, ahead);
        const backward = Math.max(0, -ahead) + Math.abs(sideways);
        if (forward + backward === 0 || forward + backward > spare) continue;
        if (previous && previous.sideways + sideways === 0) continue;
        const x = from.x + ahead * nose.x - sideways * nose.y;
        const y = from.y + ahead * nose.y + sideways * nose.x;
        const square = squareOf(x, y);
        if (!free[square]) continue;
        const rank = rankOf(from.actions + 1, from.propulsion + forward, from.retro + backward);
        if (isLast && !improves(square, from.facing, rank)) continue;
        step(from, { kind: "move", ahead, sideways }, x, y, from.facing, forward, backward);
      }
    }
  }

  function explore(from: Route): void {
    keep(from);
    if (from.actions >= actions) return;
    const { x, y, facing } = from;
    if (from.altitude !== altitude && freeAfter[squareOf(x, y)]) {
      step(from, { kind: "climb", levels: altitude - from.altitude }, x, y, facing, 0, 0);
    }
    const spare = points - from.propulsion - from.retro;
    const retro = Math.min(left.retro - from.retro, spare);
    if (underWay) tryMoves(from, left.propulsion - from.propulsion, retro, spare);
    if (from.last?.manoeuvre.kind === "turn") return;
    for (let steps = Math.max(-3, -retro); steps <= Math.min(4, retro); steps++) {
      if (steps !== 0) step(from, { kind: "turn", steps }, x, y, turned(facing, steps), 0, Math.abs(steps));
    }
  }

  const { x, y, facing } = start;
  explore({ x, y, facing, altitude: start.altitude, actions: 0, propulsion: 0, retro: 0, rank: 0, last: null });
  return routes;
}
