/** The description of a move that `_preUpdateMovement` and the movement hooks receive. */
import { dataListOf, numberOf, textOf, type Data, type Point } from "../core/data.ts";
import { randomID } from "../core/utils.ts";

export interface Position extends Point {
  elevation: number;
  width: number;
  height: number;
}

export function positionFrom(start: Data | Position, changes: Data = {}): Position {
  const read = (key: keyof Position): number => numberOf(changes[key] ?? start[key]);
  const [x, y] = [Math.round(read("x")), Math.round(read("y"))];
  return { x, y, elevation: read("elevation"), width: read("width"), height: read("height") };
}

export function pathThrough(origin: Position, waypoints: Data[]): Position[] {
  let last = origin;
  return waypoints.map((waypoint) => (last = positionFrom(last, waypoint)));
}

/** The rotation that faces along a step: 0 is down, and it grows clockwise. */
export const rotationAlong = (from: Point, to: Point): number =>
  ((Math.atan2(from.x - to.x, to.y - from.y) * 180) / Math.PI + 360) % 360;

/** Only `autoRotate` and `showRuler` can be changed: the path is final. */
export function describeMovement(origin: Position, destination: Position, request: Data) {
  const waypoints = request.waypoints ? pathThrough(origin, dataListOf(request.waypoints)) : [destination];
  const movement = {
    id: randomID(),
    chain: [],
    origin: Object.freeze(origin),
    destination: Object.freeze(destination),
    passed: Object.freeze({ waypoints: Object.freeze(waypoints) }),
    pending: Object.freeze({ waypoints: [] }),
    method: textOf(request.method, "api"),
    constrainOptions: request.constrainOptions ?? {},
    autoRotate: request.autoRotate === true,
    showRuler: request.showRuler === true,
  };
  for (const key of Object.keys(movement)) {
    if (key !== "autoRotate" && key !== "showRuler") Object.defineProperty(movement, key, { writable: false });
  }
  return Object.seal(movement);
}

export type Movement = ReturnType<typeof describeMovement>;
