import { pixelAt } from "../../documents/ship/grid.ts";
import { written } from "../../documents/text.ts";
import type { NamedShip, ShownZone } from "../../presentation/objectives/map.ts";
import { range } from "../../rules/core/numbers.ts";
import { sideColour } from "../../presentation/terrain/colours.ts";
import { PALETTE } from "../palette.ts";
import { addBelowTokens } from "../stacking.ts";

/** Zones and marks are drawn at this many units to the square, and scaled to the scene. */
const SQUARE = 100;
const MARK = "deimos-objective";

let layer: PIXI.Container | undefined;
let drawnZones = "";
const drawnMarks = new WeakMap<PIXI.DisplayObject, string>();

function drawZone(on: PIXI.Container, { zone, side, label, isEntry }: ShownZone, row: number): void {
  const [x, y, width, height] = [zone.x * SQUARE, zone.y * SQUARE, zone.width * SQUARE, zone.height * SQUARE];
  const colour = sideColour(side);
  const pen = on.addChild(new PIXI.Graphics());
  pen.lineStyle(isEntry ? 3 : 7, colour, 0.85).beginFill(colour, isEntry ? 0.04 : 0.1);
  pen.drawRect(x, y, width, height).endFill();
  const style = { fill: colour, fontSize: 34, fontWeight: "700", fontFamily: "Signika, Inter, sans-serif" } as const;
  const wrap = { wordWrap: true, wordWrapWidth: Math.max(width, 4 * SQUARE) - 28 };
  const words = on.addChild(
    new PIXI.Text(written(label), { ...style, ...wrap, stroke: PALETTE.ink, strokeThickness: 6 }),
  );
  // Two sides may fight over one zone, so the second one's label goes at the foot.
  words.position.set(Math.max(0, x) + 14, row % 2 ? y + height - words.height - 8 : Math.max(0, y) + 8);
}

export function showZones(scene: Scene.Implementation | null | undefined, zones: readonly ShownZone[]): void {
  const state = JSON.stringify(scene && [scene.id, pixelAt(scene, { x: 1, y: 1 }), zones]);
  if (state === drawnZones && !layer?.destroyed) return;
  if (!layer?.destroyed) layer?.destroy({ children: true });
  [layer, drawnZones] = [undefined, state];
  if (!scene || zones.length === 0) return;
  const root = (layer = addBelowTokens(Object.assign(new PIXI.Container(), { name: "deimos-zones" })));
  root.eventMode = "none";
  root.position.copyFrom(pixelAt(scene, { x: 0, y: 0 }));
  root.scale.set(scene.grid.size / SQUARE);
  for (const [index, shown] of zones.entries()) {
    const sharing = zones.slice(0, index).filter(({ zone }) => zone.x === shown.zone.x && zone.y === shown.zone.y);
    drawZone(root, shown, sharing.length);
  }
}

/** A target has a gunsight's four ticks, and a side's own ship a plain ring. */
function markOf(token: Token.Implementation, roles: readonly NamedShip[]): PIXI.Graphics {
  const pen = Object.assign(new PIXI.Graphics(), { name: MARK });
  const unit = (token.document.parent?.grid.size ?? SQUARE) / SQUARE;
  pen.eventMode = "none";
  pen.position.set(token.w / 2, token.h / 2);
  for (const [index, { side, isTarget }] of roles.entries()) {
    const radius = Math.hypot(token.w, token.h) / 2 + (12 + 10 * index) * unit;
    pen.lineStyle(4 * unit, sideColour(side), 0.9).drawCircle(0, 0, radius);
    for (const angle of isTarget ? range(0, 3).map((quarter) => ((quarter + 0.5) * Math.PI) / 2) : []) {
      const [across, down, end] = [Math.cos(angle), Math.sin(angle), radius + 20 * unit];
      pen.moveTo(across * radius, down * radius).lineTo(across * end, down * end);
    }
  }
  return pen;
}

/** A mark is its token's child, so it moves and is hidden with it. */
export function markShips(named: readonly NamedShip[]): void {
  for (const token of canvas.tokens?.placeables ?? []) {
    const roles = named.filter(({ ship }) => ship === token.document.uuid);
    const old = token.children.find(({ name }) => name === MARK);
    const state = JSON.stringify([roles, token.w, token.h]);
    if (old && drawnMarks.get(old) === state) continue;
    old?.destroy();
    if (roles.length > 0) drawnMarks.set(token.addChildAt(markOf(token, roles), 0), state);
  }
}
