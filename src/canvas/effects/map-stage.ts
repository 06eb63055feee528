import { documentAt } from "../../documents/foundry/untyped.ts";
import { pixelAt } from "../../documents/ship/grid.ts";
import { sees } from "../../documents/viewer.ts";
import type { Attitude, Body } from "./effect.ts";
import { shownPoseOf, shownPoses, type TokenPose } from "./shown.ts";
import type { Stage } from "./stage.ts";

// The viewed scene as a stage: between the effects' squares and headings, and Foundry's tokens.

/** Foundry's rotation 0 faces down. */
const HEADING_AT_REST = 180;
const UNSTRETCHED = [1, 1] as const;
const ORIGIN = { x: 0, y: 0 };

/** A token of the viewed scene, if this user sees it. */
export function tokenInSight(uuid: string): Token.Implementation | undefined {
  const document = documentAt(uuid);
  const token = document instanceof TokenDocument && document.parent === canvas.scene ? document.object : undefined;
  return token && !token.destroyed && token.visible && sees(token.document) ? token : undefined;
}

export function bodyOfToken(scene: Scene.Implementation, token: Token.Implementation): Body {
  const [{ x, y, rotation }, origin, { size }] = [shownPoseOf(token), pixelAt(scene, ORIGIN), scene.grid];
  return {
    x: (x + token.w / 2 - origin.x) / size,
    y: (y + token.h / 2 - origin.y) / size,
    heading: rotation + HEADING_AT_REST,
    radius: Math.max(token.w, token.h) / 2 / size,
  };
}

/** The scale that Foundry last gave each artwork, and what a stretch made of it. */
const scales = new WeakMap<object, { readonly plain: PIXI.IPointData; readonly stretched: PIXI.IPointData }>();

function placePicture(token: Token.Implementation, pose: TokenPose, [width, length]: readonly [number, number]): void {
  const { mesh, document } = token;
  token.position.set(pose.x, pose.y);
  if (!mesh) return;
  mesh.position.set(pose.x + token.w / 2, pose.y + token.h / 2);
  if (!document.lockRotation) mesh.angle = pose.rotation;
  const last = scales.get(mesh);
  const plain = last && mesh.scale.equals(last.stretched) ? last.plain : { x: mesh.scale.x, y: mesh.scale.y };
  const stretched = { x: plain.x * width, y: plain.y * length };
  mesh.scale.copyFrom(stretched);
  scales.set(mesh, { plain, stretched });
}

function showAt(token: Token.Implementation, { x, y, rotation }: TokenPose, place: () => void): void {
  shownPoses.set(token, { x, y, rotation, place });
  token.renderFlags.set({ refreshPosition: true, refreshRotation: true });
}

const isSamePose = (one: TokenPose, other: TokenPose) =>
  one.x === other.x && one.y === other.y && one.rotation === other.rotation;

/** Keeps a token's picture where it is, whatever is written to its document. */
export function pin(token: Token.Implementation): void {
  const { x, y, rotation } = token.document._source;
  const pose = { x, y, rotation };
  showAt(token, pose, () => placePicture(token, pose, UNSTRETCHED));
}

/** Puts a token's picture at its stored place. It waits there for Foundry's own glide, which may be slower. */
export function land(token: Token.Implementation): void {
  if (token.destroyed || !shownPoses.has(token)) return;
  const { x, y, rotation } = token.document._source;
  const pose = { x, y, rotation };
  showAt(token, pose, () => {
    const { document } = token;
    const isFree = isSamePose(document, pose) || !isSamePose(document._source, pose);
    if (isFree) shownPoses.delete(token);
    placePicture(token, shownPoseOf(token), UNSTRETCHED);
  });
}

/** A container for the caller to add to the map, whose unit is a square. It takes no clicks. */
export function layerInSquares(scene: Scene.Implementation, name: string): PIXI.Container {
  const [layer, origin] = [new PIXI.Container(), pixelAt(scene, ORIGIN)];
  layer.setTransform(origin.x, origin.y, scene.grid.size, scene.grid.size);
  return Object.assign(layer, { name, eventMode: "none" as const });
}

export function squareSizeOf(scene: Scene.Implementation): number {
  return scene.grid.size * (canvas.stage?.scale.x ?? 1);
}

export function mapStage(scene: Scene.Implementation, layer: PIXI.Container, ticker: PIXI.Ticker): Stage {
  return {
    layer,
    ticker,
    squareSize: () => squareSizeOf(scene),
    middle: () => layer.toLocal({ x: innerWidth / 2, y: innerHeight / 2 }),
    bodyOf(uuid) {
      const token = tokenInSight(uuid);
      return token && bodyOfToken(scene, token);
    },
    show(uuid: string, { heading, stretch = UNSTRETCHED, ...middle }: Attitude) {
      const token = tokenInSight(uuid);
      if (!token) return;
      const { x, y } = pixelAt(scene, middle);
      const pose = { x: x - token.w / 2, y: y - token.h / 2, rotation: heading - HEADING_AT_REST };
      showAt(token, pose, () => placePicture(token, pose, stretch));
    },
  };
}
