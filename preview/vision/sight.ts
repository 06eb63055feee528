/** Token vision: which tokens a user looks through, and what they see. Only daylight reveals anything here. */
import { DOCUMENT_OWNERSHIP_LEVELS as LEVELS } from "../core/constants.ts";
import type { Point } from "../core/data.ts";
import { Hooks } from "../core/hooks.ts";
import { currentUser, viewed } from "../core/world.ts";

const OPEN_DOOR = 1;

/** What vision asks of a placeable. */
export interface Seer {
  readonly document: { hidden: boolean; sight: { enabled: boolean; range: number | null } };
  readonly actor: { testUserPermission(user: unknown, level: number): boolean } | null;
  readonly center: Point;
  readonly w: number;
  readonly controlled: boolean;
  readonly isPreview: boolean;
  readonly destroyed: boolean;
  _isVisionSource(): boolean;
}

const sources = new Set<Seer>();

export const visionSources = (): Seer[] => [...sources].filter((token) => !token.destroyed);

/** Core's own rule. A GM looks only through the tokens that they have selected. */
export function isVisionSource(token: Seer, selected: Seer[]): boolean {
  const user = currentUser();
  const canLook = ({ document }: Seer): boolean => document.sight.enabled && (user.isGM || !document.hidden);
  if (!viewed.scene?.tokenVision || !canLook(token)) return false;
  if (token.controlled || user.isGM) return token.controlled;
  return !!token.actor?.testUserPermission(user, LEVELS.OBSERVER) && !selected.some(canLook);
}

/** The answer is kept until the token is asked again, which a change to its actor does not cause. */
export function initializeVisionSource(token: Seer): void {
  if (token._isVisionSource() === sources.has(token)) return;
  if (!sources.delete(token)) sources.add(token);
  Hooks.callAll("initializeVisionSources");
}

export const hasVision = (token: Seer): boolean => sources.has(token);

/** With no token to look through, a GM sees everything and a player nothing. */
export const seesEverything = (): boolean =>
  !viewed.scene?.tokenVision || (currentUser().isGM && visionSources().length === 0);

/** How far a token sees at an angle, in pixels: to the end of its range, or to the first wall. */
export function reachOf({ document, center, w }: Seer, angle: number): number {
  if (!viewed.scene) return 0;
  const { walls, dimensions, environment } = viewed.scene;
  const units = environment.globalLight.enabled ? Infinity : (document.sight.range ?? Infinity);
  const range = (units / dimensions.distance) * dimensions.size;
  const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
  let reach = Math.min(Math.max(range, w / 2), dimensions.width + dimensions.height);
  for (const { c, sight, door, ds } of walls) {
    if (sight === 0 || (door !== 0 && ds === OPEN_DOOR)) continue;
    const [startX, startY, runX, runY] = [c[0] - center.x, c[1] - center.y, c[2] - c[0], c[3] - c[1]];
    const cross = dx * runY - dy * runX;
    const [distance, share] = [(startX * runY - startY * runX) / cross, (startX * dy - startY * dx) / cross];
    if (distance > 0 && share >= 0 && share <= 1) reach = Math.min(reach, distance);
  }
  return reach;
}

export function canSee(token: Seer): boolean {
  if (token.document.hidden && !currentUser().isGM) return false;
  if (seesEverything() || token.controlled || token.isPreview) return true;
  return visionSources().some((source) => {
    const [dx, dy] = [token.center.x - source.center.x, token.center.y - source.center.y];
    return Math.hypot(dx, dy) <= reachOf(source, Math.atan2(dy, dx));
  });
}
