/** What core itself draws for a token. */
import { Graphics, Sprite, type Texture } from "pixi.js";
import { TOKEN_DISPLAY_MODES as MODES } from "../core/constants.ts";
import { viewed, type Classes } from "../core/world.ts";
import { canvasTextStyle, gridSize, PreciseText } from "./board.ts";

type Token = Classes["Placeable"];

const CONTROLLED = 0xff9829;
const BY_DISPOSITION: Record<number, number> = { [-1]: 0xe72124, 0: 0xf1d836, 1: 0x43dfdf };

function showsName({ document, controlled, hover, isOwner }: Token): boolean {
  const shown = {
    [MODES.CONTROL]: controlled,
    [MODES.OWNER_HOVER]: isOwner && hover,
    [MODES.HOVER]: hover,
    [MODES.OWNER]: isOwner,
    [MODES.ALWAYS]: true,
  };
  return shown[document.displayName] ?? false;
}

function label(anchorY: number): PreciseText {
  const text = new PreciseText("", Object.assign(canvasTextStyle.clone(), { fontSize: gridSize() * 0.24 }));
  text.anchor.set(0.5, anchorY);
  return text;
}

/** A token's artwork. Below elevation 0, it is under the scene's picture. */
export class Mesh extends Sprite {
  readonly sortLayer = 700;
  #elevation = 0;

  get elevation(): number {
    return this.#elevation;
  }

  set elevation(elevation: number) {
    this.#elevation = elevation;
    this.renderable = elevation >= 0 || !viewed.scene?._background.src;
  }
}

export function createLook(texture: Texture) {
  const mesh = new Mesh(texture);
  mesh.anchor.set(0.5);
  return { mesh, border: new Graphics(), reticle: new Graphics(), nameplate: label(0), tooltip: label(1) };
}

export type Look = ReturnType<typeof createLook>;

export function placeArtwork({ document, center, w, h }: Token, { mesh }: Look): void {
  const fit = Math.min(w / mesh.texture.width, h / mesh.texture.height);
  mesh.position.copyFrom(center);
  mesh.scale.set(fit * document.texture.scaleX, fit * document.texture.scaleY);
  mesh.angle = document.lockRotation ? 0 : document.rotation;
}

export function drawState(token: Token, { mesh, border, reticle, nameplate, tooltip }: Look): void {
  const { w, h, document, controlled, hover } = token;
  const colour = BY_DISPOSITION[document.disposition] ?? 0xa612d4;
  mesh.alpha = document.alpha * (document.hidden || token.isPreview ? 0.55 : 1);
  border.clear();
  if (controlled || hover) border.lineStyle(3, controlled ? CONTROLLED : colour).drawRoundedRect(0, 0, w, h, 4);
  reticle.clear();
  for (const [x, y] of token.isTargeted
    ? ([
        [0, 0],
        [w, 0],
        [0, h],
        [w, h],
      ] as const)
    : []) {
    const [dx, dy] = [(x === 0 ? -0.18 : 0.18) * gridSize(), (y === 0 ? -0.18 : 0.18) * gridSize()];
    reticle
      .beginFill(colour)
      .drawPolygon([x, y, x + dx, y + dy / 3, x + dx / 3, y + dy])
      .endFill();
  }
  nameplate.visible = showsName(token);
  nameplate.position.set(w / 2, h + 2);
  tooltip.position.set(w / 2, -2);
}
