import type { Refusal } from "../core/protocol.ts";
import type { Battle, Ship } from "./battle.ts";
import { lookOf } from "./battlefield.ts";
import type { Destination } from "./commands.ts";
import { hazardsOf, type Hazard } from "./debris.ts";
import type { Placement, Point } from "./geometry.ts";
import { costOf, placementAfter, type Manoeuvre } from "./manoeuvre-table.ts";
import { chanceToFly, checkArrival } from "./manoeuvres.ts";
import { isWreck, pointsLeft } from "./performance.ts";
import { refuse } from "./refusals.ts";
import { findRoutes, type Route } from "./routes.ts";
import { hasActed, postFor, type Manning } from "./stations.ts";
import { solidAt, solidInTheWay } from "./terrain.ts";
import { STAGES, type Cost } from "./vocabulary.ts";

export interface Plan {
  readonly manoeuvres: readonly Manoeuvre[];
  /** The ship before the first manoeuvre and after each. */
  readonly path: readonly Placement[];
  readonly cost: Cost;
  /** That every roll succeeds. */
  readonly chance: number;
  /** The debris and mines on the way. */
  readonly hazards: readonly Hazard[];
}

export interface ReachableSquare extends Point {
  /** The fewest that get there. */
  readonly actions: number;
  /** Whether every way there in so few actions goes through debris. */
  readonly isHazardous: boolean;
}

function helmActions(ship: Ship): number {
  return isWreck(ship) ? 0 : postFor(ship, "helm", {}).actions;
}

/** Every other square that the ship's points and actions can still take it to, at its altitude. */
export function reachOf(battle: Battle, ship: Ship): ReachableSquare[] {
  return findRoutes(battle, ship, helmActions(ship), ship.placement.altitude)
    .filter(({ actions }) => actions > 0)
    .map(({ x, y, actions, hazards }) => ({ x, y, actions, isHazardous: hazards > 0 }));
}

export function placementAt({ placement }: Ship, to: Destination): Placement {
  const { x = placement.x, y = placement.y, altitude = placement.altitude, facing = placement.facing } = to;
  return { ...placement, x, y, altitude, facing };
}

/** Looks for short routes first: they are the best, and cost far less to find. */
function bestRoute(battle: Battle, ship: Ship, to: Destination): Route | undefined {
  const { x, y, altitude } = placementAt(ship, to);
  for (let actions = 0; actions <= helmActions(ship); actions++) {
    const route = findRoutes(battle, ship, actions, altitude, to.facing).find((each) => each.x === x && each.y === y);
    if (route) return route;
  }
  return undefined;
}

export function manoeuvresOf({ last }: Route): Manoeuvre[] {
  return last ? [...manoeuvresOf(last.from), last.manoeuvre] : [];
}

/** The manoeuvres that reach a destination with the fewest actions, then the least debris, then the least retro. */
export function planFlight(battle: Battle, ship: Ship, to: Destination, manning: Manning = {}): Plan | undefined {
  if (checkArrival(battle, ship, placementAt(ship, to)).length > 0) return undefined;
  const route = bestRoute(battle, ship, to);
  if (!route) return undefined;

  const left = pointsLeft(ship);
  // Climbs take only the propulsion that the rest of the route leaves over.
  let spare = left.propulsion - route.propulsion;
  const manoeuvres = manoeuvresOf(route).map((manoeuvre) => {
    if (manoeuvre.kind !== "climb") return manoeuvre;
    const { propulsion } = costOf(manoeuvre, { ...left, propulsion: spare });
    spare -= propulsion;
    return { ...manoeuvre, propulsion };
  });
  return planOf(battle, ship, manoeuvres, manning);
}

/** Where some manoeuvres lead, at what cost and odds, whether or not they are allowed. */
export function planOf(battle: Battle, ship: Ship, manoeuvres: readonly Manoeuvre[], manning: Manning): Plan {
  const left = pointsLeft(ship);
  const path = [ship.placement];
  const cost = { propulsion: 0, retro: 0 };
  const hazards: Hazard[] = [];
  let chance = 1;
  for (const [index, manoeuvre] of manoeuvres.entries()) {
    const { propulsion, retro } = costOf(manoeuvre, left);
    const from = path[index] ?? ship.placement;
    const to = placementAfter(from, manoeuvre);
    path.push(to);
    hazards.push(...hazardsOf(battle, ship, from, to));
    cost.propulsion += propulsion;
    cost.retro += retro;
    chance *= chanceToFly(battle, ship, manoeuvre, { ...manningOfLeg(manning, index), isFollowUp: index > 0 });
  }
  return { manoeuvres, path, cost, chance, hazards };
}

/** A resource helps one roll: the flight's first. */
export function manningOfLeg({ by, boost }: Manning, leg: number): Manning {
  return { by, boost: boost && leg === 0 };
}

/** Why no plan reaches a destination, with the cure where there is one. */
export function checkFlight(battle: Battle, ship: Ship, to: Destination): Refusal[] {
  const barred = checkArrival(battle, ship, placementAt(ship, to));
  if (barred.length > 0) return barred;
  const route = bestRoute(battle, ship, to);
  if (route) return route.last ? [] : refuse("nothingToDo");
  const filled = solidAt(battle.space, placementAt(ship, to));
  if (filled) return refuse("intoSolid", { terrain: lookOf(filled) });

  const left = { ...pointsLeft(ship), actions: helmActions(ship) };
  if (to.facing !== undefined && bestRoute(battle, ship, { ...to, facing: undefined })) {
    return refuse("facingOutOfReach", left);
  }
  const speed = hasActed(ship) ? undefined : STAGES.find((stage) => bestRoute(battle, { ...ship, speed: stage }, to));
  if (speed) return refuse("reachAtSpeed", { speed });
  if (ship.speed === "stopped") return refuse("stopped");
  const solid = solidInTheWay(battle.space, ship.placement, placementAt(ship, to));
  const isCause = solid && bestRoute({ ...battle, space: { ...battle.space, terrain: [] } }, ship, to);
  return isCause ? refuse("noWayRound", { terrain: lookOf(solid) }) : refuse("outOfReach", left);
}
