import { arcsOf } from "../../presentation/ship/arcs.ts";
import type { Course } from "../../presentation/ship/course.ts";
import type { Shadow } from "../../presentation/ship/shadows.ts";
import type { ReachableSquare } from "../../rules/ship/flight-plan.ts";
import { centreOf, stepOf, type Placement, type Point } from "../../rules/ship/geometry.ts";
import type { Weapon } from "../../rules/ship/schema.ts";
import { PALETTE } from "../palette.ts";

/** Each weapon's arc: bold out to its range, faint to double. A `singled` weapon is shown alone, and filled. */
export function drawArcs(
  pen: PIXI.Graphics,
  size: number,
  from: Placement,
  weapons: readonly Weapon[],
  singled?: string,
) {
  const inPixels = (outline: readonly Point[]) => outline.flatMap(({ x, y }) => [x * size, y * size]);
  for (const { id, colour, near, far } of arcsOf(from, weapons)) {
    if (singled !== undefined && singled !== id) continue;
    pen.lineStyle(0.025 * size, colour, 0.35).beginFill(colour, singled ? 0.08 : 0);
    pen.drawPolygon(inPixels(far)).endFill();
    pen.lineStyle(0.04 * size, colour, 0.85).beginFill(colour, singled ? 0.16 : 0.03);
    pen.drawPolygon(inPixels(near)).endFill();
  }
  pen.lineStyle(0);
}

/** Darkens the squares that terrain covers. One that no shot can reach is struck through as well. */
export function drawShadows(pen: PIXI.Graphics, size: number, shadows: readonly Shadow[]): void {
  for (const { x, y, isBlocked } of shadows) {
    pen.beginFill(PALETTE.ink, isBlocked ? 0.5 : 0.16).drawRect(x * size, y * size, size, size);
  }
  pen.endFill().lineStyle(0.025 * size, PALETTE.refused, 0.45);
  for (const { x, y } of shadows.filter(({ isBlocked }) => isBlocked)) {
    pen.moveTo(x * size, (y + 1) * size).lineTo((x + 1) * size, y * size);
  }
  pen.lineStyle(0);
}

/** A large ship's square is its top-left one, but people read where its middle will be. */
export function middleOffset({ width, height }: Placement): { x: number; y: number } {
  return { x: (width - 1) / 2, y: (height - 1) / 2 };
}

const WARNING = [
  [0.5, 0.12],
  [0.62, 0.32],
  [0.38, 0.32],
] as const;

/** Tints each square, and gives it a pip for each action that it takes, and a warning sign if the way is through debris. `size` is a square's side in pixels. */
export function drawReach(
  pen: PIXI.Graphics,
  size: number,
  ship: Placement,
  squares: readonly ReachableSquare[],
): void {
  const offset = middleOffset(ship);
  for (const { x, y, actions, isHazardous } of squares) {
    const [left, top] = [(x + offset.x) * size, (y + offset.y) * size];
    const colour = isHazardous ? PALETTE.faults : PALETTE.course;
    pen.beginFill(colour, 0.19 - 0.045 * actions);
    pen.drawRect(left + 0.05 * size, top + 0.05 * size, 0.9 * size, 0.9 * size);
    pen.beginFill(colour, 0.55);
    if (isHazardous) pen.drawPolygon(WARNING.flatMap(([across, down]) => [left + across * size, top + down * size]));
    for (let pip = 0; pip < actions; pip++) {
      const across = 0.54 + 0.14 * (pip - actions / 2) - 0.01;
      pen.drawRect(left + across * size, top + 0.8 * size, 0.08 * size, 0.08 * size);
    }
  }
  pen.endFill();
}

function drawNose(pen: PIXI.Graphics, size: number, placement: Placement): void {
  const centre = centreOf(placement);
  const step = stepOf(placement.facing);
  const length = Math.hypot(step.x, step.y);
  const point = (ahead: number, aside: number) => [
    (centre.x + (ahead * step.x - aside * step.y) / length) * size,
    (centre.y + (ahead * step.y + aside * step.x) / length) * size,
  ];
  pen.lineStyle(0.03 * size, PALETTE.ink).beginFill(PALETTE.paper);
  pen.drawPolygon([...point(0.34, 0), ...point(-0.2, 0.22), ...point(-0.08, 0), ...point(-0.2, -0.22)]).endFill();
}

/** The way there, with a nose at each stop before the last. */
export function drawCourse(pen: PIXI.Graphics, size: number, { end, plan }: Pick<Course, "end" | "plan">): void {
  if (!plan) return;
  pen.lineStyle(0.06 * size, plan.hazards.length > 0 ? PALETTE.faults : PALETTE.paper);
  for (const [index, { x, y }] of plan.path.map(centreOf).entries())
    pen[index ? "lineTo" : "moveTo"](x * size, y * size);
  for (const stop of new Map(plan.path.slice(1).map((place) => [`${place.x} ${place.y}`, place])).values()) {
    if (stop.x !== end.x || stop.y !== end.y) drawNose(pen, size, stop);
  }
  pen.lineStyle(0);
}
