import { clamp } from "../../rules/core/numbers.ts";
import { DEGREES_PER_FACING, turned, type Placement, type Point } from "../../rules/ship/geometry.ts";
import { HIGHEST_ALTITUDE, LOWEST_ALTITUDE } from "../../rules/ship/vocabulary.ts";
import { Refused } from "../refusals.ts";

// Between Foundry's pixels, degrees and scene units, and the rules' squares, facings and levels.

/** Foundry's rotation 0 faces down, and ours faces up. */
const FACING_AT_REST = 4;

export function hasSquareGrid(scene: Scene.Implementation): boolean {
  return scene.grid.type === CONST.GRID_TYPES.SQUARE;
}

export function requireSquareGrid(scene: Scene.Implementation): void {
  if (!hasSquareGrid(scene)) throw new Refused("notSquareGrid");
}

/** Rounds without ever giving −0, which JSON would not keep. */
function nearest(value: number): number {
  return Math.round(value) || 0;
}

export function facingAt(rotation: number): number {
  return turned(FACING_AT_REST, nearest(rotation / DEGREES_PER_FACING));
}

export function rotationOf(facing: number): number {
  return turned(facing, -FACING_AT_REST) * DEGREES_PER_FACING;
}

/** One level of altitude is the scene's distance for one square. */
export function levelsAt(scene: Scene.Implementation, elevation: number): number {
  return elevation / scene.grid.distance;
}

/** The first grid line of the map, inside the scene's padding. */
function originOf({ dimensions, grid }: Scene.Implementation): Point {
  const snapped = (pixels: number) => Math.round(pixels / grid.size) * grid.size;
  return { x: snapped(dimensions.sceneX), y: snapped(dimensions.sceneY) };
}

/** The square whose top-left corner is nearest to a pixel. */
export function squareAt(scene: Scene.Implementation, pixel: Point): Point {
  const origin = originOf(scene);
  return { x: nearest((pixel.x - origin.x) / scene.grid.size), y: nearest((pixel.y - origin.y) / scene.grid.size) };
}

export function pixelAt(scene: Scene.Implementation, square: Point): Point {
  const origin = originOf(scene);
  return { x: origin.x + square.x * scene.grid.size, y: origin.y + square.y * scene.grid.size };
}

export function mapSizeOf({ dimensions, grid }: Scene.Implementation): { width: number; height: number } {
  return { width: nearest(dimensions.sceneWidth / grid.size), height: nearest(dimensions.sceneHeight / grid.size) };
}

/** From the saved position, since a token's own lags behind while it is animated. */
export function placementOf(scene: Scene.Implementation, token: TokenDocument.Implementation): Placement {
  const { x, y, elevation, rotation, width, height } = token._source;
  const size = { width: Math.max(1, nearest(width)), height: Math.max(1, nearest(height)) };
  const altitude = clamp(nearest(levelsAt(scene, elevation)), LOWEST_ALTITUDE, HIGHEST_ALTITUDE);
  return { ...squareUnder(scene, token, { x, y }), ...size, altitude, facing: facingAt(rotation) };
}

/** The square that a token would be on with its corner at a pixel. */
export function squareUnder(scene: Scene.Implementation, token: TokenDocument.Implementation, corner: Point): Point {
  const inset = insetOf(scene, token);
  return squareAt(scene, { x: corner.x - inset.x, y: corner.y - inset.y });
}

/** A token smaller than a square sits in the middle of one. */
function insetOf({ grid }: Scene.Implementation, { _source }: TokenDocument.Implementation): Point {
  const inset = (size: number) => ((Math.max(1, nearest(size)) - size) * grid.size) / 2;
  return { x: inset(_source.width), y: inset(_source.height) };
}

export function tokenDataAt(scene: Scene.Implementation, token: TokenDocument.Implementation, placement: Placement) {
  const [pixel, inset] = [pixelAt(scene, placement), insetOf(scene, token)];
  return {
    x: nearest(pixel.x + inset.x),
    y: nearest(pixel.y + inset.y),
    elevation: placement.altitude * scene.grid.distance,
    rotation: rotationOf(placement.facing),
  };
}

export function groundOf(scene: Scene.Implementation): number | null {
  const ground = scene.getFlag("deimos", "ground");
  return typeof ground === "number" ? clamp(nearest(ground), LOWEST_ALTITUDE, HIGHEST_ALTITUDE) : null;
}
