import { range } from "../core/numbers.ts";
import { isFighting, isOnMap, lowestAltitude, obstaclesTo, type Battle, type Ship } from "./battle.ts";
import type { Zone } from "./battlefield.ts";
import { overlap, type Placement } from "./geometry.ts";
import { Log, record, type Rule } from "./log.ts";
import { markersOf } from "./markers.ts";
import { entrantsOf } from "./objectives.ts";
import { isWreck, pointsAt } from "./performance.ts";
import { refuse, refuseIf } from "./refusals.ts";
import { isInPlay, standingOf } from "./standing.ts";
import { byStation } from "./stations.ts";
import { isInside, solidAt } from "./terrain.ts";

// Ships that come into a fight late or leave it early (T8, T9).

/** Where it stands if that is in the zone, or else the nearest free place there. A full zone never keeps it out. */
function entryInto(battle: Battle, ship: Ship, zone: Zone): Placement {
  const { space } = battle;
  const { placement } = ship;
  const others = obstaclesTo(battle, ship);
  const isFree = (at: Placement) =>
    isInside(zone, at) && isOnMap(space, at) && !solidAt(space, at) && !others.some((other) => overlap(at, other));
  const nearestFirst = (from: number, to: number, own: number) =>
    range(from, Math.max(from, to)).sort((one, other) => Math.abs(one - own) - Math.abs(other - own));
  const lowest = Math.max(zone.bottom, lowestAltitude(space));
  const altitudes = ship.grounded ? [placement.altitude] : nearestFirst(lowest, zone.top, placement.altitude);
  const [right, bottom] = [Math.min(zone.x + zone.width, space.width), Math.min(zone.y + zone.height, space.height)];
  const columns = nearestFirst(Math.max(0, zone.x), right - placement.width, placement.x);
  const rows = nearestFirst(Math.max(0, zone.y), bottom - placement.height, placement.y);
  for (const altitude of altitudes) {
    for (const x of columns) {
      const y = rows.find((row) => isFree({ ...placement, x, y: row, altitude }));
      if (y !== undefined) return { ...placement, x, y, altitude };
    }
  }
  return placement;
}

/** Keeps reinforcements off the map until their round, and then brings them in. */
export function bringReinforcements({ whole, state }: Log, round: number): void {
  for (const ship of entrantsOf(state).filter((each) => isFighting(state, each))) {
    const log = new Log(whole, ship.id);
    const wave = state.objectives?.reinforcements.find(({ ships }) => ships.includes(ship.id));
    const isEarly = wave !== undefined && round < wave.round;
    const { standing, round: played, recalled } = ship.turn;
    if (isEarly && standing === "fighting" && played === 0 && !recalled) {
      record(log, { type: "standingChanged", standing: "waiting" });
    } else if (!isEarly && standing === "waiting") {
      record(log, { type: "arrived", to: wave ? entryInto(log.state, ship, wave.zone) : ship.placement });
    }
  }
}

function canRun(ship: Ship): boolean {
  return pointsAt(ship, "fast").propulsion > 0;
}

/** A ship as damaged as its side will bear gives up. One that cannot run surrenders. */
export function giveUpWhenBeaten({ whole, state }: Log): void {
  for (const { side, givesUpAt, givesUpBy } of state.objectives?.sides ?? []) {
    for (const ship of givesUpAt > 0 ? entrantsOf(state) : []) {
      const isStaying = ship.turn.standing === "fighting" && !ship.turn.recalled && !isWreck(ship);
      if (ship.side !== side || !isStaying || markersOf(ship).damage < givesUpAt) continue;
      const standing = givesUpBy === "withdraw" && canRun(ship) ? "withdrawing" : "surrendered";
      record(new Log(whole, ship.id), { type: "standingChanged", standing });
    }
  }
}

/** At the end of its turn a ship leaves the map, if it has reached its zone or had a whole turn to withdraw. */
export function leaveIfDue(log: Log): void {
  const { state, ship } = log;
  if (!isInPlay(state, ship)) return;
  const objective = state.objectives?.sides.find(({ side }) => side === ship.side)?.objective;
  const isRunner = objective?.kind === "reach" && (objective.ships.length === 0 || objective.ships.includes(ship.id));
  if (isRunner && isInside(objective.zone, ship.placement)) {
    record(log, { type: "standingChanged", standing: "escaped" });
  } else if (ship.turn.standing === "withdrawing" && ship.turn.round > ship.turn.withdrawingSince) {
    record(log, { type: "standingChanged", standing: "withdrawn" });
  }
}

/** The helm may give up at any time. Only the GM takes that back, after which the ship fights to the end. */
export const setStanding: Rule<"setStanding"> = {
  givenBy: (ship, command, player) =>
    command.standing === "fighting" ? { code: "gmOnly" } : byStation(ship, command, player),
  check(battle, ship, { standing }) {
    if (!isFighting(battle, ship)) return refuse("noFight");
    if (isWreck(ship)) return refuse("wreck");
    if (standing === standingOf(battle, ship)) return refuse("nothingToDo");
    if (standing === "fighting") return [];
    if (!isInPlay(battle, ship)) return refuse("outOfPlay");
    return refuseIf(standing === "withdrawing" && !canRun(ship), "cannotRun");
  },
  resolve: (log, { standing }) =>
    record(log, { type: "standingChanged", standing, ...(standing === "fighting" && { recalled: true }) }),
};
