import { noise, TURN } from "./motion.ts";

// The white shapes that every effect is made of. They share one texture, so a frame's effects are drawn in few batches.

const CELL = 128;
const GUTTER = 16;
const ACROSS = 4;
const SIDE = GUTTER + ACROSS * (CELL + GUTTER);

const bell = (distance: number, width: number) => Math.exp(-((distance / width) ** 2));
const within = (radius: number) => Math.max(0, 1 - radius);

/** Lumps, at a few sizes. */
function lumps(x: number, y: number): number {
  let sum = 0;
  for (let wave = 1; wave <= 7; wave++) {
    const angle = TURN * noise(1, wave);
    sum += Math.sin((x * Math.cos(angle) + y * Math.sin(angle)) * (2 + 1.9 * wave) + 9 * noise(2, wave)) / (2 + wave);
  }
  return sum;
}

/** 1 on the edges of a honeycomb's cells. */
function honeycomb(x: number, y: number): number {
  const [across, down] = [1, Math.sqrt(3)];
  const edge = (dx: number, dy: number) => {
    const [u, v] = [Math.abs(((x + dx) % across) - across / 2), Math.abs(((y + dy) % down) - down / 2)];
    return Math.max(u, (u + v * down) / 2);
  };
  return bell(0.5 - Math.min(edge(0, 0), edge(across / 2, down / 2)), 0.1);
}

/** Each shape's opacity at a point, with `x` and `y` from −1 to 1. One that has a direction points right. */
const SHAPES = {
  glow: (_x, _y, radius) => within(radius ** 2) ** 2 * (0.35 + 0.65 * bell(radius, 0.45)),
  line: (x, y) => within(y ** 2) * (0.3 * bell(y, 0.7) + 0.7 * bell(y, 0.3)) * Math.min(1, 24 * within(Math.abs(x))),
  streak: (x, y) => bell(y, 0.2 + 0.18 * (x + 1)) * within(y ** 2) * ((x + 1) / 2) ** 1.3 * Math.min(1, 12 * (1 - x)),
  ring: (_x, _y, radius) => (radius < 0.92 ? 0.5 * radius ** 7 : 0) + bell(radius - 0.92, 0.035),
  star: (x, y, radius) => within(radius) * (bell(y, 0.05) + bell(x, 0.05) * within(radius)) + bell(radius, 0.24),
  cloud: (x, y, radius) =>
    1.5 * within(radius) ** 0.8 * within(radius * (1.15 - 0.7 * lumps(x, y))) * (1 + lumps(y, x)),
  shield(x, y, radius) {
    const bulge = 1 + 0.45 * radius ** 4;
    const cells = radius < 0.92 ? radius ** 2.5 * (0.3 + 0.7 * honeycomb(4 * x * bulge + 20, 4 * y * bulge + 20)) : 0;
    return (cells + bell(radius - 0.92, 0.04)) * (0.12 + bell(Math.atan2(y, x), 1));
  },
  missile(x, y) {
    const body = Math.min(0.15 - Math.abs(y), 0.4 * (0.95 - x) - Math.abs(y), x + 0.85);
    const fins = Math.min(0.7 * (-0.25 - x) - Math.abs(y), x + 0.85);
    return 30 * Math.max(body, fins);
  },
  arc: (x, y, radius) => 1.4 * bell(radius - 0.88, 0.06) * bell(Math.atan2(y, x), 0.75),
  trefoil: (x, y, radius) =>
    25 * Math.max(0.16 - radius, Math.min(radius - 0.26, 0.92 - radius, 0.3 * radius * Math.cos(3 * Math.atan2(y, x)))),
  mine: (x, y, radius) => 25 * (0.55 + 0.4 * Math.max(0, Math.cos(8 * Math.atan2(y, x))) ** 3 - radius),
  dart: (x, y) => 25 * Math.min(0.42 * (0.95 - x) - Math.abs(y), x + 0.4 + 0.6 * Math.abs(y)),
  flag(x, y) {
    const pole = Math.min(0.06 - Math.abs(x + 0.6), 0.9 - Math.abs(y));
    return 30 * Math.max(pole, Math.min(0.7 - Math.abs(x - 0.1), 0.4 - Math.abs(y + 0.4 + 0.08 * Math.sin(5 * x))));
  },
  shard: (x, y) => 20 * Math.min(0.5 * (0.9 - x) - y, y + 0.3 * (0.9 - x), x + 0.7 + 0.3 * y),
} satisfies Record<string, (x: number, y: number, radius: number) => number>;

export type Shape = keyof typeof SHAPES;

function paint(): Map<string, PIXI.Texture> {
  const shapes = Object.entries(SHAPES);
  const sheet = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
  const context = sheet.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("This browser cannot draw the effects");
  const frames = shapes.map(([name, opacityAt], place) => {
    const cell = new ImageData(CELL, CELL);
    cell.data.fill(255);
    for (let pixel = 0; pixel < CELL * CELL; pixel++) {
      const [x, y] = [((pixel % CELL) * 2 + 1) / CELL - 1, (Math.floor(pixel / CELL) * 2 + 1) / CELL - 1];
      cell.data[4 * pixel + 3] = 255 * opacityAt(x, y, Math.hypot(x, y));
    }
    const [left, top] = [
      GUTTER + (place % ACROSS) * (CELL + GUTTER),
      GUTTER + Math.floor(place / ACROSS) * (CELL + GUTTER),
    ];
    context.putImageData(cell, left, top);
    return [name, new PIXI.Rectangle(left, top, CELL, CELL)] as const;
  });
  const whole = new PIXI.BaseTexture(sheet, { mipmap: PIXI.MIPMAP_MODES.ON });
  return new Map(frames.map(([name, frame]) => [name, new PIXI.Texture(whole, frame)]));
}

let textures: Map<string, PIXI.Texture> | undefined;

export function textureOf(shape: Shape): PIXI.Texture {
  textures ??= paint();
  return textures.get(shape) ?? PIXI.Texture.EMPTY;
}
