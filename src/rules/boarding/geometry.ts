import type { Box, Point } from "../core/geometry.ts";
import { clamp } from "../core/numbers.ts";

export { centreOf as middleOf, type Box, type Point } from "../core/geometry.ts";

export interface Segment {
  readonly a: Point;
  readonly b: Point;
}

/** What rounding may cost a length. */
export const EPSILON = 1e-7;

export function distance(one: Point, other: Point): number {
  // `Math.hypot` is ten times slower. Browsers may also round it differently, which would change a seed's deck.
  const x = other.x - one.x;
  const y = other.y - one.y;
  return Math.sqrt(x * x + y * y);
}

export function between(from: Point, to: Point, share: number): Point {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

export function towards(from: Point, to: Point, length: number): Point {
  return between(from, to, length / (distance(from, to) || 1));
}

/** Angles are in degrees, clockwise from the east. */
export function offset({ x, y }: Point, degrees: number, length: number): Point {
  const angle = (degrees * Math.PI) / 180;
  return { x: x + Math.cos(angle) * length, y: y + Math.sin(angle) * length };
}

export function headingOf(from: Point, to: Point): number {
  return (Math.round((Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI) + 360) % 360;
}

/**
 * How far along a line it meets a segment, from 0 to 1. Touching an end counts, so nothing slips through a corner;
 * running alongside does not.
 */
export function crossing(from: Point, to: Point, { a, b }: Segment): number | undefined {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  const ex = b.x - a.x;
  const ey = b.y - a.y;
  const across = dx * ey - dy * ex;
  if (Math.abs(across) < EPSILON * EPSILON) return undefined;
  const share = ((a.x - from.x) * ey - (a.y - from.y) * ex) / across;
  const along = ((a.x - from.x) * dy - (a.y - from.y) * dx) / across;
  const isMet = share >= -EPSILON && share <= 1 + EPSILON && along >= -EPSILON && along <= 1 + EPSILON;
  return isMet ? clamp(share, 0, 1) : undefined;
}

export function nearestOn({ a, b }: Segment, point: Point): Point {
  const length = distance(a, b) ** 2 || 1;
  return between(a, b, clamp(((point.x - a.x) * (b.x - a.x) + (point.y - a.y) * (b.y - a.y)) / length, 0, 1));
}

export function distanceTo(segment: Segment, point: Point): number {
  return distance(point, nearestOn(segment, point));
}

export function nearestIn({ x, y, width, height }: Box, point: Point): Point {
  return { x: clamp(point.x, x, x + width), y: clamp(point.y, y, y + height) };
}

export function contains(box: Box, { x, y }: Point): boolean {
  return (
    x > box.x - EPSILON && x < box.x + box.width + EPSILON && y > box.y - EPSILON && y < box.y + box.height + EPSILON
  );
}

export function edgesOf({ x, y, width, height }: Box): Segment[] {
  const [right, bottom] = [x + width, y + height];
  return [
    { a: { x, y }, b: { x: right, y } },
    { a: { x: right, y }, b: { x: right, y: bottom } },
    { a: { x: right, y: bottom }, b: { x, y: bottom } },
    { a: { x, y: bottom }, b: { x, y } },
  ];
}

export function inset({ x, y, width, height }: Box, by: number): Box {
  return { x: x + by, y: y + by, width: Math.max(0, width - 2 * by), height: Math.max(0, height - 2 * by) };
}
