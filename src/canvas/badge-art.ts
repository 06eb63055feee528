import { PALETTE } from "./palette.ts";

/** A marker's picture: an SVG path in a square of 100, and what is written on it. */
export interface Art {
  readonly path: string;
  readonly colour: string;
  readonly numeral?: string;
}

const CELL = 96;
const CELLS_ACROSS = 10;
const PAGE_SIZE = 1024;

/** All markers share a few pages of texture, so a crowded scene draws them in one batch. */
const textures = new Map<string, PIXI.Texture>();
let page: { readonly pen: CanvasRenderingContext2D; readonly texture: PIXI.BaseTexture } | undefined;

function newPage(): NonNullable<typeof page> {
  const sheet = Object.assign(document.createElement("canvas"), { width: PAGE_SIZE, height: PAGE_SIZE });
  const pen = sheet.getContext("2d");
  if (!pen) throw new Error("This browser cannot draw the markers");
  return { pen, texture: new PIXI.BaseTexture(sheet) };
}

function paint(pen: CanvasRenderingContext2D, { path, colour, numeral }: Art): void {
  const shape = new Path2D(path);
  Object.assign(pen, { lineJoin: "round", lineWidth: 9, strokeStyle: PALETTE.ink, fillStyle: colour });
  pen.stroke(shape);
  pen.fill(shape);
  if (numeral === undefined) return;
  const font = `800 ${numeral.length > 1 ? 54 : 64}px Signika, Inter, sans-serif`;
  Object.assign(pen, { font, textAlign: "center", fillStyle: PALETTE.ink });
  pen.fillText(numeral, 50, 50 + pen.measureText("0").actualBoundingBoxAscent / 2, 76);
}

export function textureOf(art: Art): PIXI.Texture {
  const key = `${art.path} ${art.colour} ${art.numeral}`;
  const known = textures.get(key);
  if (known) return known;

  const cell = textures.size % CELLS_ACROSS ** 2;
  if (!page || cell === 0) page = newPage();
  const [x, y] = [(cell % CELLS_ACROSS) * (CELL + 6), Math.floor(cell / CELLS_ACROSS) * (CELL + 6)];
  page.pen.setTransform(CELL / 100, 0, 0, CELL / 100, x, y);
  paint(page.pen, art);
  page.texture.update();
  const texture = new PIXI.Texture(page.texture, new PIXI.Rectangle(x, y, CELL, CELL));
  textures.set(key, texture);
  return texture;
}
