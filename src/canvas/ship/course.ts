import { refusalText, percent, text } from "../../documents/text.ts";
import { manoeuvreText } from "../../documents/ship/labels.ts";
import type { Refusal } from "../../rules/core/protocol.ts";
import type { Plan } from "../../rules/ship/flight-plan.ts";
import { centreOf, stepOf, type Placement } from "../../rules/ship/geometry.ts";
import { PALETTE } from "../palette.ts";

/** Where the pilot is thinking of going: how to get there, or why not. */
export interface Course {
  readonly end: Placement;
  readonly plan: Plan | undefined;
  readonly refusal: Refusal | undefined;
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

export function drawCourse(pen: PIXI.Graphics, size: number, { end, plan, refusal }: Course): void {
  pen.lineStyle(0.06 * size, refusal ? PALETTE.refused : PALETTE.paper);
  pen.drawRect(end.x * size, end.y * size, end.width * size, end.height * size);
  if (!plan || refusal) return;
  for (const [index, { x, y }] of plan.path.map(centreOf).entries())
    pen[index ? "lineTo" : "moveTo"](x * size, y * size);
  for (const stop of new Map(plan.path.slice(1).map((place) => [`${place.x} ${place.y}`, place])).values()) {
    drawNose(pen, size, stop);
  }
  pen.lineStyle(0);
}

export function courseText({ plan, refusal }: Course): string {
  if (refusal || !plan) return refusal ? refusalText(refusal) : "";
  return [
    plan.manoeuvres.map(manoeuvreText).join(" → "),
    text("course.cost", { ...plan.cost, count: plan.manoeuvres.length }),
    text("course.chance", { chance: percent(plan.chance) }),
  ].join("\n");
}
