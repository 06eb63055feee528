import { textureOf, type Art } from "./badge-art.ts";

/** Where a marker sits. The corners and the middle stay upright; the nose turns with the token. */
export type Spot = "topLeft" | "topRight" | "bottomLeft" | "bottomRight" | "middle" | "nose";
export type Badges = Readonly<Partial<Record<Spot, Art>>>;

const CORNERS = { topLeft: [-1, -1], topRight: [1, -1], bottomLeft: [-1, 1], bottomRight: [1, 1] } as const;
const SPOTS: readonly Spot[] = ["middle", "nose", "topLeft", "topRight", "bottomLeft", "bottomRight"];
/** A marker's side, in squares. */
const SIZE = 0.36;

export interface Frame {
  readonly width: number;
  readonly height: number;
  readonly square: number;
  /** Foundry's: degrees clockwise, with 0 facing down. */
  readonly rotation: number;
}

/** Makes the container show these markers, touching only the sprites that differ. */
export function showBadges(container: PIXI.Container, badges: Badges): void {
  for (const spot of SPOTS) {
    const art = badges[spot];
    const sprite = container.children.find(({ name }) => name === spot);
    if (!art) sprite?.destroy();
    else if (sprite instanceof PIXI.Sprite) sprite.texture = textureOf(art);
    else container.addChild(Object.assign(new PIXI.Sprite(textureOf(art)), { name: spot })).anchor.set(0.5);
  }
}

function offsetOf(spot: string | null, { width, height, square, rotation }: Frame): [number, number] {
  // Markers keep clear of each other on a token smaller than a square.
  const [halfWidth, halfHeight] = [Math.max(width, 0.9 * square) / 2, Math.max(height, 0.9 * square) / 2];
  // They stay inside the token's own squares, where no neighbour's can cover them.
  const inset = (SIZE * square) / 2;
  if (spot === "nose") {
    const angle = (rotation * Math.PI) / 180;
    const [x, y] = [-Math.sin(angle), Math.cos(angle)];
    const toEdge = Math.min(halfWidth / Math.abs(x), halfHeight / Math.abs(y)) + SIZE * square * 0.5;
    return [x * toEdge, y * toEdge];
  }
  const [, [x, y] = [0, 0]] = Object.entries(CORNERS).find(([corner]) => corner === spot) ?? [];
  return [x * (halfWidth - inset), y * (halfHeight - inset)];
}

export function layOutBadges(container: PIXI.Container, frame: Frame): void {
  container.position.set(frame.width / 2, frame.height / 2);
  for (const sprite of container.children) {
    if (!(sprite instanceof PIXI.Sprite)) continue;
    const side = sprite.name === "middle" ? 0.7 * Math.min(frame.width, frame.height) : SIZE * frame.square;
    sprite.scale.set(side / sprite.texture.width);
    sprite.position.set(...offsetOf(sprite.name, frame));
    sprite.angle = sprite.name === "nose" ? frame.rotation : 0;
  }
}
