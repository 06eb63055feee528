// The squares that MapTool's templates cover, counted from the one below and right of their vertex.
import type { Box, Point } from "../../rules/core/geometry.ts";
import type { Template } from "../format/index.ts";

/** MapTool's own limit. */
const LARGEST_RADIUS = 100;

/** To the far side of a square that is so many along and across, with every other diagonal counted twice. */
const reachOf = (x: number, y: number) => Math.max(x, y) + Math.ceil(Math.min(x, y) / 2) + 1;

/** Squares count outward from the vertex on either side of it. */
const outward = (at: number) => (at < 0 ? -at - 1 : at);

function within(radius: number, covers: (x: number, y: number) => boolean): Point[] {
  const span = Array.from({ length: 2 * radius }, (_, index) => index - radius);
  return span.flatMap((y) => span.flatMap((x) => (covers(x, y) ? { x, y } : [])));
}

function isInCone(direction: string, x: number, y: number): boolean {
  const isBehind = direction.includes(x < 0 ? "EAST" : "WEST") || direction.includes(y < 0 ? "SOUTH" : "NORTH");
  if (direction.includes("_")) return !isBehind;
  return !isBehind && (/EAST|WEST/.test(direction) ? outward(y) <= outward(x) : outward(x) <= outward(y));
}

function cellsTowards({ vertex, towards }: Template, radius: number): Point[] {
  const [dx, dy] = [(towards ?? vertex).x - vertex.x, (towards ?? vertex).y - vertex.y];
  const longest = Math.max(Math.abs(dx), Math.abs(dy));
  const along = (delta: number, step: number) => Math.sign(delta) * Math.round((Math.abs(delta) * step) / longest);
  const line = Array.from({ length: longest && radius }, (_, step) => ({ x: along(dx, step), y: along(dy, step) }));
  const last = line.findIndex(({ x, y }) => reachOf(Math.abs(x), Math.abs(y)) >= radius);
  return line.slice(0, last + 1);
}

export function squaresOf(template: Template): Box[] {
  const { type, direction, cells } = template;
  const radius = Math.min(Math.max(0, template.radius), LARGEST_RADIUS);
  const single = (squares: readonly Point[]) => squares.map((square) => ({ ...square, width: 1, height: 1 }));
  const isReached = (x: number, y: number) => reachOf(outward(x), outward(y)) <= radius;
  const turned = (at: number, back: string) => (direction.includes(back) ? -at - 1 : at);
  switch (type) {
    case "Burst":
      return [{ x: -radius, y: -radius, width: 2 * radius + 1, height: 2 * radius + 1 }];
    case "Blast":
      return cells.map((corner) => ({ ...corner, width: radius, height: radius }));
    case "Radius":
      return single(within(radius, isReached));
    case "RadiusCell":
      return single(within(radius, (x, y) => reachOf(Math.abs(x), Math.abs(y)) <= radius));
    case "Cone":
      return single(within(radius, (x, y) => isReached(x, y) && isInCone(direction, x, y)));
    case "LineCell":
      return single(cellsTowards(template, radius));
    case "Line":
    case "Wall":
      return single(cells.map(({ x, y }) => ({ x: turned(x, "WEST"), y: turned(y, "NORTH") })));
  }
}
