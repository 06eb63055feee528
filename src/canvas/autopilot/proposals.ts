import { pixelAt } from "../../documents/ship/grid.ts";
import { weaponColour } from "../../presentation/ship/weapon-colours.ts";
import type { Plan } from "../../rules/ship/flight-plan.ts";
import { centreOf, type Placement } from "../../rules/ship/geometry.ts";
import { PALETTE } from "../palette.ts";
import { drawCourse } from "../ship/drawing.ts";
import { addAboveTokens } from "../stacking.ts";

/** A ship's turn as its pilot means to fly it. */
export interface Proposal {
  readonly plan: Plan;
  /** `weapon` is the weapon's place on the ship, which gives it the colour of its arc. */
  readonly shots: readonly { readonly from: Placement; readonly to: Placement; readonly weapon: number }[];
}

/** In squares. */
const DASH = 0.25;
const SPACING = 0.12;

let pen: PIXI.Graphics | undefined;

function drawShot(on: PIXI.Graphics, size: number, shot: Proposal["shots"][number], aside: number): void {
  const [from, to] = [centreOf(shot.from), centreOf(shot.to)];
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const [x, y] = [(to.x - from.x) / length, (to.y - from.y) / length];
  const point = (along: number) =>
    [(from.x + along * x - aside * y) * size, (from.y + along * y + aside * x) * size] as const;
  on.lineStyle(0.06 * size, weaponColour(shot.weapon));
  for (let along = DASH; along + DASH < length; along += 2 * DASH)
    on.moveTo(...point(along)).lineTo(...point(along + DASH));
  on.lineStyle(0.06 * size, PALETTE.refused).drawCircle(to.x * size, to.y * size, 0.6 * shot.to.width * size);
}

/** Replaces what is drawn. With no proposal, nothing is left on the map. */
export function showProposals(proposals: readonly Proposal[]): void {
  const { scene } = canvas;
  if (pen && !pen.destroyed) pen.destroy();
  pen = undefined;
  if (!canvas.ready || !scene || proposals.length === 0) return;
  pen = Object.assign(new PIXI.Graphics(), { name: "deimos-proposals", eventMode: "none" } as const);
  pen.position.copyFrom(pixelAt(scene, { x: 0, y: 0 }));
  for (const { plan, shots } of proposals) {
    for (const [index, shot] of shots.entries()) {
      drawShot(pen, scene.grid.size, shot, SPACING * (index - (shots.length - 1) / 2));
    }
    const end = plan.path.at(-1);
    if (end) drawCourse(pen, scene.grid.size, { end, plan });
  }
  addAboveTokens(pen);
}

Hooks.on("canvasTearDown", () => showProposals([]));
