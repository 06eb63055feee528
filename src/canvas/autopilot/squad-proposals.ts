import { frameOf } from "../../documents/boarding/scene.ts";
import type { Stroke } from "../../presentation/autopilot/boarding-proposal.ts";
import { between, distance, type Point } from "../../rules/boarding/geometry.ts";
import { PALETTE } from "../palette.ts";
import { addAboveTokens } from "../stacking.ts";

const COLOURS = { move: PALETTE.course, shot: PALETTE.faults, charge: PALETTE.refused, wall: PALETTE.deep };
/** In inches. The ring is where a move ends, or what is struck. */
const RINGS = { move: 0.9, shot: 1.15, charge: 1.3, wall: 0.3 };
const WIDTH = 0.14;
const DASH = 0.5;

let pen: PIXI.Graphics | undefined;

function dashesOf(from: Point, to: Point): Point[][] {
  const count = Math.ceil(distance(from, to) / (2 * DASH));
  return Array.from({ length: count }, (_, dash) => [dash, dash + 0.5].map((at) => between(from, to, at / count)));
}

function drawStroke(on: PIXI.Graphics, scale: number, { kind, points }: Stroke): void {
  const [start, end] = [points[0], points.at(-1)];
  if (!start || !end) return;
  const lines = kind === "shot" ? dashesOf(start, end) : [points];
  // A dark edge keeps the line readable on a lit floor.
  for (const [width, colour] of [[2 * WIDTH, PALETTE.ink] as const, [WIDTH, COLOURS[kind]] as const]) {
    on.lineStyle(width * scale, colour);
    for (const line of lines) line.forEach(({ x, y }, index) => on[index ? "lineTo" : "moveTo"](x * scale, y * scale));
    on.drawCircle(end.x * scale, end.y * scale, RINGS[kind] * scale);
  }
}

/** Replaces what is drawn, on this user's map alone. */
export function showSquadProposals(strokes: readonly Stroke[]): void {
  const { scene } = canvas;
  if (pen && !pen.destroyed) pen.destroy();
  pen = undefined;
  if (!canvas.ready || !scene || strokes.length === 0) return;
  const { origin, pixelsPerInch } = frameOf(scene);
  pen = Object.assign(new PIXI.Graphics(), { name: "deimos-squad-proposals", eventMode: "none" } as const);
  pen.position.copyFrom(origin);
  for (const stroke of strokes) drawStroke(pen, pixelsPerInch, stroke);
  addAboveTokens(pen);
}

Hooks.on("canvasTearDown", () => showSquadProposals([]));
