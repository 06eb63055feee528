import { onChange } from "../../documents/refresh.ts";
import { readableShip } from "../../documents/ship/reading.ts";
import { shipRefOfToken } from "../../documents/ship/ship-refs.ts";
import { thisViewer } from "../../documents/viewer.ts";
import { burningOf, type Burning } from "../../presentation/ship/cues.ts";
import { areMarkersHeld } from "../held-markers.ts";
import { addBelowTokens } from "../stacking.ts";
import { bodyOfToken, layerInSquares, squareSizeOf } from "./map-stage.ts";
import { createSheet, type Sheet } from "./pen.ts";
import { plumes } from "./plumes.ts";
import { effectsLevel, type Level } from "./settings.ts";

// Fire and smoke on damaged ships. They are read from the data, as markers are, and lie between artwork and markers.

/** Of more ships than this on the screen, the worst hit are drawn. */
const MOST_DRAWN = 12;

const burning = new Map<Token.Implementation, Burning>();
let level: Level = "off";
let drawn: { readonly layer: PIXI.Container; readonly sheet: Sheet } | undefined;
let clock = 0;

const severityOf = ([, { smoke, flames }]: [unknown, Burning]) => smoke + flames;

function isOnScreen(token: Token.Implementation): boolean {
  if (token.destroyed) return false;
  const { x, y } = canvas.clientCoordinatesFromCanvas(token.position);
  const margin = 2 * Math.max(token.w, token.h) * (canvas.stage?.scale.x ?? 1);
  return token.visible && x > -margin && y > -margin && x < innerWidth + margin && y < innerHeight + margin;
}

function draw(): void {
  const { scene, app } = canvas;
  if (!scene || !app) return;
  // A still picture, for those who want nothing to flicker.
  if (level === "full") clock += app.ticker.deltaMS;
  const inView = [...burning].filter(([token]) => isOnScreen(token));
  const worst = inView.sort((one, other) => severityOf(other) - severityOf(one)).slice(0, MOST_DRAWN);
  drawn?.sheet.redraw(1 / squareSizeOf(scene), level !== "full", (pen) => {
    for (const [token, amount] of worst) plumes(pen, bodyOfToken(scene, token), amount, clock + seedOf(token));
  });
}

/** So that two ships do not burn in step. */
const seedOf = ({ document }: Token.Implementation) => 97 * Number.parseInt(String(document.id).slice(0, 3), 36) || 0;

/** Leaves nothing on the map or the ticker while nothing burns. */
function startOrStop(): void {
  const { scene, app } = canvas;
  if (burning.size === 0) {
    app?.ticker.remove(draw);
    drawn?.layer.destroy({ children: true });
    drawn = undefined;
  } else if (!drawn && scene) {
    const layer = addBelowTokens(layerInSquares(scene, "deimos-burning"));
    drawn = { layer, sheet: createSheet(layer) };
    app?.ticker.add(draw);
  }
}

function read(token: Token.Implementation): void {
  const ship = level !== "off" && !token.isPreview && readableShip(shipRefOfToken(token.document));
  const amount = ship && burningOf(ship, thisViewer());
  if (amount) burning.set(token, amount);
  else burning.delete(token);
  startOrStop();
}

function readAll(): void {
  level = effectsLevel();
  if (canvas.ready) canvas.tokens?.placeables.forEach(read);
}

export function followDamage(): void {
  Hooks.on("canvasReady", readAll);
  Hooks.on("refreshToken", (token, flags?: Token.RenderFlags) => {
    if (flags?.refreshEffects && canvas.ready && !areMarkersHeld(token.document)) read(token);
  });
  Hooks.on("destroyToken", (token) => void (burning.delete(token) && startOrStop()));
  Hooks.on("canvasTearDown", () => {
    burning.clear();
    startOrStop();
  });
  onChange(() => level !== effectsLevel() && readAll());
  matchMedia("(prefers-reduced-motion: reduce)").addEventListener("change", readAll);
  readAll();
}
